#include "ui/warehouses/WarehousesPage.h"

#include "core/base/Text.h"
#include "core/workspace/Objects.h"
#include "ui/document/AccountStates.h"
#include "ui/warehouses/AssignmentPane.h"
#include "ui/widgets/Controls.h"
#include "ui/widgets/TableView.h"

#include <QSplitter>

namespace snowdesk::ui {

WarehousesPage::WarehousesPage(Document& document)
    : Page("warehousesPage", "Warehouses"), m_document(document),
      m_search(searchField("objectSearch", "Filter, such as H_*")),
      m_regenerate(primaryButton("regenerate", "Regenerate", "arrow-repeat")),
      m_problem(new Banner("warehousesProblem")), m_report(new Banner("regenerateReport")),
      m_model(createObjectModel(this)), m_table(new TableView("objectTable", "Objects", m_model)),
      m_list(new StateView("objectListState", m_table)), m_pane(new AssignmentPane(document)),
      m_detail(new StateView("assignmentState", panel(row({m_pane}), "surface"))),
      m_body(new StateView("warehousesState", splitter("warehousesPanes", m_list, m_detail, 64)))
{
    m_table->setSelectionMode(QAbstractItemView::ExtendedSelection);
    m_regenerate->setToolTip("Write every load procedure to the project's generated folder");
    arrange({m_search, m_regenerate}, {m_problem, m_report}, m_body);

    connect(&document.project, &ProjectDocument::changed, this, &WarehousesPage::relist);
    connect(&document.project, &ProjectDocument::changed, m_report, &QWidget::hide);
    connect(&document.account, &AccountLink::stateChanged, this, &WarehousesPage::showState);
    connect(&document.account, &AccountLink::catalogChanged, this,
            [this] { m_document.account.catalog() == m_listedCatalog ? showState() : relist(); });
    connect(m_search, &QLineEdit::textChanged, this,
            [this](const QString& text) { m_model->setFilter(objectFilter(text)); });
    connect(m_table, &TableView::updated, this, &WarehousesPage::showSelection);
    connect(m_regenerate, &QPushButton::clicked, this, [this] {
        m_regenerate->setEnabled(false);
        m_document.project.afterEdits([this] { regenerateAll(); });
    });
    relist();
}

void WarehousesPage::relist()
{
    m_listedCatalog = m_document.account.catalog();
    m_listing.start(
        [project = m_document.project.current(), catalog = m_listedCatalog](const std::stop_token&) {
            return listObjects(project->settings, catalog ? *catalog : Catalog());
        },
        [this](QList<ObjectRow> rows) {
            m_model->setRows(std::move(rows));
            showState();
        });
    showState();
}

void WarehousesPage::showState()
{
    const Project& project = *m_document.project.current();
    AccountLink& account = m_document.account;
    const qsizetype count = m_model->allRows().size();
    const auto& catalog = account.catalog();
    QString age = catalog ? "read " + catalog->readAt.toLocalTime().toString("d MMM, HH:mm")
                          : "the account has not been read";
    setSubtitle(counted(count, "object") + ", " + (account.refreshing() ? "reading the account…" : age));

    const Remedy retry{"Try again",
                       [&account] { account.connection() ? account.refresh() : account.signIn(); }};
    m_problem->hide();
    if (project.settingsError) {
        Error error = *project.settingsError;
        error.place = project.relative(error.place);
        m_body->showFailed("The project file cannot be read", error,
                           {"Reload", [this] { m_document.project.reload(); }});
    } else if (count > 0) {
        m_body->showContent();
        if (account.connection() && account.error()) {
            m_problem->tell(*account.error(), retry);
        }
    } else if (m_listing.running() || account.refreshing()) {
        m_body->showLoading("Reading objects…");
    } else if (account.connection() && account.error()) {
        m_body->showFailed("The account cannot be read", *account.error(), retry);
    } else if (!showUnlessConnected(*m_body, account, "see its tables, tasks and warehouses")) {
        m_body->showEmpty("hdd-stack", "No objects",
                          "The role sees no tables, tasks or dynamic tables in the project's databases.");
    }
}

void WarehousesPage::showSelection()
{
    if (m_model->rowCount() == 0) {
        m_list->showEmpty("search", "No object matches", "The filter covers names, kinds and warehouses.");
    } else {
        m_list->showContent();
    }
    const QList<int> selected = m_table->selectedRows();
    if (selected.isEmpty()) {
        m_detail->showEmpty("hdd-stack", "Choose a warehouse for each load",
                            "Select one object or many. Hold Shift or Ctrl to add to the selection.");
        return;
    }
    const ObjectRow& first = m_model->at(selected.first());
    QStringList names;
    bool mixed = false;
    for (const int index : selected) {
        const ObjectRow& row = m_model->at(index);
        names.append(row.fullName);
        mixed = mixed || row.assignment.source != first.assignment.source ||
                row.assignment.warehouse != first.assignment.warehouse;
    }
    m_pane->showSelection(names, first, mixed);
    m_detail->showContent();
}

void WarehousesPage::regenerateAll()
{
    const auto project = m_document.project.current();
    runAsync(
        this, [project] { return regenerate(*project); },
        [this, project](const Result<RegenerateReport>& report) {
            m_regenerate->setEnabled(true);
            if (!report) {
                m_report->tell(report.error());
            } else if (!report->diagnostics.isEmpty()) {
                m_report->tell(project->relative(report->diagnostics));
            } else {
                m_report->tell(Tone::Success,
                               report->summary() + " They are in the project's generated folder.");
            }
        });
}

} // namespace snowdesk::ui
