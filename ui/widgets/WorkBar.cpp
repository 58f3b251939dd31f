#include "ui/widgets/WorkBar.h"

#include "ui/widgets/Controls.h"
#include "ui/widgets/Layout.h"

#include <QProgressBar>

namespace snowdesk::ui {

WorkBar::WorkBar(const QString& name, const std::function<void()>& cancel)
    : m_doing(new ElidedLabel(Type::Body, Tone::Neutral)), m_progress(new QProgressBar)
{
    setObjectName(name);
    m_progress->setTextVisible(false);
    QPushButton* stop = button(name + "Cancel", "Cancel");
    setLayout(row({{column({Stretch(), m_doing, m_progress, Stretch()}, 2), 1}, stop}, 12));
    setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Maximum);
    hide();

    connect(&m_clock, &QTimer::timeout, this, &WorkBar::advance);
    connect(stop, &QPushButton::clicked, this, [this, cancel] {
        end();
        cancel();
    });
}

void WorkBar::begin(const QString& doing, const Percent& percent)
{
    m_doing->setText(doing);
    m_progress->setAccessibleName(doing);
    m_percent = percent;
    m_clock.start(std::chrono::milliseconds(250));
}

void WorkBar::end()
{
    m_clock.stop();
    m_progress->setRange(0, 1); // stops its animation timer
    hide();
}

void WorkBar::advance()
{
    const int percent = m_percent ? m_percent() : -1;
    m_progress->setRange(0, percent < 0 ? 0 : 100);
    m_progress->setValue(std::max(percent, 0));
    show();
}

} // namespace snowdesk::ui
