#include "ui/document/ChannelWatch.h"

#include "core/account/ChannelsSignIn.h"
#include "core/base/Files.h"
#include "core/streaming/Discovery.h"

#include <QSettings>

namespace snowdesk::ui {

ChannelWatch::ChannelWatch(const AccountLink& account) : m_account(account)
{
    connect(&account, &AccountLink::stateChanged, this, &ChannelWatch::followAccount);
    // The first reading of the catalog comes with the sign-in, when the channels have only just been listed.
    connect(&account, &AccountLink::refreshed, this, [this] {
        if (std::exchange(m_catalogRead, true)) {
            emit refreshRequested();
        }
    });
}

void ChannelWatch::setWanted(bool wanted)
{
    if (m_account.connection()) {
        m_wanted = wanted;
        wanted ? QSettings().setValue(settingName(), true) : QSettings().remove(settingName());
        emit changed();
    }
}

std::shared_ptr<Connection> ChannelWatch::connection() const
{
    return m_wanted && m_profileReady ? m_account.connection() : nullptr;
}

void ChannelWatch::useSettings(const QMap<QString, QString>& settings)
{
    m_entered.insert(settingName(), settings);
    m_profile = withChannelsSettings(m_profile, settings);
    emit profileChanged();
}

std::chrono::milliseconds ChannelWatch::listingInterval()
{
    const QVariant chosen = QSettings().value("channels/listingIntervalMs");
    return std::chrono::milliseconds(chosen.toLongLong() > 0 ? chosen.toLongLong()
                                                             : streaming::usualListingInterval);
}

void ChannelWatch::setOutlook(ChannelOutlook outlook)
{
    if (m_cutOff) {
        outlook.sight = ChannelOutlook::Sight::Unreadable;
    }
    if (std::exchange(m_outlook, outlook) != outlook) {
        emit outlookChanged();
    }
}

void ChannelWatch::followAccount()
{
    const Connection* connection = m_account.connection().get();
    const bool cutOff = (m_wanted || m_cutOff) && m_account.state() == AccountLink::State::Failed;
    if (m_signedIn == connection && m_cutOff == cutOff) {
        return;
    }
    m_signedIn = connection;
    m_cutOff = cutOff;
    m_wanted = connection && QSettings().value(settingName()).toBool();
    m_profile = connection ? connection->profile() : Profile();
    m_profileReady = false;
    m_catalogRead = false;
    setOutlook({m_wanted ? ChannelOutlook::Sight::NotYetRead : ChannelOutlook::Sight::NotWatched});
    m_lookUp = std::make_unique<QObject>();
    if (connection) {
        completeFromKeychain(m_profile, m_lookUp.get(), [this](const Profile& found) { takeProfile(found); });
    }
    emit changed();
}

void ChannelWatch::takeProfile(const Profile& found)
{
    m_profile = found;
    for (auto [key, value] : m_profile.values.asKeyValueRange()) {
        if (value.isEmpty()) {
            value = m_entered.value(settingName()).value(key);
        }
    }
    m_profileReady = true;
    emit changed();
}

// A name alone could come to mean another account.
QString ChannelWatch::settingName() const
{
    const Profile& profile = *m_account.profile();
    const QStringList identity = {profile.name, profile.value("account"), profile.value("host")};
    return "watchedChannels/" + sha256Hex(identity.join('\n').toUtf8()).first(16);
}

} // namespace snowdesk::ui
