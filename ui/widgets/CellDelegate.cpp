#include "ui/widgets/CellDelegate.h"

#include "ui/theme/Icons.h"

#include <QPainter>

namespace snowdesk::ui {
namespace {

constexpr int cellPadding = 10;

void paintLine(QPainter* painter, const QRect& area, const QString& text, Type type, const QColor& color,
               Qt::Alignment alignment)
{
    // Names differ at both ends; a sentence is read from its start.
    painter->setFont(font(type));
    painter->setPen(color);
    painter->drawText(area, int(alignment) | Qt::TextSingleLine,
                      painter->fontMetrics().elidedText(
                          text, text.contains(' ') && !text.contains('(') ? Qt::ElideRight : Qt::ElideMiddle,
                          area.width()));
}

} // namespace

void CellDelegate::paint(QPainter* painter, const QStyleOptionViewItem& option,
                         const QModelIndex& index) const
{
    const auto cell = index.data(Cell::role).value<Cell>();
    painter->save();
    paintBackground(painter, option);

    QRect area = option.rect.adjusted(cellPadding, 0, -cellPadding, -1);
    if (!cell.icon.isEmpty()) {
        constexpr int size = 14;
        icon(cell.icon, cell.tone.value_or(Tone::Neutral))
            .paint(painter, {area.left(), area.center().y() - size / 2 + 1, size, size});
        area.setLeft(area.left() + size + 8);
    }
    if (!cell.pill.isEmpty()) {
        const int width = paintPill(painter, area, cell.text.isEmpty() ? Qt::AlignLeft : Qt::AlignRight,
                                    cell.pill, cell.pillTone);
        area.setRight(area.right() - width - 8);
    }
    const QColor color = cell.tone ? colors().of(*cell.tone) : colors().text;
    if (cell.detail.isEmpty()) {
        paintLine(painter, area, cell.text, cell.type, color,
                  Qt::AlignVCenter | (cell.numeric ? Qt::AlignRight : Qt::AlignLeft));
    } else {
        const int half = area.height() / 2;
        paintLine(painter, area.adjusted(0, 0, 0, -half), cell.text, cell.type, color, Qt::AlignBottom);
        paintLine(painter, area.adjusted(0, half + 2, 0, 0), cell.detail, Type::Small, colors().muted,
                  Qt::AlignTop);
    }
    painter->restore();
}

QSize CellDelegate::sizeHint(const QStyleOptionViewItem& option, const QModelIndex& index) const
{
    const auto cell = index.data(Cell::role).value<Cell>();
    return {option.fontMetrics.horizontalAdvance(cell.text + cell.pill) + 5 * cellPadding,
            cell.detail.isEmpty() ? rowHeight() : twoLineHeight()};
}

void CellDelegate::paintBackground(QPainter* painter, const QStyleOptionViewItem& option)
{
    if (option.state.testFlag(QStyle::State_Selected)) {
        painter->fillRect(option.rect, colors().fill(Tone::Accent));
    }
    if (option.state.testFlag(QStyle::State_HasFocus)) {
        painter->fillRect(QRect(0, option.rect.top(), 2, option.rect.height() - 1),
                          colors().of(Tone::Accent));
    }
    painter->fillRect(option.rect.adjusted(0, option.rect.height() - 1, 0, 0), colors().hover);
}

int CellDelegate::twoLineHeight()
{
    return rowHeight() + QFontMetrics(font(Type::Small)).height() + 2;
}

int paintPill(QPainter* painter, const QRect& area, Qt::Alignment side, const QString& text, Tone tone)
{
    const QFontMetrics metrics(font(Type::Small));
    const QSize size(std::min(metrics.horizontalAdvance(text) + 18, area.width()), metrics.height() + 4);
    const QRect pill = QStyle::alignedRect(Qt::LeftToRight, side | Qt::AlignVCenter, size, area);
    painter->save();
    painter->setRenderHint(QPainter::Antialiasing);
    // The faint outline keeps the pill apart from a selected row of the same colour.
    QColor outline = colors().of(tone);
    outline.setAlphaF(0.22F);
    painter->setPen(outline);
    painter->setBrush(colors().fill(tone));
    painter->drawRoundedRect(QRectF(pill).adjusted(0.5, 0.5, -0.5, -0.5), size.height() / 2.0,
                             size.height() / 2.0);
    paintLine(painter, pill.adjusted(7, 0, -7, 0), text, Type::Small, colors().of(tone), Qt::AlignCenter);
    painter->restore();
    return size.width();
}

} // namespace snowdesk::ui
