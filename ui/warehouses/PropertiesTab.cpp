#include "core/base/Text.h"
#include "core/warehouse/assignment/SettingsEdits.h"
#include "ui/warehouses/SettingsList.h"
#include "ui/warehouses/SettingsTabs.h"
#include "ui/warehouses/ValueBox.h"
#include "ui/widgets/Controls.h"
#include "ui/widgets/Dialog.h"
#include "ui/widgets/Layout.h"

#include <QCheckBox>

namespace snowdesk::ui {
namespace {

void editProperty(Routing& routing, const PropertyDefinition& former, QWidget* parent)
{
    auto* dialog = new Dialog("property", former.name.isEmpty() ? "New property" : "Property " + former.name,
                              "Save", parent);
    auto* name = dialog->addField("propertyName", "Name", new QLineEdit(former.name));
    auto* type = dialog->addField("propertyType", "Type", choiceBox(propertyTypeNames));
    auto* choices = dialog->addField("propertyChoices", "Choices",
                                     lineEdit("With commas between them", former.choices.join(", ")));
    auto* fallback = dialog->addField("propertyDefault", "Default", lineEdit("None", former.defaultValue));
    QBoxLayout* boxes = row({});
    for (const QString& objectType : objectTypeNames) {
        auto* box = named(new QCheckBox(objectType), "appliesTo_" + objectType);
        box->setChecked(former.appliesTo(objectType));
        boxes->addWidget(box);
    }
    QWidget* appliesTo = dialog->addField("propertyAppliesTo", "Applies to", panel(boxes));
    const auto showChoices = [=] {
        dialog->setFieldVisible(choices, PropertyType(type->currentIndex()) == PropertyType::Choice);
    };
    type->setCurrentIndex(int(former.type));
    QObject::connect(type, &QComboBox::currentIndexChanged, dialog, showChoices);
    showChoices();

    dialog->ask([=, &routing] {
        PropertyDefinition typed{name->text(), PropertyType(type->currentIndex()), fallback->text()};
        typed.choices = typed.type == PropertyType::Choice ? choices->text().split(',') : QStringList();
        for (const QCheckBox* box : appliesTo->findChildren<QCheckBox*>()) {
            typed.objectTypes += box->isChecked() ? QStringList(box->text()) : QStringList();
        }
        if (typed.objectTypes.isEmpty()) {
            return dialog->finish(fail("Tick at least one type of object."));
        }
        typed.objectTypes = typed.objectTypes == objectTypeNames ? QStringList() : typed.objectTypes;
        routing.change(
            "Define the property " + typed.name,
            [=](ProjectFile& settings) {
                defineProperty(settings, former.name, typed);
                return Status();
            },
            dialog);
    });
}

void askToRemoveProperty(Routing& routing, const QString& name, QWidget* parent)
{
    const auto remove = [&routing, name] {
        routing.change("Remove the property " + name,
                       [name](ProjectFile& settings) { return removeProperty(settings, name); });
    };
    const qsizetype uses = countUses(routing.listing()->settings(), name);
    if (uses == 0) {
        return remove();
    }
    confirm(parent, "Remove " + name + '?',
            "Its value on " + counted(uses, "object or rule", "objects and rules") + " goes with it.",
            "Remove", remove);
}

void editParameter(Routing& routing, const QString& former, QWidget* parent)
{
    auto* dialog =
        new Dialog("parameter", former.isEmpty() ? "New parameter" : "Parameter " + former, "Save", parent);
    auto* name = dialog->addField("parameterName", "Name", new QLineEdit(former));
    auto* value = dialog->addField("parameterValue", "Value",
                                   new QLineEdit(routing.listing()->settings().parameters.value(former)));
    dialog->addNote("It is saved in the project and written into procedures, so it must hold no secret.");
    dialog->ask([=, &routing] {
        routing.change(
            "Set the parameter " + name->text(),
            [former, name = name->text(), value = value->text()](ProjectFile& settings) -> Status {
                settings.parameters.remove(former);
                if (settings.parameters.contains(name)) {
                    return fail("There is already a parameter named " + name + '.');
                }
                settings.parameters.insert(name, value);
                return {};
            },
            dialog);
    });
}

} // namespace

QWidget* createPropertiesTab(Routing& routing)
{
    auto* properties = new SettingsList(
        "properties",
        "Objects get a value for each property: their own, a rule's or the default. Templates can read it.",
        propertiesTable({}).titles, {22, 12, 0, 18, 0});
    auto* parameters = new SettingsList(
        "parameters", "A parameter has one value for the whole project. Templates can read it.",
        parametersTable({}).titles, {22, 0});
    properties->setFirstEditable(1);
    const auto propertyAt = [&routing](int row) {
        return routing.listing()->settings().allProperties().value(row);
    };
    const auto parameterAt = [&routing](int row) {
        return routing.listing()->settings().parameters.keys().value(row);
    };
    routing.follow(properties, [=, &routing] {
        properties->setRows(propertiesTable(routing.listing()->settings()).rows);
        parameters->setRows(parametersTable(routing.listing()->settings()).rows);
    });
    QObject::connect(properties, &SettingsList::editAsked,
                     [=, &routing](int row) { editProperty(routing, propertyAt(row), properties); });
    QObject::connect(properties, &SettingsList::removeAsked, [=, &routing](int row) {
        askToRemoveProperty(routing, propertyAt(row).name, properties);
    });
    QObject::connect(parameters, &SettingsList::editAsked,
                     [=, &routing](int row) { editParameter(routing, parameterAt(row), parameters); });
    QObject::connect(parameters, &SettingsList::removeAsked, [=, &routing](int row) {
        routing.change("Remove a parameter", [name = parameterAt(row)](ProjectFile& settings) {
            settings.parameters.remove(name);
            return Status();
        });
    });
    return splitter("propertyPanes", properties, parameters, 55, Qt::Vertical);
}

} // namespace snowdesk::ui
