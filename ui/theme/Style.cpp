#include "ui/theme/Style.h"

#include "ui/theme/Icons.h"

#include <QPainter>
#include <QStyleOption>

namespace snowdesk::ui {
namespace {

void drawGlyph(QPainter* painter, const QRect& area, const QString& name, const QColor& color, int size = 12)
{
    const QRect target = QStyle::alignedRect(Qt::LeftToRight, Qt::AlignCenter, {size, size}, area);
    painter->drawPixmap(target, iconPixmap(name, color, size, painter->device()->devicePixelRatio()));
}

void drawBox(QPainter* painter, const QStyleOption* option, const QColor& fill, const QColor& outline,
             qreal radius)
{
    painter->save();
    painter->setRenderHint(QPainter::Antialiasing);
    painter->setPen(option->state.testFlag(QStyle::State_HasFocus) ? colors().of(Tone::Accent) : outline);
    painter->setBrush(fill);
    painter->drawRoundedRect(QRectF(option->rect).adjusted(0.5, 0.5, -0.5, -0.5), radius, radius);
    painter->restore();
}

} // namespace

void Style::drawPrimitive(PrimitiveElement element, const QStyleOption* option, QPainter* painter,
                          const QWidget* widget) const
{
    if (element == PE_IndicatorBranch) {
        if (option->state.testFlag(State_Children)) {
            drawGlyph(painter, option->rect,
                      option->state.testFlag(State_Open) ? "chevron-down" : "chevron-right", colors().muted,
                      10);
        }
    } else if (element == PE_IndicatorCheckBox || element == PE_IndicatorItemViewItemCheck) {
        const bool on = option->state.testFlag(State_On);
        const QColor accent =
            option->state.testFlag(State_Enabled) ? colors().of(Tone::Accent) : colors().muted;
        drawBox(painter, option, on ? accent : colors().surface, on ? accent : colors().muted, 3);
        if (on) {
            drawGlyph(painter, option->rect, "check2", colors().onAccent);
        }
    } else {
        QProxyStyle::drawPrimitive(element, option, painter, widget);
    }
}

void Style::drawComplexControl(ComplexControl control, const QStyleOptionComplex* option, QPainter* painter,
                               const QWidget* widget) const
{
    if (control != CC_ComboBox) {
        return QProxyStyle::drawComplexControl(control, option, painter, widget);
    }
    drawBox(painter, option, option->state.testFlag(State_Enabled) ? colors().surface : colors().window,
            colors().border, 6);
    drawGlyph(painter, subControlRect(control, option, SC_ComboBoxArrow, widget).translated(-3, 0),
              "chevron-down", colors().muted, 10);
}

QSize Style::sizeFromContents(ContentsType type, const QStyleOption* option, const QSize& size,
                              const QWidget* widget) const
{
    QSize wanted = QProxyStyle::sizeFromContents(type, option, size, widget);
    if (type == CT_ComboBox || type == CT_SpinBox) {
        wanted = {wanted.width() + 12, rowHeight()};
    } else if (type == CT_ItemViewItem) {
        wanted.setHeight(std::max(wanted.height(), rowHeight() - 4));
    }
    return wanted;
}

QRect Style::subControlRect(ComplexControl control, const QStyleOptionComplex* option, SubControl part,
                            const QWidget* widget) const
{
    const QRect area = QProxyStyle::subControlRect(control, option, part, widget);
    return control == CC_ComboBox && part == SC_ComboBoxEditField ? area.adjusted(5, 0, 0, 0) : area;
}

int Style::styleHint(StyleHint hint, const QStyleOption* option, const QWidget* widget,
                     QStyleHintReturn* returned) const
{
    const bool off = hint == SH_ComboBox_Popup || hint == SH_DialogButtonBox_ButtonsHaveIcons ||
                     hint == SH_UnderlineShortcut || hint == SH_EtchDisabledText ||
                     hint == SH_ComboBox_AllowWheelScrolling;
    return off ? 0 : QProxyStyle::styleHint(hint, option, widget, returned);
}

} // namespace snowdesk::ui
