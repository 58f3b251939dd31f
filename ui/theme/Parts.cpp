#include "ui/theme/Parts.h"

#include "ui/theme/Icons.h"

#include <QPainter>
#include <QPlainTextEdit>
#include <QTime>
#include <QTimer>

namespace snowdesk::ui::parts {
namespace {

constexpr qreal cornerRadius = 6;
constexpr int withoutAmpersands = Qt::TextSingleLine | Qt::TextHideMnemonic;

bool is(const QStyleOption& option, QStyle::StateFlag state)
{
    return option.state.testFlag(state);
}

void drawGlyph(QPainter& painter, const QRect& area, const QString& name, const QColor& color, int size = 12)
{
    const QRect target = QStyle::alignedRect(Qt::LeftToRight, Qt::AlignCenter, {size, size}, area);
    painter.drawPixmap(target, iconPixmap(name, color, size, painter.device()->devicePixelRatio()));
}

void drawBox(QPainter& painter, const QRect& area, const QColor& fill, const QPen& outline = Qt::NoPen,
             qreal radius = cornerRadius)
{
    const qreal inset = outline.style() == Qt::NoPen ? 0 : outline.widthF() / 2;
    painter.save();
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(outline);
    painter.setBrush(fill);
    painter.drawRoundedRect(QRectF(area).adjusted(inset, inset, -inset, -inset), radius, radius);
    painter.restore();
}

void drawText(QPainter& painter, const QRect& area, int flags, const QString& text, const QColor& color)
{
    const QPen pen = painter.pen();
    painter.setPen(color);
    painter.drawText(area, flags, text);
    painter.setPen(pen);
}

QColor outlineOf(const QStyleOption& option, const QColor& unfocused)
{
    return is(option, QStyle::State_HasFocus) ? colors().of(Tone::Accent) : unfocused;
}

struct ButtonColors {
    QColor fill;
    QColor outline;
    QColor text;
};

ButtonColors buttonColors(const QStyleOption& option, const QByteArray& look)
{
    const Colors& theme = colors();
    const QColor accent = theme.of(Tone::Accent);
    const bool flat = look == "quiet" || look == "chip" || look == "item";
    const bool aimedAt = is(option, QStyle::State_MouseOver) || is(option, QStyle::State_Sunken);
    const QColor outline = outlineOf(option, flat ? Qt::transparent : theme.border);
    if (!is(option, QStyle::State_Enabled)) {
        const QColor fill = look == "primary" ? theme.hover : theme.window;
        return {flat ? Qt::transparent : fill, outline, theme.muted};
    }
    if (look == "primary") {
        return {accent, aimedAt || is(option, QStyle::State_HasFocus) ? theme.text : accent, theme.onAccent};
    }
    if (is(option, QStyle::State_On)) {
        return {theme.fill(Tone::Accent), outline, accent};
    }
    const QColor atRest = flat ? Qt::transparent : theme.surface;
    return {aimedAt ? theme.hover : atRest, outline, look == "chip" ? theme.muted : theme.text};
}

// Each frame asks for the next, so a widget that is not on screen costs nothing.
void askForNextFrame(QWidget* widget)
{
    auto* timer = widget->findChild<QTimer*>();
    if (!timer) {
        timer = new QTimer(widget);
        timer->setSingleShot(true);
        timer->callOnTimeout(widget, qOverload<>(&QWidget::update));
    }
    timer->start(33);
}

} // namespace

QByteArray lookOf(const QWidget* widget)
{
    return widget ? widget->property("look").toByteArray() : QByteArray();
}

std::optional<Tone> toneOf(const QWidget* widget)
{
    const QVariant tone = widget->property("tone");
    return tone.isValid() ? std::optional(Tone(tone.toInt())) : std::nullopt;
}

QMargins buttonPadding(const QWidget* button)
{
    const QByteArray look = lookOf(button);
    if (look == "chip") {
        return {11, 4, 11, 4};
    }
    if (look == "item") {
        return {11, 8, 11, 8};
    }
    return look == "quiet" ? QMargins(9, 6, 9, 6) : QMargins(13, 6, 13, 6);
}

int iconGap(const QWidget* button)
{
    return lookOf(button) == "item" ? 11 : 6;
}

void drawButton(QPainter& painter, const QStyleOptionButton& option, const QWidget* button)
{
    const QByteArray look = lookOf(button);
    const ButtonColors shades = buttonColors(option, look);
    drawBox(painter, option.rect, shades.fill, shades.outline, look == "chip" ? 12 : cornerRadius);

    const int iconWidth =
        option.icon.isNull() ? 0 : option.iconSize.width() + (option.text.isEmpty() ? 0 : iconGap(button));
    const int width = iconWidth + option.fontMetrics.size(withoutAmpersands, option.text).width();
    QRect area = option.rect.marginsRemoved(buttonPadding(button));
    if (look != "item") {
        area.setLeft(std::max(option.rect.left() + (option.rect.width() - width) / 2, 2));
        area.setRight(option.rect.right());
    }
    option.icon.paint(
        &painter,
        QStyle::alignedRect(Qt::LeftToRight, Qt::AlignLeft | Qt::AlignVCenter, option.iconSize, area),
        Qt::AlignCenter, is(option, QStyle::State_Enabled) ? QIcon::Normal : QIcon::Disabled,
        is(option, QStyle::State_On) ? QIcon::On : QIcon::Off);
    drawText(painter, area.adjusted(iconWidth, 0, 0, 0), Qt::AlignVCenter | withoutAmpersands, option.text,
             shades.text);
}

void drawCheckBox(QPainter& painter, const QStyleOption& option)
{
    const bool on = is(option, QStyle::State_On);
    const QColor accent = is(option, QStyle::State_Enabled) ? colors().of(Tone::Accent) : colors().muted;
    const QColor focused = on ? colors().text : accent;
    const QColor atRest = on ? accent : colors().muted;
    drawBox(painter, option.rect, on ? accent : colors().surface,
            is(option, QStyle::State_HasFocus) ? focused : atRest, 3);
    if (on) {
        drawGlyph(painter, option.rect, "check2", colors().onAccent);
    }
}

void drawBranch(QPainter& painter, const QStyleOption& option)
{
    if (is(option, QStyle::State_Children)) {
        drawGlyph(painter, option.rect, is(option, QStyle::State_Open) ? "chevron-down" : "chevron-right",
                  colors().muted, 10);
    }
}

void drawField(QPainter& painter, const QStyleOption& option)
{
    drawBox(painter, option.rect, is(option, QStyle::State_Enabled) ? colors().surface : colors().window,
            outlineOf(option, colors().border));
}

void drawComboBox(QPainter& painter, const QStyleOption& option, const QRect& arrow)
{
    drawField(painter, option);
    drawGlyph(painter, arrow.translated(-3, 0), "chevron-down", colors().muted, 10);
}

bool drawFrame(QPainter& painter, const QStyleOption& option, const QWidget* frame)
{
    const Colors& theme = colors();
    const QByteArray look = lookOf(frame);
    if (const auto* editor = qobject_cast<const QPlainTextEdit*>(frame)) {
        drawBox(painter, option.rect, editor->isReadOnly() ? theme.window : theme.surface,
                outlineOf(option, theme.border));
    } else if (look == "surface" || look == "rule") {
        painter.fillRect(option.rect, look == "rule" ? theme.border : theme.surface);
    } else if (look == "card") {
        const std::optional<Tone> tone = toneOf(frame);
        drawBox(painter, option.rect, theme.surface, tone ? QPen(theme.of(*tone), 2) : QPen(theme.border));
    } else if (look == "popup") {
        drawBox(painter, option.rect, theme.window, theme.muted, 0);
    } else if (look == "banner" || look == "strip") {
        drawBox(painter, option.rect, theme.fill(toneOf(frame).value_or(Tone::Neutral)), Qt::NoPen,
                look == "strip" ? 0 : cornerRadius);
    } else {
        return false;
    }
    return true;
}

void drawPopup(QPainter& painter, const QStyleOption& option)
{
    drawBox(painter, option.rect, colors().surface, colors().border, 0);
}

void drawUnderlined(QPainter& painter, const QRect& area, const QColor& fill)
{
    painter.fillRect(area, fill);
    painter.fillRect(area.adjusted(0, area.height() - 1, 0, 0), colors().border);
}

void drawHeader(QPainter& painter, const QStyleOptionHeader& option)
{
    drawUnderlined(painter, option.rect, colors().surface);
    const QRect area = option.rect.adjusted(10, 0, -10, -1);
    drawText(painter, area, int(option.textAlignment | Qt::AlignVCenter),
             option.fontMetrics.elidedText(option.text, Qt::ElideRight, area.width()),
             is(option, QStyle::State_MouseOver) ? colors().text : colors().muted);
}

void drawTab(QPainter& painter, const QStyleOptionTab& option)
{
    const QRect area = option.rect.adjusted(0, 0, -tabGap, 0);
    const QColor accent = colors().of(Tone::Accent);
    QColor color = is(option, QStyle::State_MouseOver) ? colors().text : colors().muted;
    if (is(option, QStyle::State_Selected)) {
        color = outlineOf(option, colors().text);
        painter.fillRect(area.adjusted(0, area.height() - 2, 0, 0), accent);
    }
    drawText(painter, area.adjusted(0, 0, 0, -2), Qt::AlignCenter | withoutAmpersands, option.text, color);
}

void drawScrollHandle(QPainter& painter, const QRect& handle, bool active)
{
    drawBox(painter, handle.adjusted(3, 3, -3, -3), active ? colors().muted : colors().border, Qt::NoPen, 3);
}

void drawProgress(QPainter& painter, const QStyleOptionProgressBar& option)
{
    const QRect track =
        QStyle::alignedRect(Qt::LeftToRight, Qt::AlignCenter, {option.rect.width(), 4}, option.rect);
    QRect done = track;
    if (option.maximum > option.minimum) {
        done.setWidth(
            QStyle::sliderPositionFromValue(option.minimum, option.maximum, option.progress, track.width()));
    } else {
        constexpr int period = 1400;
        const int length = track.width() / 3;
        const int phase = QTime::currentTime().msecsSinceStartOfDay() % period;
        done = track & QRect(track.left() - length + (track.width() + length) * phase / period, track.top(),
                             length, 4);
        if (auto* bar = qobject_cast<QWidget*>(option.styleObject)) {
            askForNextFrame(bar);
        }
    }
    drawBox(painter, track, colors().hover, Qt::NoPen, 2);
    drawBox(painter, done, colors().of(Tone::Accent), Qt::NoPen, 2);
}

void drawMenuTitle(QPainter& painter, const QStyleOptionMenuItem& option)
{
    drawBox(painter, option.rect, is(option, QStyle::State_Selected) ? colors().hover : colors().window,
            Qt::NoPen, 4);
    drawText(painter, option.rect, Qt::AlignCenter | withoutAmpersands, option.text, colors().text);
}

void drawMenuItem(QPainter& painter, const QStyleOptionMenuItem& option)
{
    const QRect& area = option.rect;
    const bool enabled = is(option, QStyle::State_Enabled);
    if (option.menuItemType == QStyleOptionMenuItem::Separator) {
        return painter.fillRect(area.left(), area.center().y(), area.width(), 1, colors().border);
    }
    if (enabled && is(option, QStyle::State_Selected)) {
        drawBox(painter, area, colors().fill(Tone::Accent), Qt::NoPen, 4);
    }
    const QRect mark(area.left() + 8, area.center().y() - 6, 14, 14);
    if (option.checked) {
        drawGlyph(painter, mark, "check2", colors().of(Tone::Accent), 14);
    } else {
        option.icon.paint(&painter, mark, Qt::AlignCenter, enabled ? QIcon::Normal : QIcon::Disabled);
    }
    if (option.menuItemType == QStyleOptionMenuItem::SubMenu) {
        drawGlyph(painter, area.adjusted(area.width() - 24, 0, 0, 0), "chevron-right", colors().muted, 10);
    }
    const QRect words = area.adjusted(30, 0, -10, 0);
    drawText(painter, words, Qt::AlignVCenter | withoutAmpersands, option.text.section('\t', 0, 0),
             enabled ? colors().text : colors().muted);
    drawText(painter, words, Qt::AlignVCenter | Qt::AlignRight, option.text.section('\t', 1), colors().muted);
}

} // namespace snowdesk::ui::parts
