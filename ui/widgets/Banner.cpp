#include "ui/widgets/Banner.h"

#include "core/base/Text.h"
#include "ui/widgets/Abridged.h"
#include "ui/widgets/Controls.h"
#include "ui/widgets/IconLabel.h"
#include "ui/widgets/Layout.h"
#include "ui/widgets/TraceDialog.h"

#include <QClipboard>
#include <QGuiApplication>

#include <algorithm>

namespace snowdesk::ui {

Banner::Banner(const QString& name)
{
    setObjectName(name);
    setProperty("look", "banner");
    setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Maximum);
    hide();
}

// Most banners never speak, and each widget slows the window's start.
void Banner::createParts()
{
    const QString name = objectName();
    m_icon = new IconLabel(16);
    m_text = paragraph();
    m_remedy = button(name + "Remedy", {});
    m_showTrace = button(name + "Details", "Details…");
    m_copy = iconButton(name + "Copy", "Copy the details", "clipboard");
    QPushButton* dismiss = iconButton(name + "Dismiss", "Dismiss", "x-lg");
    setLayout(padded(row({m_icon, Space{2}, {m_text, 1}, m_remedy, m_showTrace, m_copy, dismiss}), 10, 5));

    connect(dismiss, &QPushButton::clicked, this, &QWidget::hide);
    connect(m_showTrace, &QPushButton::clicked, this, [this] { showTrace(window(), m_details, m_trace); });
    connect(m_copy, &QPushButton::clicked, this,
            [this] { QGuiApplication::clipboard()->setText(m_details); });
    connect(m_remedy, &QPushButton::clicked, this,
            [this] { std::invoke(std::function(m_act)); }); // a copy: acting may replace it
}

void Banner::tell(Tone tone, const QString& text, const Remedy& remedy)
{
    static constexpr std::array icons = {"info-circle", "info-circle", "check-circle", "exclamation-triangle",
                                         "exclamation-octagon"};
    constexpr qsizetype longestShown = 900;
    constexpr int longestWord = 90;
    if (!m_text) {
        createParts();
    }
    m_details = text;
    m_act = remedy.act;
    setTone(this, tone);
    m_icon->setIcon(icon(icons.at(size_t(tone)), tone));
    const QString shown = abridged(text, longestWord);
    m_text->setText(shown.size() > longestShown ? shown.first(longestShown) + "…" : shown);
    m_remedy->setText(withoutMnemonics(remedy.text));
    m_remedy->setVisible(!remedy.text.isEmpty());
    m_showTrace->hide();
    m_copy->setVisible(tone == Tone::Danger || tone == Tone::Warning);
    show();
}

void Banner::tell(const Error& error, const Remedy& remedy)
{
    tell(Tone::Danger, error.text(), remedy);
    m_trace = error.trace;
    m_showTrace->setVisible(!m_trace.isEmpty());
}

void Banner::tell(Diagnostics diagnostics, const Remedy& remedy)
{
    if (diagnostics.isEmpty()) {
        return hide();
    }
    std::ranges::stable_sort(diagnostics, std::greater(), &Diagnostic::severity);
    QStringList lines;
    for (const Diagnostic& diagnostic : diagnostics) {
        lines.append(diagnostic.error().text());
    }
    constexpr qsizetype mostShown = 3;
    QStringList shown = lines.mid(0, mostShown);
    if (lines.size() > mostShown) {
        shown.append("…and " + grouped(lines.size() - mostShown) + " more.");
    }
    static constexpr std::array tones = {Tone::Accent, Tone::Warning, Tone::Danger};
    tell(tones.at(size_t(diagnostics.first().severity)), shown.join('\n'), remedy);
    m_details = lines.join('\n');
}

void Banner::tellOutcome(const Status& status, const QString& success)
{
    status ? tell(Tone::Success, success) : tell(status.error());
}

void Banner::tellIfNew(Tone tone, const QString& text, const Remedy& remedy)
{
    if (std::exchange(m_lastNews, text) != text) {
        text.isEmpty() ? hide() : tell(tone, text, remedy);
    }
}

QString Banner::text() const
{
    return isHidden() ? QString() : m_details;
}

} // namespace snowdesk::ui
