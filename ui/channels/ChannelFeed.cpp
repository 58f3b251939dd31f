#include "ui/channels/ChannelFeed.h"

#include "core/base/Async.h"

#include <QThread>

namespace snowdesk::ui {

using streaming::Monitor;

ChannelFeed::~ChannelFeed()
{
    stop();
}

void ChannelFeed::start(const std::shared_ptr<Connection>& connection, const Profile& profile,
                        const Monitor::Settings& settings)
{
    stop();
    auto* worker = new QThread;
    m_monitor = new Monitor(connection, settings);
    m_monitor->moveToThread(worker);
    m_inbox = std::make_unique<QObject>();
    connect(worker, &QThread::finished, m_monitor, &QObject::deleteLater);
    connect(m_monitor, &Monitor::updated, m_inbox.get(), [this](const streaming::SharedSnapshot& snapshot) {
        m_snapshot = snapshot;
        emit updated();
    });
    worker->start();
    callMonitor(&Monitor::start, profile);
}

void ChannelFeed::stop()
{
    if (!m_monitor) {
        return;
    }
    QThread* worker = m_monitor->thread();
    m_inbox.reset();
    m_snapshot = nullptr;
    // Queued, so that a choice made a moment ago is still saved.
    QMetaObject::invokeMethod(std::exchange(m_monitor, nullptr), [worker] { worker->quit(); });
    // The application waits for this pool before it exits.
    worker->moveToThread(nullptr);
    jobPool().start([worker] {
        worker->wait();
        delete worker;
    });
}

} // namespace snowdesk::ui
