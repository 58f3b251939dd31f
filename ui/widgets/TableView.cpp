#include "ui/widgets/TableView.h"

#include "ui/widgets/CellDelegate.h"
#include "ui/widgets/RearrangingModel.h"

#include <QHeaderView>
#include <QSettings>

#include <algorithm>

namespace snowdesk::ui {

TableView::TableView(const QString& name, const QString& description, QAbstractItemModel* model)
{
    setObjectName(name);
    setAccessibleName(description);
    // Before setModel, so that it runs before the selection model hears of the change.
    connect(model, &QAbstractItemModel::layoutAboutToBeChanged, this, &TableView::setAsideLargeSelection);
    setModel(model);
    connect(model, &QAbstractItemModel::layoutChanged, this, &TableView::restoreLargeSelection);
    setItemDelegate(new CellDelegate(this));
    setSelectionBehavior(SelectRows);
    setSelectionMode(SingleSelection);
    setShowGrid(false);
    setWordWrap(false);
    setTabKeyNavigation(false);
    setVerticalScrollMode(ScrollPerPixel);
    setHorizontalScrollMode(ScrollPerPixel);
    verticalHeader()->hide();
    verticalHeader()->setDefaultSectionSize(ui::rowHeight());

    // A header asks whether each of its columns is wholly selected, which reads every row.
    QHeaderView* header = horizontalHeader();
    header->setSelectionModel(new QItemSelectionModel(model, header));
    header->setHighlightSections(false);
    header->setSortIndicator(-1, Qt::AscendingOrder);
    header->setSortIndicatorClearable(true);
    setSortingEnabled(true);
    for (int section = 0; section < model->columnCount(); ++section) {
        const int characters = model->headerData(section, Qt::Horizontal, Cell::role).toInt();
        if (characters == 0) {
            header->setSectionResizeMode(section, QHeaderView::Stretch);
        } else {
            header->resizeSection(section, characters * fontMetrics().horizontalAdvance('0') + 20);
        }
    }

    const QString key = "columns/" + name + '-' + QString::number(model->columnCount());
    for (const auto& [section, width] : QSettings().value(key).toMap().toStdMap()) {
        header->resizeSection(section.toInt(), width.toInt());
    }
    connect(header, &QHeaderView::sectionResized, this, [header, key](int section, int, int width) {
        if (header->sectionResizeMode(section) == QHeaderView::Interactive && header->underMouse()) {
            QVariantMap widths = QSettings().value(key).toMap();
            widths.insert(QString::number(section), width);
            QSettings().setValue(key, widths);
        }
    });

    connect(selectionModel(), &QItemSelectionModel::selectionChanged, this, &TableView::updated);
    connect(model, &QAbstractItemModel::dataChanged, this, &TableView::updated);
    connect(model, &QAbstractItemModel::layoutChanged, this, &TableView::updated);
}

// Qt would follow each selected cell on its own, which takes seconds for tens of thousands. Of a wholly
// selected table with over 1,000 cells it follows only the corners, and selects whatever lands between them.
void TableView::setAsideLargeSelection()
{
    constexpr qsizetype mostCellsLeftToQt = 1000;
    if (QList<int> rows = selectedRows(); rows.size() * model()->columnCount() > mostCellsLeftToQt &&
                                          dynamic_cast<RearrangingModel*>(model())) {
        m_setAside = std::move(rows);
        const QSignalBlocker quiet(selectionModel());
        selectionModel()->clearSelection();
    }
}

void TableView::restoreLargeSelection()
{
    if (m_setAside.isEmpty()) {
        return;
    }
    const auto* rearranged = static_cast<const RearrangingModel*>(model());
    QList<bool> selected(rearranged->rowCount() + 1);
    for (const int former : std::exchange(m_setAside, {})) {
        if (const int row = rearranged->rowNowOf(former); row >= 0) {
            selected[row] = true;
        }
    }
    QItemSelection runs;
    for (qsizetype first = selected.indexOf(true); first >= 0;) {
        const qsizetype end = selected.indexOf(false, first);
        runs.append({rearranged->index(int(first), 0),
                     rearranged->index(int(end) - 1, rearranged->columnCount() - 1)});
        first = selected.indexOf(true, end);
    }
    const QSignalBlocker quiet(selectionModel());
    selectionModel()->select(runs, QItemSelectionModel::Select);
}

QList<int> TableView::selectedRows() const
{
    QList<int> rows;
    for (const QItemSelectionRange& range : selectionModel()->selection()) {
        for (int row = range.top(); range.isValid() && row <= range.bottom(); ++row) {
            rows.append(row);
        }
    }
    if (!std::ranges::is_sorted(rows)) {
        std::ranges::sort(rows);
    }
    rows.erase(std::unique(rows.begin(), rows.end()), rows.end());
    return rows;
}

int TableView::selectedRow() const
{
    return selectedRows().value(0, -1);
}

void TableView::useTwoLineRows()
{
    verticalHeader()->setDefaultSectionSize(CellDelegate::twoLineHeight());
}

void TableView::showAsList()
{
    useTwoLineRows();
    horizontalHeader()->hide();
}

} // namespace snowdesk::ui
