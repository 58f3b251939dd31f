#pragma once

#include "ui/widgets/Cell.h"

#include <QStyledItemDelegate>

namespace snowdesk::ui {

class CellDelegate : public QStyledItemDelegate {
public:
    using QStyledItemDelegate::QStyledItemDelegate;

    void paint(QPainter* painter, const QStyleOptionViewItem& option,
               const QModelIndex& index) const override;
    QSize sizeHint(const QStyleOptionViewItem& option, const QModelIndex& index) const override;

    // The selection and the hairline, for delegates that paint the rest themselves.
    static void paintBackground(QPainter* painter, const QStyleOptionViewItem& option);
    static int twoLineHeight();
};

// Paints a status word at the left or right end of `area`, and returns its width.
int paintPill(QPainter* painter, const QRect& area, Qt::Alignment side, const QString& text, Tone tone);

} // namespace snowdesk::ui
