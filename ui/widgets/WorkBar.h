#pragma once

#include <QTimer>
#include <QWidget>

#include <functional>

class QLabel;
class QProgressBar;

namespace snowdesk::ui {

// One line that shows long work going on, with a button named NAME + "Cancel". It stays hidden for work that
// ends at once.
class WorkBar : public QWidget {
public:
    // Negative while it is not known.
    using Percent = std::function<int()>;

    WorkBar(const QString& name, const std::function<void()>& cancel);

    void begin(const QString& doing, const Percent& percent = {});
    void end();

private:
    void advance();

    QLabel* m_doing;
    QProgressBar* m_progress;
    Percent m_percent;
    QTimer m_clock;
};

} // namespace snowdesk::ui
