#include "core/project/TypedNames.h"
#include "core/warehouse/assignment/SettingsEdits.h"
#include "core/workspace/EnvironmentChecks.h"
#include "ui/warehouses/SettingsList.h"
#include "ui/warehouses/SettingsTabs.h"
#include "ui/warehouses/ValueBox.h"
#include "ui/widgets/Banner.h"
#include "ui/widgets/Controls.h"
#include "ui/widgets/Dialog.h"
#include "ui/widgets/Layout.h"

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
    auto* shared = dialog->addField("environmentShared", "Shared", new QLineEdit(former.shared.join(", ")));
    auto* warehouses = dialog->addField("environmentWarehouses", "Warehouses",
                                        new QLineEdit(nameMapText(former.warehouses)));
    auto* package = dialog->addField("environmentPackage", "Package", new QLineEdit(former.package));
    auto* application =
        dialog->addField("environmentApplication", "Application", new QLineEdit(former.application));
    auto* production = dialog->addField("environmentProduction", "Production",
                                        new QCheckBox("Ask for its name before a risky change"));
    dialog->addWidget(paragraph("Each pair is the project's name, then this account's. Every database must "
                                "be mapped or shared, unless this is production and maps none.",
                                Tone::Neutral));
    name->setPlaceholderText("dev, test or prod");
    databases->setPlaceholderText("ANALYTICS = ANALYTICS_DEV, …");
    warehouses->setPlaceholderText("WH_HUBS = WH_DEV, …");
    shared->setPlaceholderText("Databases that keep their names here");
    package->setPlaceholderText("The connector's application package here");
    application->setPlaceholderText("The connector's application here");
    production->setChecked(former.production);
    connection->setEditable(true);
    for (const Profile& profile : account.profiles().all) {
        connection->addItem(profile.name);
    }
    connection->setCurrentText(former.name.isEmpty() ? account.chosenName() : former.connection);

    dialog->ask([=, &routing] {
        const Environment typed{name->text(), connection->currentText().trimmed(), production->isChecked()};
        const EnvironmentNames names{databases->text(), shared->text(), warehouses->text(), package->text(),
                                     application->text()};
        routing.change(
            "Define the environment " + typed.name,
            [=](ProjectFile& settings) { return defineEnvironment(settings, former.name, typed, names); },
            dialog);
    });
}

QWidget* createEnvironmentProblems(Routing& routing)
{
    auto* banner = new Banner("environmentProblems");
    QWidget* holder = panel(padded(column({banner}), pageMargin, gap));
    routing.follow(holder, [holder, banner, &routing, job = std::make_shared<LatestJob>(banner)] {
        job->start(
            [listing = routing.listing()](const std::stop_token&) {
                return listing->wanted ? environmentProblems(*listing, listing->settings().environments)
                                       : Diagnostics();
            },
            [holder, banner](const Diagnostics& problems) {
                banner->tell(problems);
                holder->setHidden(problems.isEmpty());
            });
    });
    holder->hide();
    return holder;
}

} // namespace

QWidget* createEnvironmentsTab(Routing& routing)
{
    auto* list = new SettingsList("environments",
                                  "The environment in use is the one whose connection is chosen. It gives "
                                  "the account's names for the project's.",
                                  environmentsTable({}).titles, {12, 11, 10, 26, 0, 0, 0, 0});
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
    return panel(column({{list, 1}, createEnvironmentProblems(routing)}, 0));
}

} // namespace snowdesk::ui
