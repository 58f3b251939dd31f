#include "ui/warehouses/WarehouseStrip.h"

#include "core/base/Text.h"
#include "ui/warehouses/ObjectTable.h"
#include "ui/widgets/CellDelegate.h"
#include "ui/widgets/Layout.h"

#include <QDropEvent>
#include <QMimeData>
#include <QPainter>
#include <QScrollBar>

namespace snowdesk::ui {

QString warehouseState(const WarehouseShare& share, bool accountRead)
{
    const QString mapped = share.nameInAccount == share.name ? "" : share.nameInAccount + " · ";
    if (!share.live) {
        return mapped + (accountRead ? "not in the account" : "not read yet");
    }
    return mapped + share.live->size + " · " + share.live->state.toLower();
}

class WarehouseStrip::Delegate : public QStyledItemDelegate {
public:
    explicit Delegate(RowModel<Card>* model) : QStyledItemDelegate(model), m_model(model) {}

    static int height() { return CellDelegate::twoLineHeight() + 2 * gap; }

    QSize sizeHint(const QStyleOptionViewItem& option, const QModelIndex& index) const override
    {
        const auto cell = index.data(Cell::role).value<Cell>();
        const int name = option.fontMetrics.horizontalAdvance(cell.text + cell.pill) + 4 * gap;
        const int detail = QFontMetrics(ui::font(Type::Small)).horizontalAdvance(cell.detail);
        return {std::clamp(std::max(name, detail) + 4 * gap, 150, 280), height()};
    }

    void paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const override
    {
        const auto cell = index.data(Cell::role).value<Cell>();
        const Tone tone = cell.tone.value_or(Tone::Accent);
        const bool aimedAt = option.state.testAnyFlags(QStyle::State_Selected | QStyle::State_HasFocus);
        const QRect card(option.rect.topLeft(), QSize(option.rect.width() - gap, height()));
        painter->save();
        painter->setRenderHint(QPainter::Antialiasing);
        painter->setPen(aimedAt || cell.tone ? colors().of(tone) : colors().border);
        painter->setBrush(option.state.testFlag(QStyle::State_Selected) ? colors().fill(tone)
                                                                        : colors().surface);
        painter->drawRoundedRect(QRectF(card).adjusted(0.5, 0.5, -0.5, -0.5), 6, 6);

        const QRect inner = card.adjusted(10, gap, -10, -gap);
        const auto write = [&](const QString& text, Type type, const QColor& color, Qt::Alignment side,
                               int inset) {
            painter->setFont(ui::font(type));
            painter->setPen(color);
            painter->drawText(
                inner.adjusted(0, 0, 0, -gap), int(side),
                painter->fontMetrics().elidedText(text, Qt::ElideMiddle, inner.width() - inset));
        };
        write(cell.text, Type::Strong, colors().text, Qt::AlignTop,
              option.fontMetrics.horizontalAdvance(cell.pill) + gap);
        write(cell.pill, Type::Body, colors().muted, Qt::AlignTop | Qt::AlignRight, 0);
        write(cell.detail, Type::Small, cell.tone ? colors().of(tone) : colors().muted, Qt::AlignBottom, 0);

        QRect bar(inner.left(), inner.bottom() - 2, inner.width(), 3);
        painter->fillRect(bar, colors().border);
        bar.setWidth(bar.width() * m_model->at(index.row()).share.percent / 100);
        painter->fillRect(bar, colors().of(tone));
        painter->restore();
    }

private:
    RowModel<Card>* m_model;
};

WarehouseStrip::WarehouseStrip()
{
    const auto cell = [](const Card& card) {
        const WarehouseShare& share = card.share;
        return Cell{
            .text = share.name,
            .tone = card.accountRead && !share.live ? std::optional(Tone::Danger) : std::nullopt,
            .pill = grouped(share.objects),
            .detail = warehouseState(share, card.accountRead),
            .toolTip =
                QString("%1, or %2% of those with a warehouse. Click to list them, or drop objects here.")
                    .arg(counted(share.objects, "object"), QString::number(share.percent))};
    };
    m_model =
        new RowModel<Card>([](const Card& card) { return card.share.name; }, {{"Warehouse", 0, cell}}, this);
    setObjectName("warehouseStrip");
    setAccessibleName("Warehouses");
    setModel(m_model);
    setItemDelegate(new Delegate(m_model));
    setFlow(LeftToRight);
    setFrameShape(NoFrame);
    setSelectionMode(NoSelection);
    setHorizontalScrollMode(ScrollPerPixel);
    setVerticalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setAcceptDrops(true);
    viewport()->setAutoFillBackground(false);
    setFixedHeight(Delegate::height() + horizontalScrollBar()->sizeHint().height());
    for (const auto signal : {&QListView::clicked, &QListView::activated}) {
        connect(this, signal, this,
                [this](const QModelIndex& index) { emit chosen(m_model->at(index.row()).share.name); });
    }
}

void WarehouseStrip::showShares(const QList<WarehouseShare>& shares, bool accountRead)
{
    QList<Card> cards;
    for (const WarehouseShare& share : shares) {
        cards.append({share, accountRead});
    }
    m_model->setRows(cards);
    scheduleDelayedItemsLayout();
}

void WarehouseStrip::dragEnterEvent(QDragEnterEvent* event)
{
    event->setAccepted(event->mimeData()->hasFormat(selectedObjectsFormat));
}

void WarehouseStrip::dragMoveEvent(QDragMoveEvent* event)
{
    const QModelIndex aimedAt = indexAt(event->position().toPoint());
    selectionModel()->select(aimedAt, QItemSelectionModel::ClearAndSelect);
    event->setAccepted(aimedAt.isValid());
}

void WarehouseStrip::dragLeaveEvent(QDragLeaveEvent* /*event*/)
{
    selectionModel()->clearSelection();
}

void WarehouseStrip::dropEvent(QDropEvent* event)
{
    selectionModel()->clearSelection();
    if (const QModelIndex aimedAt = indexAt(event->position().toPoint()); aimedAt.isValid()) {
        event->accept();
        emit dropped(m_model->at(aimedAt.row()).share.name);
    }
}

} // namespace snowdesk::ui
