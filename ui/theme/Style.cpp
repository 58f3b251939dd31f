#include "ui/theme/Style.h"

#include "ui/theme/Parts.h"

#include <QHeaderView>
#include <QLabel>
#include <QLayout>
#include <QPainter>
#include <QPlainTextEdit>
#include <QTableView>
#include <QTreeView>

namespace snowdesk::ui {
namespace {

constexpr int editorFrame = 3;

template <typename Option>
const Option& as(const QStyleOption* option)
{
    return *static_cast<const Option*>(option);
}

QSize buttonSize(const QStyleOptionButton& option, const QWidget* button)
{
    const QSize text = option.fontMetrics.size(Qt::TextShowMnemonic, option.text);
    const int icon = option.icon.isNull()
                         ? 0
                         : option.iconSize.width() + (option.text.isEmpty() ? 0 : parts::iconGap(button));
    const QSize padded = QSize(icon + text.width(), rowHeight() - 12).grownBy(parts::buttonPadding(button));
    return button && button->layout() ? padded.expandedTo(button->layout()->sizeHint()) : padded;
}

// A scroll bar has no arrows, so its handle has the whole length.
QRect scrollBarPart(const QStyleOptionSlider& bar, QStyle::SubControl part)
{
    constexpr qint64 shortestHandle = 38;
    const bool across = bar.orientation == Qt::Horizontal;
    const qint64 trackLength = across ? bar.rect.width() : bar.rect.height();
    const qint64 content = std::max<qint64>(qint64(bar.maximum) - bar.minimum + bar.pageStep, 1);
    const qint64 length =
        std::min(std::max(trackLength * bar.pageStep / content, shortestHandle), trackLength);
    const qint64 start = QStyle::sliderPositionFromValue(bar.minimum, bar.maximum, bar.sliderPosition,
                                                         int(trackLength - length), bar.upsideDown);
    const auto span = [&](qint64 from, qint64 to) {
        return across ? QRect(int(from), 0, int(to - from), bar.rect.height())
                      : QRect(0, int(from), bar.rect.width(), int(to - from));
    };
    switch (part) {
    case QStyle::SC_ScrollBarGroove:
        return span(0, trackLength);
    case QStyle::SC_ScrollBarSubPage:
        return span(0, start);
    case QStyle::SC_ScrollBarSlider:
        return span(start, start + length);
    case QStyle::SC_ScrollBarAddPage:
        return span(start + length, trackLength);
    default:
        return {};
    }
}

} // namespace

void showTone(QWidget* widget)
{
    if (qobject_cast<QLabel*>(widget)) {
        QPalette palette;
        if (const std::optional<Tone> tone = parts::toneOf(widget)) {
            palette.setColor(QPalette::WindowText, colors().of(*tone));
            palette.setColor(QPalette::Text, colors().of(*tone));
        }
        widget->setPalette(palette);
    }
    widget->update();
}

void Style::polish(QWidget* widget)
{
    QProxyStyle::polish(widget);
    if (auto* editor = qobject_cast<QPlainTextEdit*>(widget)) {
        editor->viewport()->setAutoFillBackground(false); // its frame has the colour, with round corners
    } else if (qobject_cast<QTableView*>(widget) || qobject_cast<QTreeView*>(widget)) {
        static_cast<QFrame*>(widget)->setFrameShape(QFrame::NoFrame);
        widget->setProperty("look", "surface");
    } else if (qobject_cast<QHeaderView*>(widget)) {
        static_cast<QHeaderView*>(widget)->viewport()->setAttribute(Qt::WA_Hover);
    }
}

void Style::drawPrimitive(PrimitiveElement element, const QStyleOption* option, QPainter* painter,
                          const QWidget* widget) const
{
    switch (element) {
    case PE_IndicatorBranch:
        return parts::drawBranch(*painter, *option);
    case PE_IndicatorCheckBox:
    case PE_IndicatorItemViewItemCheck:
        return parts::drawCheckBox(*painter, *option);
    case PE_PanelLineEdit:
        return as<QStyleOptionFrame>(option).lineWidth > 0 ? parts::drawField(*painter, *option) : void();
    case PE_PanelMenu:
    case PE_PanelTipLabel:
        return parts::drawPopup(*painter, *option);
    case PE_FrameTabWidget:
        return painter->fillRect(QRect(option->rect.topLeft(), QSize(option->rect.width(), 1)),
                                 colors().border);
    case PE_FrameFocusRect:
        // Buttons and our own cells show the focus themselves.
        return widget && widget->inherits("QListView")
                   ? QProxyStyle::drawPrimitive(element, option, painter, widget)
                   : void();
    case PE_FrameMenu:
    case PE_FrameTabBarBase:
    case PE_PanelScrollAreaCorner:
        return;
    default:
        return QProxyStyle::drawPrimitive(element, option, painter, widget);
    }
}

void Style::drawControl(ControlElement element, const QStyleOption* option, QPainter* painter,
                        const QWidget* widget) const
{
    switch (element) {
    case CE_PushButton:
        return parts::drawButton(*painter, as<QStyleOptionButton>(option), widget);
    case CE_Header:
        return parts::drawHeader(*painter, as<QStyleOptionHeader>(option));
    case CE_HeaderEmptyArea:
        return parts::drawUnderlined(*painter, option->rect, colors().surface);
    case CE_TabBarTab:
        return parts::drawTab(*painter, as<QStyleOptionTab>(option));
    case CE_ProgressBar:
        return parts::drawProgress(*painter, as<QStyleOptionProgressBar>(option));
    case CE_Splitter:
        return painter->fillRect(option->rect, colors().border);
    case CE_MenuBarEmptyArea:
        return parts::drawUnderlined(*painter, option->rect, colors().window);
    case CE_MenuBarItem:
        return parts::drawMenuTitle(*painter, as<QStyleOptionMenuItem>(option));
    case CE_MenuItem:
        return parts::drawMenuItem(*painter, as<QStyleOptionMenuItem>(option));
    default:
        if (element != CE_ShapedFrame || !parts::drawFrame(*painter, *option, widget)) {
            QProxyStyle::drawControl(element, option, painter, widget);
        }
    }
}

void Style::drawComplexControl(ComplexControl control, const QStyleOptionComplex* option, QPainter* painter,
                               const QWidget* widget) const
{
    if (control == CC_ComboBox) {
        parts::drawComboBox(*painter, *option, subControlRect(control, option, SC_ComboBoxArrow, widget));
    } else if (control == CC_SpinBox) {
        parts::drawField(*painter, *option);
    } else if (control == CC_ScrollBar) {
        parts::drawScrollHandle(*painter, subControlRect(control, option, SC_ScrollBarSlider, widget),
                                option->activeSubControls.testFlag(SC_ScrollBarSlider));
    } else {
        QProxyStyle::drawComplexControl(control, option, painter, widget);
    }
}

QSize Style::sizeFromContents(ContentsType type, const QStyleOption* option, const QSize& size,
                              const QWidget* widget) const
{
    const auto fusion = [&] { return QProxyStyle::sizeFromContents(type, option, size, widget); };
    switch (type) {
    case CT_PushButton:
        return buttonSize(as<QStyleOptionButton>(option), widget);
    case CT_LineEdit:
        return as<QStyleOptionFrame>(option).lineWidth > 0 ? QSize(size.width() + 14, rowHeight()) : size;
    case CT_ComboBox:
    case CT_SpinBox:
        return {fusion().width() + 12, rowHeight()};
    case CT_ItemViewItem:
        return fusion().expandedTo({0, rowHeight() - 4});
    case CT_HeaderSection:
        return {option->fontMetrics.horizontalAdvance(as<QStyleOptionHeader>(option).text) + 20,
                rowHeight() + 2};
    case CT_TabBarTab:
        return {option->fontMetrics.horizontalAdvance(as<QStyleOptionTab>(option).text) + 4 + parts::tabGap,
                rowHeight() + 2};
    case CT_ProgressBar:
        return {size.width(), 4};
    case CT_MenuBarItem:
        return size.grownBy({8, 3, 8, 3});
    case CT_MenuItem:
        return as<QStyleOptionMenuItem>(option).menuItemType == QStyleOptionMenuItem::Separator
                   ? QSize(0, 9)
                   : QSize(size.width() + 64, rowHeight() - 2);
    default:
        return fusion();
    }
}

QRect Style::subElementRect(SubElement element, const QStyleOption* option, const QWidget* widget) const
{
    if (element == SE_LineEditContents && as<QStyleOptionFrame>(option).lineWidth > 0) {
        return option->rect.adjusted(7, 1, -7, -1);
    }
    if (element == SE_ShapedFrameContents && qobject_cast<const QPlainTextEdit*>(widget)) {
        return option->rect.adjusted(editorFrame, editorFrame, -editorFrame, -editorFrame);
    }
    if (element == SE_TabWidgetTabContents) {
        return subElementRect(SE_TabWidgetTabPane, option, widget).adjusted(0, 1, 0, 0);
    }
    const QRect area = QProxyStyle::subElementRect(element, option, widget);
    return element == SE_TabWidgetTabBar && widget ? area.translated(widget->property("tabIndent").toInt(), 0)
                                                   : area;
}

QRect Style::subControlRect(ComplexControl control, const QStyleOptionComplex* option, SubControl part,
                            const QWidget* widget) const
{
    if (control == CC_ScrollBar) {
        return scrollBarPart(as<QStyleOptionSlider>(option), part);
    }
    if (control == CC_SpinBox) { // it has no arrows to click, but the keys still step
        return part == SC_SpinBoxEditField ? option->rect.adjusted(7, 1, -7, -1) : QRect();
    }
    const QRect area = QProxyStyle::subControlRect(control, option, part, widget);
    return control == CC_ComboBox && part == SC_ComboBoxEditField ? area.adjusted(5, 0, 0, 0) : area;
}

int Style::pixelMetric(PixelMetric metric, const QStyleOption* option, const QWidget* widget) const
{
    switch (metric) {
    case PM_ScrollBarExtent:
        return 12;
    case PM_MenuHMargin:
    case PM_MenuVMargin:
    case PM_MenuBarHMargin:
    case PM_ToolTipLabelFrameWidth:
        return 4;
    case PM_MenuBarVMargin:
        return 3;
    case PM_TabBarBaseOverlap:
        return 1;
    case PM_TabBarTabOverlap:
    case PM_MenuBarItemSpacing:
    case PM_ScrollView_ScrollBarSpacing:
        return 0;
    default:
        return QProxyStyle::pixelMetric(metric, option, widget);
    }
}

int Style::styleHint(StyleHint hint, const QStyleOption* option, const QWidget* widget,
                     QStyleHintReturn* returned) const
{
    const bool off = hint == SH_ComboBox_Popup || hint == SH_DialogButtonBox_ButtonsHaveIcons ||
                     hint == SH_UnderlineShortcut || hint == SH_EtchDisabledText ||
                     hint == SH_ComboBox_AllowWheelScrolling ||
                     hint == SH_ScrollView_FrameOnlyAroundContents ||
                     hint == SH_ItemView_ActivateItemOnSingleClick;
    return off ? 0 : QProxyStyle::styleHint(hint, option, widget, returned);
}

} // namespace snowdesk::ui
