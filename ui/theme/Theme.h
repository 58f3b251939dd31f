#pragma once

#include <QColor>
#include <QFont>
#include <QObject>

namespace snowdesk::ui {

// What a piece of status means. Each has a text colour and a fill to put behind it.
enum class Tone { Neutral, Accent, Success, Warning, Danger };

// Every colour in the program comes from here.
struct Colors {
    QColor window;
    QColor surface;
    QColor border;
    QColor hover;
    QColor text;
    QColor muted;
    QColor onAccent;
    std::array<QColor, 5> toneTexts;
    std::array<QColor, 5> toneFills;

    QColor of(Tone tone) const { return toneTexts.at(size_t(tone)); }
    QColor fill(Tone tone) const { return toneFills.at(size_t(tone)); }

    static const Colors& light();
    static const Colors& dark();
};

enum class ThemeMode { System, Light, Dark };

class Theme : public QObject {
    Q_OBJECT

public:
    // The first call styles the application.
    static Theme& instance();

    const Colors& colors() const { return m_dark ? Colors::dark() : Colors::light(); }
    ThemeMode mode() const { return m_mode; }
    void setMode(ThemeMode mode);

signals:
    void changed();

private:
    explicit Theme(QObject* parent);
    void applyIfChanged();
    void apply();

    ThemeMode m_mode;
    bool m_systemDark;
    bool m_dark = false;
};

inline const Colors& colors()
{
    return Theme::instance().colors();
}

enum class Type { Body, Strong, Small, Heading, Title, Code };

QFont font(Type type);

// The height of a control or a one-line row.
int rowHeight();

} // namespace snowdesk::ui
