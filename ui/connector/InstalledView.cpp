#include "ui/connector/InstalledView.h"

#include "core/workspace/Confinement.h"
#include "core/workspace/Objects.h"
#include "ui/connector/StatusPane.h"
#include "ui/document/AccountStates.h"
#include "ui/widgets/Controls.h"
#include "ui/widgets/Layout.h"
#include "ui/widgets/TableView.h"

namespace snowdesk::ui {
namespace {

RowModel<InstalledApp>* installedAppModel(QObject* parent)
{
    const auto cell = [](const InstalledApp& app) {
        const QString release =
            app.fromStage() ? "from a stage" : app.version + " patch " + QString::number(app.patch);
        return Cell{.text = app.name,
                    .pill = app.upgradeState == u"COMPLETE" ? QString() : app.upgradeState.toLower(),
                    .pillTone = app.upgradeState.contains("FAILED") ? Tone::Danger : Tone::Warning,
                    .detail = app.package + "  ·  " + release};
    };
    return new RowModel<InstalledApp>(
        &InstalledApp::name, {{"Application", 0, cell, RowModel<InstalledApp>::by(&InstalledApp::name)}},
        parent);
}

RowModel<InstalledProcedure>* installedProcedureModel(QObject* parent)
{
    const auto cell = [](const InstalledProcedure& procedure) {
        return procedure.hidden ? Cell{.text = procedure.signature,
                                       .tone = Tone::Neutral,
                                       .pill = "hidden",
                                       .toolTip = "An app shows only what it grants to one of your roles."}
                                : Cell{procedure.signature};
    };
    return new RowModel<InstalledProcedure>(
        &InstalledProcedure::signature,
        {{"Procedure", 0, cell, RowModel<InstalledProcedure>::by(&InstalledProcedure::signature)}}, parent);
}

std::shared_ptr<const NativeApp> environmentsApp(const Document& document)
{
    const Project& project = *document.project.current();
    return appIn(project, environmentOf(project, document.account.profileName())).value_or(nullptr);
}

} // namespace

InstalledView::InstalledView(Document& document)
    : m_document(document), m_apps(installedAppModel(this)), m_procedures(installedProcedureModel(this)),
      m_appTable(new TableView("appTable", "Installed applications", m_apps)),
      m_procedureState(
          new StateView("appProcedureState",
                        new TableView("appProcedureTable", "The application's procedures", m_procedures))),
      m_status(new StatusPane(document)),
      m_state(new StateView("installedState", splitter("installedPanes",
                                                       splitter("installedLists", m_appTable,
                                                                m_procedureState, 32, Qt::Vertical),
                                                       m_status, 42))),
      m_reload(button("reloadApps", "Reload the list"))
{
    m_appTable->useTwoLineRows();
    setLayout(column(
        {{m_state, 1},
         rule(),
         padded(row({mutedLabel("Listing wakes no warehouse."), Stretch(), m_reload}), pageMargin, gap)},
        0));
    connect(m_reload, &QPushButton::clicked, this,
            [this] { m_appJob.running() || m_procedureJob.running() ? cancelReading() : readApps(); });
    connect(&document.account, &AccountLink::stateChanged, this, [this] {
        m_apps->setRows({});
        readApps();
    });
    connect(&document.account, &AccountLink::refreshed, this, &InstalledView::readApps);
    connect(m_appTable, &TableView::updated, this, &InstalledView::readChosenApp);
}

void InstalledView::showEvent(QShowEvent* /*event*/)
{
    readApps();
}

void InstalledView::readApps()
{
    m_appJob.cancel();
    updateButton();
    if (!isVisible() || showUnlessConnected(*m_state, m_document.account, "see its installed apps")) {
        return;
    }
    if (m_apps->rowCount() == 0) {
        m_state->showLoading("Reading the installed apps…");
    }
    m_appJob.start([connection = m_document.account.connection()](
                       const std::stop_token& stop) { return listInstalledApps(*connection, stop); },
                   [this](const Result<QList<InstalledApp>>& apps) {
                       updateButton();
                       if (!apps) {
                           return m_state->showFailed("The apps cannot be listed", apps.error(),
                                                      {"Retry", [this] { readApps(); }});
                       }
                       m_apps->setRows(*apps);
                       m_state->showEmptyIf(apps->isEmpty(), "plug", "No installed apps",
                                            "This role sees none. A push installs the project's.");
                   });
    updateButton();
}

void InstalledView::cancelReading()
{
    const Remedy retry{"Read again", [this] { readApps(); }};
    if (m_appJob.running() && m_apps->rowCount() == 0) {
        m_state->showEmpty("pause", "Cancelled", "The installed apps were not read.", retry);
    }
    if (m_procedureJob.running()) {
        m_procedureState->showEmpty("pause", "Cancelled", "Its procedures were not read.", retry);
    }
    m_appJob.cancel();
    m_procedureJob.cancel();
    updateButton();
}

void InstalledView::updateButton()
{
    m_reload->setText(m_appJob.running() || m_procedureJob.running() ? "Cancel" : "Reload the list");
}

void InstalledView::chooseProjectsApp()
{
    const auto app = environmentsApp(m_document);
    const QString own = app && app->definition.target ? app->definition.target->application : QString();
    int row = m_apps->rowCount() - 1;
    while (row > 0 && m_apps->at(row).name != own) {
        --row;
    }
    if (row >= 0) {
        m_appTable->selectRow(row);
    }
}

void InstalledView::readChosenApp()
{
    const int row = m_appTable->selectedRow();
    const auto connection = m_document.account.connection();
    if (row < 0 || !connection) {
        m_procedureJob.cancel();
        m_status->showApplication({});
        updateButton();
        return chooseProjectsApp();
    }
    const QString name = m_apps->at(row).name;
    m_status->showApplication(name);
    m_procedureState->showLoading("Reading its procedures…");
    m_procedureJob.start(
        [connection, name, app = environmentsApp(m_document)](const std::stop_token& stop) {
            return listInstalledProcedures(*connection, name, app.get(), stop);
        },
        [this](const Result<QList<InstalledProcedure>>& procedures) {
            updateButton();
            if (!procedures) {
                return m_procedureState->showFailed("Its procedures cannot be listed", procedures.error(),
                                                    {"Retry", [this] { readChosenApp(); }});
            }
            m_procedures->setRows(*procedures);
            m_procedureState->showEmptyIf(
                procedures->isEmpty(), "lock", "Hidden",
                "This role has none of the app's roles, or the app grants no procedure.");
        });
    updateButton();
}

} // namespace snowdesk::ui
