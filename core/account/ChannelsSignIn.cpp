#include "core/account/ChannelsSignIn.h"

#include "core/account/ProfileSettings.h"
#include "core/base/Async.h"

#include <algorithm>

namespace snowdesk {
namespace {

const QStringList credentialKeys = {"authenticator", "token", "token_file_path", "private_key_file",
                                    "private_key_raw"};

bool hasChannelsCredential(const Profile& profile)
{
    return std::ranges::any_of(
        credentialKeys, [&](const QString& key) { return profile.values.contains(channelsPrefix + key); });
}

void findEach(const Profile& profile, const QStringList& keys, QObject* owner,
              const std::function<void(const Profile&)>& done)
{
    if (keys.isEmpty()) {
        return done(profile);
    }
    keychain::find(profile, keys.first(), owner, [=](const QString& found) {
        Profile fuller = profile;
        fuller.values.insert(keys.first(), found);
        findEach(fuller, keys.mid(1), owner, done);
    });
}

} // namespace

Profile channelsSignIn(const Profile& profile)
{
    Profile signIn = profile;
    const bool separate = hasChannelsCredential(profile);
    // Or a password could be sent as a token.
    for (const QString& key : separate ? credentialKeys + secretKeys() : QStringList()) {
        signIn.values.remove(key);
    }
    for (const QString& key : credentialKeys + QStringList{"private_key_file_pwd", "user", "role"}) {
        if (const QString value = profile.value(channelsPrefix + key); !value.isEmpty()) {
            signIn.values.insert(key, value);
        }
    }
    if (separate) {
        settleCredential(signIn.values);
    }
    if (separate && signIn.authenticator() == u"snowflake") {
        signIn.values.insert("authenticator", "programmatic_access_token");
    }
    return signIn;
}

Profile withChannelsSettings(Profile profile, const QMap<QString, QString>& settings)
{
    profile.values.removeIf([](const auto& setting) { return setting.key().startsWith(channelsPrefix); });
    profile.values.insert(settings);
    return profile;
}

std::optional<Secret> missingChannelsSecret(const Profile& profile)
{
    const Profile signIn = channelsSignIn(profile);
    const std::optional<Secret> needed = hasChannelsCredential(profile) ? neededSecret(signIn) : std::nullopt;
    if (!needed || !signIn.value(needed->key).isEmpty()) {
        return std::nullopt;
    }
    return Secret{channelsPrefix + needed->key, needed->title};
}

void completeFromKeychain(const Profile& profile, QObject* owner,
                          const std::function<void(const Profile&)>& done)
{
    const auto lackingKeys = [profile] {
        QStringList keys;
        for (const std::optional<Secret>& secret : {neededSecret(profile), missingChannelsSecret(profile)}) {
            if (secret && profile.value(secret->key).isEmpty()) {
                keys.append(secret->key);
            }
        }
        return keys;
    };
    runAsync(owner, lackingKeys, [=](const QStringList& keys) { findEach(profile, keys, owner, done); });
}

} // namespace snowdesk
