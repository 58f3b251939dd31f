#pragma once

#include "ui/shell/MainWindow.h"

#include <QElapsedTimer>
#include <QTimer>

namespace snowdesk::bench {

// Works the real window, and times how long its thread goes without returning to the event loop.
class Driver {
public:
    Driver();

    ui::MainWindow window{{}};

    template <typename Widget = QWidget>
    Widget* find(const QString& name)
    {
        waitUntil([&] { return window.findChild<Widget*>(name) != nullptr; });
        return window.findChild<Widget*>(name);
    }

    void click(const QString& name);
    // One key at a time, returning to the event loop between them.
    void type(const QString& name, const QString& text);
    void waitUntil(const std::function<bool()>& holds);
    void waitForRows(const QString& view);

    // Does `act`, waits for the work that it starts, and prints a line of JSON.
    void measure(const char* action, const std::function<void()>& act);

private:
    void beat();

    QTimer m_heartbeat;
    QElapsedTimer m_sinceBeat;
    qint64 m_longestBlock = 0;
};

void timeActions(const QString& project);
void timeEdits(const QString& project);
void timeSweep();
void timeFault(const QString& project);

} // namespace snowdesk::bench
