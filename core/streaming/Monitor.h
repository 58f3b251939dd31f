#pragma once

#include "core/streaming/ChannelStore.h"
#include "core/streaming/Fleet.h"
#include "core/streaming/Schedule.h"
#include "core/streaming/StatusClient.h"

namespace snowdesk::streaming {

using SharedSnapshot = std::shared_ptr<const Snapshot>;

// Watches an account's channels: discovers them, polls each parent on a schedule of its own, and keeps their
// history. It only reads. It works on its thread's event loop, and does file work there.
class Monitor : public QObject {
    Q_OBJECT

public:
    struct Settings {
        Time interval = 2 * oneSecond;
        Time discoveryInterval = 15 * oneSecond;
        Time timeLimit = 10 * oneSecond; // of one call
        Time defaultRhythm = 0;
    };

    Monitor(std::shared_ptr<Connection> connection, Settings settings);
    ~Monitor() override;

    void start();
    void setInterval(Time interval);
    void setPaused(bool paused);
    // Discovers now, and stops backing off.
    void refresh();

    // Snapshots carry this channel's whole record.
    void focus(const Parent& parent, const QString& name);
    // Sets one field of the choices with these keys, and saves them.
    void choose(const QStringList& keys, Time Choice::* field, Time value);

    // Whether every parent has been polled this often, or is waiting out a long refusal.
    bool hasPolled(int times) const;

signals:
    void updated(const snowdesk::streaming::SharedSnapshot& snapshot);

protected:
    void timerEvent(QTimerEvent* event) override;

private:
    struct Poll {
        Parent parent;
        Schedule schedule;
    };

    Status restore();
    Status reloadChoices();
    void advance();
    void startDiscovery();
    void addDiscovery(const Result<Discovery>& discovery);
    void pollStatuses(const Parent& parent);
    void pollOffsets(const Parent& parent);
    void endPoll(const Parent& parent, const Status& outcome, Time retryAfter = 0);
    void noteSqlFailure(const Error& error);
    void publish();
    void saveSome();
    Status syncStore(const QStringList& forgotten, Time now);
    void noteSaved(const Status& saved);

    std::shared_ptr<Connection> m_connection;
    Settings m_settings;
    Fleet m_fleet;
    std::optional<StatusClient> m_client; // with a key pair
    std::optional<ChannelStore> m_store;
    std::optional<Error> m_storeProblem;
    std::stop_source m_stop;

    Schedule m_discovery;
    Time m_discoveryTook = 0;
    std::optional<bool> m_discoveredAll; // nothing before the first discovery
    std::optional<Error> m_discoveryProblem;
    QMap<QString, Poll> m_polls;
    int m_statementsRunning = 0;
    std::optional<Error> m_signInLost;

    std::optional<Time> m_pausedAt;
    Time m_publishedAt = 0;
    bool m_hasNews = false;
    Time m_savedAt = currentTime();
    qsizetype m_nextToSave = 0;
    std::pair<Parent, QString> m_focus;
};

} // namespace snowdesk::streaming
