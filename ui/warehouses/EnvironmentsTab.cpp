#include "core/project/TypedNames.h"
#include "core/warehouse/assignment/SettingsEdits.h"
#include "ui/warehouses/SettingsList.h"
#include "ui/warehouses/SettingsTabs.h"
#include "ui/warehouses/ValueBox.h"
#include "ui/widgets/Controls.h"
#include "ui/widgets/Dialog.h"

#include <QCheckBox>

namespace snowdesk::ui {
namespace {

void editEnvironment(Routing& routing, const Environment& former, QWidget* parent)
{
    const AccountLink& account = routing.document().account;
    auto* dialog =
        new Dialog("environment", former.name.isEmpty() ? "New environment" : "Environment " + former.name,
                   "Save", parent);
    auto* name = dialog->addField("environmentName", "Name", new QLineEdit(former.name));
    auto* connection = dialog->addField("environmentConnection", "Connection", choiceBox());
    auto* databases =
        dialog->addField("environmentDatabases", "Databases", new QLineEdit(nameMapText(former.databases)));
    auto* warehouses = dialog->addField("environmentWarehouses", "Warehouses",
                                        new QLineEdit(nameMapText(former.warehouses)));
    auto* production = dialog->addField("environmentProduction", "Production",
                                        new QCheckBox("Ask for its name before a risky change"));
    dialog->addWidget(paragraph(
        "Each pair is the project's name, then this account's. Names that you leave out stay as they are.",
        Tone::Neutral));
    name->setPlaceholderText("dev, test or prod");
    databases->setPlaceholderText("ANALYTICS = ANALYTICS_DEV, …");
    warehouses->setPlaceholderText("WH_HUBS = WH_DEV, …");
    production->setChecked(former.production);
    connection->setEditable(true);
    for (const Profile& profile : account.profiles().all) {
        connection->addItem(profile.name);
    }
    connection->setCurrentText(former.name.isEmpty() ? account.profileName() : former.connection);

    dialog->ask([=, &routing] {
        const Environment typed{name->text(), connection->currentText().trimmed(), production->isChecked()};
        routing.change(
            "Define the environment " + typed.name,
            [=, databases = nameMap(databases->text()),
             warehouses = nameMap(warehouses->text())](ProjectFile& settings) -> Status {
                TRY(databases);
                TRY(warehouses);
                defineEnvironment(settings, former.name,
                                  {typed.name, typed.connection, typed.production, *databases, *warehouses});
                return {};
            },
            dialog);
    });
}

} // namespace

QWidget* createEnvironmentsTab(Routing& routing)
{
    auto* list = new SettingsList("environments",
                                  "The environment in use is the one whose connection is chosen. It gives "
                                  "the account's names for the project's.",
                                  environmentsTable({}).titles, {14, 16, 10, 0, 0});
    const auto environmentAt = [&routing](int row) {
        return routing.listing()->settings().environments.value(row);
    };
    routing.follow(
        list, [list, &routing] { list->setRows(environmentsTable(routing.listing()->settings()).rows); });
    QObject::connect(list, &SettingsList::editAsked,
                     [=, &routing](int row) { editEnvironment(routing, environmentAt(row), list); });
    QObject::connect(list, &SettingsList::removeAsked, [=, &routing](int row) {
        routing.change("Remove an environment", [environment = environmentAt(row)](ProjectFile& settings) {
            settings.environments.removeOne(environment);
            return Status();
        });
    });
    return list;
}

} // namespace snowdesk::ui
