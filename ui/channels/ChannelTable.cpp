#include "ui/channels/ChannelTable.h"

#include "core/base/Text.h"
#include "core/streaming/Offsets.h"
#include "ui/widgets/CellDelegate.h"
#include "ui/widgets/TimeChart.h"

#include <cmath>

namespace snowdesk::ui {
namespace {

using namespace streaming;
using ChannelModel = RowModel<ChannelRow>;

constexpr int latencyColumn = 5;
constexpr int trendColumn = 7;

class TrendDelegate : public CellDelegate {
public:
    using CellDelegate::CellDelegate;

    void paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const override
    {
        paintBackground(painter, option);
        const ChannelState& channel = *static_cast<const ChannelModel*>(index.model())->at(index.row());
        const QRectF area = option.rect.adjusted(10, 12, -12, -13);
        float highest = 1;
        for (const float rate : channel.trend) {
            highest = std::fmax(highest, rate);
        }
        const qreal step = area.width() / qreal(std::max<qsizetype>(channel.trend.size() - 1, 1));
        QList<QPointF> points;
        for (const float rate : channel.trend) {
            points.append(
                {area.left() + step * qreal(points.size()), area.bottom() - area.height() * rate / highest});
        }
        paintTrend(*painter, points, area.bottom(), toneOf(healthGroupOf(channel.verdict)));
    }
};

Cell nameCell(const ChannelRow& row)
{
    return {.text = row->name,
            .detail = row->parent.name.name + (row->parent.classic ? " · classic" : ""),
            .icon = row->muted ? "bell-slash" : (row->acknowledged ? "check2" : ""),
            .toolTip = row->name + '\n' + row->pipe};
}

Cell healthCell(const ChannelRow& row)
{
    Cell cell = Cell::status(healthName(row->verdict.health), toneOf(healthGroupOf(row->verdict)));
    cell.toolTip = row->verdict.reason;
    return cell;
}

Cell offsetCell(const ChannelRow& row)
{
    return row->status.offset.isEmpty()
               ? Cell::muted(offsetText(*row))
               : Cell{.text = row->status.offset, .type = Type::Code, .toolTip = row->status.offset};
}

Cell rateCell(const ChannelRow& row)
{
    if (!row->rowsPerSecond) {
        return Cell::muted(row->status.rowsInserted ? "–" : "unknown");
    }
    return {compactNumber(*row->rowsPerSecond)};
}

Cell rejectedCell(const ChannelRow& row)
{
    const Count rejected = row->status.rowsRejected;
    if (row->verdict.health == Health::Rejecting) {
        return {countText(rejected), Tone::Danger};
    }
    return rejected > 0 ? Cell{countText(rejected)} : Cell::muted(countText(rejected));
}

Cell latencyCell(const ChannelRow& row)
{
    const Count latency = row->status.latencyMs;
    return latency ? Cell{latencyText(latency)} : Cell::muted(latencyText(latency));
}

Cell progressCell(const ChannelRow& row)
{
    if (!row->silence || row->verdict.health == Health::Stale) {
        return Cell::muted("–");
    }
    if (row->progressSeen) {
        return {.text = *row->silence == 0 ? "now" : spoken(*row->silence),
                .toolTip = "Time since progress, at the last reading"};
    }
    return {.text = "> " + spoken(*row->silence),
            .tone = Tone::Neutral,
            .toolTip = "No progress while it was watched"};
}

ChannelModel* createChannelModel()
{
    const auto by = [](auto value) {
        return ChannelModel::by([value](const ChannelRow& row) { return value(*row); });
    };
    using Channel = const ChannelState&;
    return new ChannelModel(
        [](const ChannelRow& row) { return row->key; },
        {{"Channel", 0, nameCell, by([](Channel c) { return c.position; })},
         {"Status", 15, healthCell,
          by([](Channel c) { return std::pair(healthGroupOf(c.verdict), c.verdict.health); })},
         {"Offset", 10, offsetCell,
          [](const ChannelRow& a, const ChannelRow& b) {
              return naturallyBefore(a->status.offset, b->status.offset);
          },
          true},
         {"Rows/s", 7, rateCell, by([](Channel c) { return c.rowsPerSecond; }), true},
         {"Rejected", 8, rejectedCell, by([](Channel c) { return c.status.rowsRejected; }), true},
         {"Latency", 7, latencyCell, by([](Channel c) { return c.status.latencyMs; }), true},
         {"Progress", 8, progressCell, by([](Channel c) { return c.silence; }), true},
         {"Trend", 14, [](const ChannelRow&) { return Cell(); }}},
        nullptr);
}

} // namespace

ChannelTable::ChannelTable()
    : TableView("channelTable", "Channels", createChannelModel()),
      m_model(static_cast<ChannelModel*>(model()))
{
    m_model->setParent(this);
    useTwoLineRows();
    setMouseTracking(true);
    setItemDelegateForColumn(trendColumn, new TrendDelegate(this));
}

void ChannelTable::showSnapshot(const std::shared_ptr<const Snapshot>& snapshot)
{
    QList<ChannelRow> rows;
    for (qsizetype index = 0; snapshot && index < snapshot->channels.size(); ++index) {
        rows.append(ChannelRow(snapshot, &snapshot->channels[index]));
    }
    if (!m_pointing.hasExpired()) {
        QList<ChannelRow> held(m_model->rowCount());
        for (const ChannelRow& row : std::as_const(rows)) {
            const int place = m_model->rowOf(row->key);
            (place < 0 ? held.emplace_back() : held[place]) = row;
        }
        held.removeAll(nullptr);
        rows = std::move(held);
    }
    m_model->setRows(std::move(rows));
}

void ChannelTable::setFilter(const QString& search, std::optional<HealthGroup> group)
{
    m_model->setFilter([words = search.split(' ', Qt::SkipEmptyParts), group](const ChannelRow& row) {
        const auto matches = [&](const QString& word) {
            return row->name.contains(word, Qt::CaseInsensitive) ||
                   row->pipe.contains(word, Qt::CaseInsensitive) || matchesGlob(word, row->name) ||
                   healthName(row->verdict.health).contains(word, Qt::CaseInsensitive);
        };
        return (!group || group == healthGroupOf(row->verdict)) && std::ranges::all_of(words, matches);
    });
}

void ChannelTable::setNarrow(bool narrow)
{
    setColumnHidden(latencyColumn, narrow);
    setColumnHidden(trendColumn, narrow);
}

ChannelRow ChannelTable::selected() const
{
    const int row = selectedRow();
    return row < 0 ? nullptr : m_model->at(row);
}

bool ChannelTable::select(const QString& key)
{
    const QModelIndex index = m_model->index(m_model->rowOf(key), 0);
    if (index.isValid()) {
        selectionModel()->setCurrentIndex(index,
                                          QItemSelectionModel::ClearAndSelect | QItemSelectionModel::Rows);
        scrollTo(index);
    }
    return index.isValid();
}

QList<ChannelRow> ChannelTable::visibleRows() const
{
    QList<ChannelRow> rows;
    for (int row = 0; row < m_model->rowCount(); ++row) {
        rows.append(m_model->at(row));
    }
    return rows;
}

void ChannelTable::mouseMoveEvent(QMouseEvent* event)
{
    // A pointer left lying on the table must not keep a new fault from rising.
    m_pointing.setRemainingTime(2 * oneSecond);
    TableView::mouseMoveEvent(event);
}

} // namespace snowdesk::ui
