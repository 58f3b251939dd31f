#pragma once

#include "core/streaming/Monitor.h"

namespace snowdesk::ui {

// Runs a Monitor on a thread of its own, and hands its snapshots to this one.
class ChannelFeed : public QObject {
    Q_OBJECT

public:
    ~ChannelFeed() override;

    void start(const std::shared_ptr<Connection>& connection, const Profile& profile,
               const streaming::Monitor::Settings& settings);
    // Returns at once. The monitor saves its history in the background.
    void stop();

    // Null until the first one comes.
    const streaming::SharedSnapshot& snapshot() const { return m_snapshot; }

    // Calls a member of the monitor on its thread, if one is running.
    template <typename Member, typename... Arguments>
    void callMonitor(Member member, const Arguments&... arguments) const
    {
        if (m_monitor) {
            QMetaObject::invokeMethod(m_monitor,
                                      [=, monitor = m_monitor] { (monitor->*member)(arguments...); });
        }
    }

signals:
    void updated();

private:
    streaming::Monitor* m_monitor = nullptr;
    std::unique_ptr<QObject> m_inbox; // goes with its monitor, and takes undelivered snapshots along
    streaming::SharedSnapshot m_snapshot;
};

} // namespace snowdesk::ui
