#include "app/cli/SecretPrompt.h"

#include "core/account/ChannelsSignIn.h"
#include "core/platform/Platform.h"

#include <QEventLoop>

namespace snowdesk::cli {

Result<Profile> withSecret(Profile profile)
{
    QEventLoop waiting;
    completeFromKeychain(profile, &waiting, [&](const Profile& complete) {
        profile = complete;
        waiting.quit();
    });
    waiting.exec();
    // That for channels is not asked for: without it, they are read by SQL.
    const std::optional<Secret> needed = neededSecret(profile);
    if (!needed) {
        return profile;
    }
    QString& secret = profile.values[needed->key];
    if (secret.isEmpty()) {
        secret = platform::askSecretAtTerminal(needed->title + " for " + profile.name + ": ");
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
