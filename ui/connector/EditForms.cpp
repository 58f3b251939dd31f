#include "ui/connector/EditForms.h"

#include "core/connector/Override.h"
#include "core/connector/checks/Handlers.h"
#include "core/connector/java/Slots.h"
#include "core/connector/script/Components.h"
#include "ui/connector/EditDialog.h"
#include "ui/connector/ProcedureModel.h"
#include "ui/widgets/Controls.h"

#include <QCheckBox>
#include <QComboBox>
#include <QGridLayout>

namespace snowdesk::ui {
namespace {

QStringList commaSeparated(const QLineEdit* field)
{
    QStringList items = field->text().split(',');
    for (QString& item : items) {
        item = item.trimmed();
    }
    items.removeAll(QString());
    return items;
}

struct TickChoice {
    QString name;
    QString title;
    QString explanation;
    bool on = false;
};

using TickEdit =
    std::function<Result<FileEdits>(const NativeApp&, const QStringList& ticked, const QStringList& cleared)>;

// Asks with a check box for each choice. `edit` is told only what differs from the start.
void askWithTicks(EditDialog* dialog, const QList<TickChoice>& choices, int columns, const TickEdit& edit)
{
    auto* grid = new QWidget;
    auto* layout = new QGridLayout(grid);
    layout->setContentsMargins({});
    QList<QCheckBox*> boxes;
    const int rows = (int(choices.size()) + columns - 1) / columns;
    for (const TickChoice& choice : choices) {
        const int index = int(boxes.size());
        QCheckBox* box = boxes.emplace_back(new QCheckBox(choice.title));
        box->setObjectName(choice.name);
        box->setChecked(choice.on);
        box->setAccessibleDescription(choice.explanation);
        box->setToolTip(plainToolTip(choice.explanation));
        layout->addWidget(box, index % rows, index / rows);
        if (columns == 1) {
            auto* explanation = new ElidedLabel(Type::Body, Tone::Neutral);
            explanation->setText(choice.explanation);
            layout->addWidget(explanation, index, 1);
            layout->setColumnStretch(1, 1);
        }
        QObject::connect(box, &QCheckBox::toggled, dialog, &EditDialog::refreshPreview);
    }
    dialog->addWidget(grid);
    boxes.first()->setFocus();
    dialog->askForEdit([choices, boxes, edit]() -> AppEdit {
        QStringList ticked;
        QStringList cleared;
        for (qsizetype index = 0; index < choices.size(); ++index) {
            if (boxes[index]->isChecked() != choices[index].on) {
                (choices[index].on ? cleared : ticked).append(choices[index].name);
            }
        }
        return [edit, ticked, cleared](const NativeApp& app) {
            return ticked.isEmpty() && cleared.isEmpty() ? FileEdits() : edit(app, ticked, cleared);
        };
    });
}

} // namespace

void askForHandler(QWidget* parent, ProjectDocument& project, const QString& signature)
{
    const std::shared_ptr<const NativeApp> app = project.current()->app;
    const ProcedureVersion& version = app->script.exactly(signature)->inEffect();
    const sql::Procedure own = version.origin == Author::Project ? version.procedure : sql::Procedure();
    auto* dialog = new EditDialog("handlerDialog", "Handler of " + signature, project, parent);
    QComboBox* handler = dialog->addField("handlerChoice", "Handler", new QComboBox);
    handler->setEditable(true);
    handler->setInsertPolicy(QComboBox::NoInsert);
    handler->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    handler->lineEdit()->setObjectName("handlerName");
    handler->lineEdit()->setPlaceholderText("package.Class.method");
    handler->setEditText(own.handler);
    handler->setFocus();
    const auto field = [&](const QString& caption, const QString& text, const QString& placeholder) {
        QLineEdit* edit = dialog->addField("handler" + caption, caption, lineEdit(placeholder, text));
        QObject::connect(edit, &QLineEdit::textChanged, dialog, &EditDialog::refreshPreview);
        return edit;
    };
    const QLineEdit* imports =
        field("Imports", own.imports.join(", "), "The SDK's jar and the one that holds the handler");
    const QLineEdit* packages = field("Packages", own.packages.join(", "), "The project's Snowpark");
    const QLineEdit* runtime = field("Runtime", own.runtimeVersion, "The project's Java version");

    QObject::connect(handler, &QComboBox::editTextChanged, dialog, &EditDialog::refreshPreview);
    dialog->askForEdit([=]() -> AppEdit {
        const HandlerChoice choice{handler->currentText().trimmed(), commaSeparated(imports),
                                   commaSeparated(packages), runtime->text().trimmed()};
        return [signature, choice](const NativeApp& current) {
            return choice.handler.isEmpty() ? FileEdits() : overrideWithHandler(current, signature, choice);
        };
    });
    runAsync(
        handler, [app, procedure = version.procedure] { return suggestHandlers(*app, procedure); },
        [handler](const QStringList& suggestions) {
            const QString typed = handler->currentText();
            const QSignalBlocker quiet(handler);
            handler->addItems(suggestions);
            handler->setCurrentIndex(-1);
            handler->setEditText(typed);
        });
}

void askForSlots(QWidget* parent, ProjectDocument& project, const QString& signature)
{
    QList<TickChoice> choices;
    for (const FlowStep& step : project.current()->app->flowOf(signature)->steps) {
        const bool filled = step.filling == Filling::Java;
        const QString replaced = step.slot->hook.isEmpty() ? "the SDK's own" : step.slot->hook;
        choices.append({step.slot->method, step.slot->title(),
                        filled ? step.filledBy : "Java in place of " + replaced, filled});
    }
    askWithTicks(new EditDialog("slotsDialog", "Slots of " + signature, project, parent), choices, 1,
                 [signature](const NativeApp& app, const QStringList& ticked, const QStringList& cleared) {
                     return changeSlots(app, signature, ticked, cleared);
                 });
}

void askForComponents(QWidget* parent, ProjectDocument& project)
{
    const SetupScript& script = project.current()->app->script;
    const QStringList on = componentsOn(script);
    QList<TickChoice> choices;
    for (const SdkComponent& component : script.catalog->components) {
        const QStringList needs = component.after + component.uses;
        choices.append({component.file, componentTitle(component.file),
                        needs.isEmpty() ? component.file : component.file + " needs " + needs.join(", "),
                        on.contains(component.file)});
    }
    askWithTicks(new EditDialog("componentsDialog", "SDK components", project, parent), choices, 3,
                 [](const NativeApp& app, const QStringList& ticked, const QStringList& cleared) {
                     return switchComponents(app.script, ticked, cleared);
                 });
}

} // namespace snowdesk::ui
