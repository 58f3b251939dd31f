#pragma once

#include "core/streaming/Snapshot.h"
#include "ui/document/AccountLink.h"

namespace snowdesk::ui {

// What the monitor makes of the channels, for the sidebar and the overview.
struct ChannelOutlook {
    // Only with All does the lack of an alert mean that nothing is wrong.
    enum class Sight { NotWatched, NotYetRead, Paused, Unreadable, OffsetsOnly, CutOff, All };

    Sight sight = Sight::NotWatched;
    qsizetype channels = 0;
    qsizetype alerts = 0;
    bool failing = false; // some alert is more than a warning

    bool operator==(const ChannelOutlook&) const = default;
};

// Whether the account's channels are watched, and with which token or key. Watching costs statements, so no
// page sends any for channels until the user has asked for it. That is remembered for each connection.
class ChannelWatch : public QObject {
    Q_OBJECT

public:
    explicit ChannelWatch(const AccountLink& account);

    // False while not connected.
    bool wanted() const { return m_wanted; }
    void setWanted(bool wanted);

    // Null unless connected and watching.
    std::shared_ptr<Connection> connection() const;
    // The connection's profile, with its present settings and secret for channels. Empty unless connected.
    const Profile& profile() const { return m_profile; }
    // Replaces its settings for channels, without signing in again.
    void useSettings(const QMap<QString, QString>& settings);

    // Between two listings of the channels by SQL.
    static std::chrono::milliseconds listingInterval();

    const ChannelOutlook& outlook() const { return m_outlook; }
    void setOutlook(ChannelOutlook outlook);
    // As the monitor last read them, worst first.
    const QList<streaming::ChannelState>& states() const { return m_states; }
    void setStates(const QList<streaming::ChannelState>& states) { m_states = states; }

signals:
    void changed(); // wanted() or connection()
    void profileChanged();
    void refreshRequested();
    void outlookChanged();

private:
    void followAccount();
    void takeProfile(const Profile& found);
    QString settingName() const;

    const AccountLink& m_account;
    const Connection* m_signedIn = nullptr;
    bool m_wanted = false;
    bool m_cutOff = false;             // watching ended with the session, not by choice
    std::unique_ptr<QObject> m_lookUp; // takes a late answer of the keychain along when it goes
    bool m_profileReady = false;
    Profile m_profile;
    QHash<QString, QMap<QString, QString>> m_entered; // by settingName(), for when there is no keychain
    bool m_catalogRead = false;
    ChannelOutlook m_outlook;
    QList<streaming::ChannelState> m_states;
};

} // namespace snowdesk::ui
