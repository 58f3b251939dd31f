#include "ui/theme/Theme.h"

#include "ui/platform/Desktop.h"
#include "ui/theme/Style.h"

#include <QApplication>
#include <QSettings>
#include <QToolTip>
#include <QWidget>

namespace snowdesk::ui {
namespace {

QPalette paletteFrom(const Colors& colors)
{
    QPalette palette(colors.text, colors.surface, colors.surface, colors.border, colors.border, colors.text,
                     colors.onAccent, colors.surface, colors.window);
    palette.setColor(QPalette::AlternateBase, colors.window);
    palette.setColor(QPalette::PlaceholderText, colors.muted);
    palette.setColor(QPalette::Highlight, colors.fill(Tone::Accent));
    palette.setColor(QPalette::HighlightedText, colors.text);
    palette.setColor(QPalette::Link, colors.of(Tone::Accent));
    palette.setColor(QPalette::ToolTipBase, colors.surface);
    palette.setColor(QPalette::ToolTipText, colors.text);
    for (const QPalette::ColorRole role : {QPalette::Text, QPalette::WindowText, QPalette::ButtonText}) {
        palette.setColor(QPalette::Disabled, role, colors.muted);
    }
    return palette;
}

} // namespace

Theme& Theme::instance()
{
    static auto* const theme = new Theme(qApp);
    return *theme;
}

Theme::Theme(QObject* parent)
    : QObject(parent), m_mode(ThemeMode(QSettings().value("theme").toInt())),
      m_systemDark(QApplication::palette().windowText().color().lightness() >
                   QApplication::palette().window().color().lightness())
{
    // A desktop that names its font keeps it. Without one, Qt's fallback is small and wide.
    if (QApplication::font().family() == u"Sans Serif") {
        QFont inter(QStringList{"Inter", "Sans Serif"}, 10);
        inter.setStyleStrategy(
            QFont::PreferNoShaping); // loading its ligature tables takes a fifth of start-up
        QApplication::setFont(inter);
    }
    QApplication::setStyle(new Style);
    m_dark = m_mode == ThemeMode::System ? m_systemDark : m_mode == ThemeMode::Dark;
    apply();
    platform::followColorScheme(this, [this](bool dark) {
        m_systemDark = dark;
        applyIfChanged();
    });
}

void Theme::setMode(ThemeMode mode)
{
    m_mode = mode;
    QSettings().setValue("theme", int(mode));
    applyIfChanged();
}

void Theme::applyIfChanged()
{
    const bool dark = m_mode == ThemeMode::System ? m_systemDark : m_mode == ThemeMode::Dark;
    if (std::exchange(m_dark, dark) != dark) {
        apply();
        emit changed();
    }
}

void Theme::apply()
{
    const QPalette palette = paletteFrom(colors());
    QApplication::setPalette(palette);
    QToolTip::setPalette(palette);
    for (QWidget* widget : QApplication::allWidgets()) {
        showTone(widget);
    }
}

QFont font(Type type)
{
    Theme::instance(); // it chooses the base font
    QFont chosen = QApplication::font();
    const qreal size = chosen.pointSizeF();
    if (type == Type::Code) {
        chosen.setFamilies({"JetBrains Mono", "monospace"});
        chosen.setStyleHint(QFont::Monospace);
        chosen.setStyleStrategy(QFont::PreferNoShaping); // no ligatures: <> and := must look as typed
    }
    if (type == Type::Strong || type == Type::Heading || type == Type::Title) {
        chosen.setWeight(QFont::DemiBold);
    }
    if (type == Type::Small || type == Type::Code) {
        chosen.setPointSizeF(size * 0.9);
    } else if (type == Type::Heading || type == Type::Title) {
        chosen.setPointSizeF(size * (type == Type::Title ? 1.5 : 1.15));
    }
    return chosen;
}

int rowHeight()
{
    return QFontMetrics(QApplication::font()).height() + 14;
}

} // namespace snowdesk::ui
