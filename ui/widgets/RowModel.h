#pragma once

#include "core/base/Async.h"
#include "ui/widgets/Cell.h"
#include "ui/widgets/RearrangingModel.h"

#include <algorithm>
#include <functional>

namespace snowdesk::ui {

// A table of values that a page replaces wholesale. Selection follows each row's key across updates, and
// long tables are filtered and sorted off the GUI thread, so the functions given here must capture by value.
template <typename Row>
class RowModel : public RearrangingModel {
public:
    using Filter = std::function<bool(const Row&)>;
    using Less = std::function<bool(const Row&, const Row&)>;

    struct Column {
        QString title;
        int width = 0; // in characters; 0 shares what is left
        std::function<Cell(const Row&)> cell;
        Less less; // without it the column does not sort
        bool numeric = false;
    };

    // A Less that compares what `value` gives.
    template <typename Projection>
    static Less by(Projection value)
    {
        return [value](const Row& a, const Row& b) { return std::invoke(value, a) < std::invoke(value, b); };
    }

    RowModel(std::function<QString(const Row&)> key, QList<Column> columns, QObject* parent)
        : RearrangingModel(parent), m_key(std::move(key)), m_columns(std::move(columns))
    {
    }

    void setRows(QList<Row> rows)
    {
        m_wanted = std::move(rows);
        rearrange();
    }

    void setFilter(Filter filter)
    {
        m_filter = std::move(filter);
        rearrange();
    }

    void sort(int column, Qt::SortOrder order) override
    {
        m_sortColumn = column >= 0 && m_columns[column].less ? column : -1;
        m_sortOrder = order;
        emit headerDataChanged(Qt::Horizontal, 0, int(m_columns.size()) - 1);
        rearrange();
    }

    const QList<Row>& allRows() const { return m_wanted; }
    const Row& at(int row) const { return m_shown.rows[m_shown.order[row]]; }
    // -1 when no visible row has the key.
    int rowOf(const QString& key) const { return m_shown.rowByKey.value(key, -1); }

    int rowNowOf(int formerRow) const override { return m_shown.moved.value(formerRow, -1); }

    int rowCount(const QModelIndex& parent = {}) const override
    {
        return parent.isValid() ? 0 : int(m_shown.order.size());
    }
    int columnCount(const QModelIndex& parent = {}) const override
    {
        return parent.isValid() ? 0 : int(m_columns.size());
    }

    QVariant data(const QModelIndex& index, int role) const override
    {
        if (!index.isValid()) {
            return {};
        }
        Cell cell = m_columns[index.column()].cell(at(index.row()));
        cell.numeric = m_columns[index.column()].numeric;
        return cell.data(role);
    }

    QVariant headerData(int section, Qt::Orientation orientation, int role) const override
    {
        if (orientation != Qt::Horizontal || section >= m_columns.size()) {
            return {};
        }
        const Column& column = m_columns[section];
        const char* arrow = m_sortOrder == Qt::AscendingOrder ? " ↑" : " ↓";
        switch (role) {
        case Qt::DisplayRole:
            return QString(column.title + (section == m_sortColumn ? arrow : ""));
        case Qt::TextAlignmentRole:
            return int(Qt::AlignVCenter | (column.numeric ? Qt::AlignRight : Qt::AlignLeft));
        case Cell::role:
            return column.width;
        default:
            return {};
        }
    }

private:
    struct Arrangement {
        QList<Row> rows;
        QList<int> order;
        QHash<QString, int> rowByKey;
        QList<int> moved; // where each row of the arrangement before this one went
        bool sameKeys = false;
    };

    void rearrange()
    {
        auto work = [rows = m_wanted, earlier = m_shown.rowByKey, earlierCount = m_shown.order.size(),
                     key = m_key, filter = m_filter,
                     less = m_sortColumn < 0 ? Less() : m_columns[m_sortColumn].less,
                     descending = m_sortOrder == Qt::DescendingOrder](const std::stop_token&) {
            Arrangement next{rows};
            for (int index = 0; index < rows.size(); ++index) {
                if (!filter || filter(rows[index])) {
                    next.order.append(index);
                }
            }
            if (less) {
                std::ranges::stable_sort(next.order, [&](int a, int b) {
                    return descending ? less(rows[b], rows[a]) : less(rows[a], rows[b]);
                });
            }
            next.rowByKey.reserve(next.order.size());
            for (int row = 0; row < next.order.size(); ++row) {
                next.rowByKey.insert(key(rows[next.order[row]]), row);
            }
            next.moved.fill(-1, earlierCount);
            next.sameKeys = next.order.size() == earlierCount;
            for (auto former = earlier.cbegin(); former != earlier.cend(); ++former) {
                next.moved[*former] = next.rowByKey.value(former.key(), -1);
                next.sameKeys = next.sameKeys && next.moved[*former] == *former;
            }
            return next;
        };
        constexpr qsizetype mostRowsInline = 2000;
        if (m_wanted.size() > mostRowsInline) {
            m_job.start(work, [this](Arrangement next) { show(std::move(next)); });
        } else {
            m_job.cancel();
            show(work({}));
        }
    }

    void show(Arrangement next)
    {
        if (next.sameKeys) {
            m_shown = std::move(next);
            if (rowCount() > 0) {
                emit dataChanged(index(0, 0), index(rowCount() - 1, columnCount() - 1));
            }
            return;
        }
        emit layoutAboutToBeChanged();
        const QModelIndexList before = persistentIndexList();
        m_shown = std::move(next);
        QModelIndexList after;
        for (const QModelIndex& old : before) {
            after.append(index(rowNowOf(old.row()), old.column()));
        }
        changePersistentIndexList(before, after);
        emit layoutChanged();
    }

    std::function<QString(const Row&)> m_key;
    const QList<Column> m_columns;
    QList<Row> m_wanted;
    Filter m_filter;
    int m_sortColumn = -1;
    Qt::SortOrder m_sortOrder = Qt::AscendingOrder;
    Arrangement m_shown;
    LatestJob m_job{this};
};

} // namespace snowdesk::ui
