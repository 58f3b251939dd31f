#include "ui/warehouses/ObjectsTab.h"

#include "core/base/Files.h"
#include "core/warehouse/assignment/AssignmentSheet.h"
#include "ui/document/AccountStates.h"
#include "ui/warehouses/AssignmentPane.h"
#include "ui/warehouses/ObjectDialogs.h"
#include "ui/warehouses/ObjectTable.h"
#include "ui/warehouses/WarehouseStrip.h"
#include "ui/widgets/Controls.h"
#include "ui/widgets/Layout.h"

#include <QShortcut>
#include <QSplitter>

namespace snowdesk::ui {

ObjectsTab::ObjectsTab(Routing& routing, QLineEdit* search, Banner* report)
    : m_routing(routing), m_search(search), m_report(report), m_strip(new WarehouseStrip),
      m_model(createObjectModel(routing, this)), m_table(new ObjectTable(m_model)),
      m_list(new StateView("objectListState", m_table)), m_pane(new AssignmentPane(routing)),
      m_detail(new StateView("assignmentState", panel(row({m_pane}), "surface")))
{
    QPushButton* create = iconButton("newWarehouse", "Create a warehouse", "plus-lg");
    QBoxLayout* cards = row({{m_strip, 1}, create});
    cards->setContentsMargins(pageMargin, 10, pageMargin, 0);
    m_body =
        new StateView("warehousesState",
                      panel(column({cards, rule(), {splitter("objectPanes", m_list, m_detail, 70), 1}}, 0)));
    setLayout(row({m_body}));

    const AccountLink& account = routing.document().account;
    connect(&routing, &Routing::changed, this, &ObjectsTab::showListing);
    connect(&routing, &Routing::outOfDateChanged, m_table->viewport(), qOverload<>(&QWidget::update));
    connect(&routing, &Routing::imported, this, &ObjectsTab::reportImport);
    connect(&account, &AccountLink::stateChanged, this, &ObjectsTab::showState);
    connect(&account, &AccountLink::catalogChanged, this, &ObjectsTab::showState);
    connect(search, &QLineEdit::textChanged, this,
            [this](const QString& text) { m_model->setFilter(objectFilter(text)); });
    connect(m_table, &TableView::updated, this, &ObjectsTab::showSelection);
    connect(m_strip, &WarehouseStrip::chosen, search,
            [search](const QString& name) { search->setText(warehouseSearch + name); });
    connect(m_strip, &WarehouseStrip::dropped, this,
            [this](const QString& warehouse) { m_routing.assign(m_selected, warehouseProperty, warehouse); });
    connect(create, &QPushButton::clicked, this, [this] { offerWarehouse(m_routing, {}, this); });
    new QShortcut(
        QKeySequence::Paste, m_table, [this] { pasteAssignments(m_routing, this); }, Qt::WidgetShortcut);
    showState();
}

void ObjectsTab::reveal(const QString& fullName)
{
    m_toReveal = fullName;
    m_search->clear();
    showSelection();
}

void ObjectsTab::showListing()
{
    const Listing& listing = *m_routing.listing();
    m_strip->showShares(listing.warehouses, listing.catalog != nullptr);
    m_model->setRows(listing.rows);
    showState();
}

void ObjectsTab::showState()
{
    AccountLink& account = m_routing.document().account;
    if (!m_model->allRows().isEmpty()) {
        m_body->showContent();
    } else if (account.refreshing()) {
        m_body->showLoading("Reading the account…", [&account] { account.cancelRefresh(); });
    } else if (m_routing.listingNow()) {
        m_body->showLoading("Reading objects…");
    } else if (account.connection() && account.error()) {
        m_body->showFailed("The account cannot be read", *account.error(),
                           {"Try again", [&account] { account.refresh(); }});
    } else if (!showUnlessConnected(*m_body, account, "see its tables, tasks and warehouses")) {
        m_body->showEmpty("hdd-stack", "No objects",
                          "The role sees no tables, tasks or procedures in the project's databases.",
                          {"Choose databases", [this] { chooseDatabases(m_routing, this); }});
    }
}

void ObjectsTab::showSelection()
{
    if (const int revealed = m_model->rowOf(m_toReveal); revealed >= 0) {
        m_toReveal.clear();
        m_table->selectionModel()->setCurrentIndex(
            m_model->index(revealed, 0), QItemSelectionModel::ClearAndSelect | QItemSelectionModel::Rows);
        m_table->scrollTo(m_table->currentIndex(), QAbstractItemView::PositionAtCenter);
    }
    if (m_model->rowCount() == 0) {
        m_list->showEmpty("search", "No object matches", "The filter covers names, kinds and warehouses.");
    } else {
        m_list->showContent();
    }
    const QList<int> selected = m_table->selectedRows();
    m_selected = {};
    if (selected.isEmpty()) {
        m_detail->showEmpty(
            "hdd-stack", "Choose a warehouse for each load",
            "Select one object or many, then pick a warehouse here or drag them onto one above.");
        return;
    }
    const ObjectRow& first = m_model->at(selected.first());
    bool mixed = false;
    m_selected.reserve(selected.size());
    for (const int index : selected) {
        const ObjectRow& row = m_model->at(index);
        m_selected.append(row.fullName);
        mixed = mixed || row.assignment != first.assignment;
    }
    m_pane->showSelection(m_selected, first, mixed);
    m_detail->showContent();
}

void ObjectsTab::importFile(const QString& path)
{
    m_routing.importSheet([path] { return readText(path, 64 * megabyte); }, path);
}

void ObjectsTab::reportImport(const QString& name, const Status& status, const Diagnostics& findings)
{
    if (!status) {
        return m_report->tell(Error{"Nothing was imported.\n" + status.error().text()});
    }
    QString text = "Imported " + name + '.';
    for (const Diagnostic& finding : findings) {
        text += ' ' + finding.message;
    }
    m_report->tell(findings.isEmpty() ? Tone::Success : Tone::Warning, text);
}

void ObjectsTab::exportFile(const QString& path)
{
    runAsync(
        this,
        [listing = m_routing.listing(), path] {
            return writeFile(path, exportAssignments(listing->settings(), listing->rows));
        },
        [this, path](const Status& status) {
            status ? m_report->tell(Tone::Success, "Exported to " + path + '.')
                   : m_report->tell(status.error());
        });
}

} // namespace snowdesk::ui
