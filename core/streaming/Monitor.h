#pragma once

#include "core/streaming/ChannelStore.h"
#include "core/streaming/Fleet.h"
#include "core/streaming/Schedule.h"
#include "core/streaming/StatusClient.h"

namespace snowdesk::streaming {

using SharedSnapshot = std::shared_ptr<const Snapshot>;

// Watches an account's channels: lists them by SQL, polls each pipe's statuses on a schedule of its own, and
// keeps their history. Where there are no statuses, the listing's offsets serve. It only reads. It works on
// its thread's event loop, and does file work there.
class Monitor : public QObject {
    Q_OBJECT

public:
    struct Settings {
        Time interval = 2 * oneSecond;
        Time listingInterval = usualListingInterval;
        Time timeLimit = 10 * oneSecond; // of one call
        Time defaultRhythm = 0;
        bool brief = false; // it ends after a few readings, so offsets by SQL are read at `interval` too
    };

    Monitor(std::shared_ptr<Connection> connection, Settings settings);
    ~Monitor() override;

    // Statuses are read with the token or key of `profile`, which can change while the session lasts.
    void start(const Profile& profile);
    void useProfile(const Profile& profile);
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
        Schedule schedule; // of its status calls
        Time answeredAt = 0;
        bool refused = false;
        int listings = 0; // that have served as its readings
    };

    Status restore();
    Status reloadChoices();
    void advance();
    void startDiscovery();
    void addDiscovery(const Discovery& discovery);
    void addFailedDiscovery(const Error& error);
    void pollStatuses(const Parent& parent);
    void addReading(Poll& poll, const QStringList& names, const StatusClient::Reading& reading);
    void takeOffsets(Poll& poll);
    bool asksForStatuses(const Poll& poll) const { return m_client && !poll.parent.classic; }
    bool readsBySql(const Poll& poll) const { return !asksForStatuses(poll) || poll.refused; }
    Time discoveryWait() const;
    void publish();
    void saveSome();
    Status syncStore(const QStringList& forgotten, Time now);
    void noteSaved(const Status& saved);

    std::shared_ptr<Connection> m_connection;
    Settings m_settings;
    Fleet m_fleet;
    std::optional<StatusClient> m_client; // with a token or a key pair
    std::optional<ChannelStore> m_store;
    std::optional<Error> m_storeProblem;
    std::stop_source m_stop;

    Schedule m_discovery;
    Time m_discoveryTook = 0;
    std::optional<Discovery> m_discovered; // the latest
    Time m_listedAt = 0;                   // when that began
    std::optional<Time> m_pipesListedAt;   // nothing when they are to be listed again
    std::optional<Error> m_discoveryProblem;
    QMap<QString, Poll> m_polls;
    std::optional<Error> m_signInLost;

    std::optional<Time> m_pausedAt;
    Time m_publishedAt = 0;
    bool m_hasNews = false;
    Time m_savedAt = currentTime();
    qsizetype m_nextToSave = 0;
    std::pair<Parent, QString> m_focus;
};

} // namespace snowdesk::streaming
