#pragma once

#include <QEventLoop>

#include <functional>
#include <stop_token>

namespace snowdesk::streaming {

// For a worker thread or the command line: an event loop that also ends when any thread asks it to stop.
class StoppableLoop : public QEventLoop {
public:
    explicit StoppableLoop(const std::stop_token& stop)
        : m_onStop(stop, [this] { QMetaObject::invokeMethod(this, "quit", Qt::QueuedConnection); })
    {
    }

private:
    std::stop_callback<std::function<void()>> m_onStop;
};

} // namespace snowdesk::streaming
