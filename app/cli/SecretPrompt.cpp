#include "app/cli/SecretPrompt.h"

#include "core/account/ChannelsSignIn.h"

#include <QEventLoop>

#include <unistd.h>

namespace snowdesk::cli {
namespace {

QString fromKeychain(const Profile& profile, const Secret& wanted)
{
    QString secret;
    QEventLoop waiting;
    keychain::find(profile, wanted.key, &waiting, [&](const QString& found) {
        secret = found;
        waiting.quit();
    });
    waiting.exec();
    return secret;
}

} // namespace

Result<Profile> withSecret(Profile profile)
{
    // Not asked for: without it, channels are read by SQL.
    if (const std::optional<Secret> forChannels = missingChannelsSecret(profile)) {
        profile.values.insert(forChannels->key, fromKeychain(profile, *forChannels));
    }
    const std::optional<Secret> needed = neededSecret(profile);
    if (!needed || !profile.value(needed->key).isEmpty()) {
        return profile;
    }
    QString& secret = profile.values[needed->key];
    secret = fromKeychain(profile, *needed);
    if (secret.isEmpty() && isatty(STDIN_FILENO) != 0) {
        secret = QString::fromLocal8Bit(getpass(qPrintable(needed->title + " for " + profile.name + ": ")));
    }
    if (secret.isEmpty()) {
        return fail(QString("The connection %1 needs a %2.").arg(profile.name, needed->title.toLower()),
                    QString("Set SNOWFLAKE_CONNECTIONS_%1_%2, or run this in a terminal.")
                        .arg(profile.name.toUpper(), needed->key.toUpper()),
                    profile.place);
    }
    return profile;
}

} // namespace snowdesk::cli
