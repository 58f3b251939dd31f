#pragma once

#include "core/account/Secrets.h"

// The streaming API takes only a key pair or a token. A connection that signs in some other way names one
// with the usual keys behind a prefix, as in channels_token_file_path.
namespace snowdesk {

inline const QString channelsPrefix = QStringLiteral("channels_");

// The profile as the streaming API is to see it. May read its key file.
Profile channelsSignIn(const Profile& profile);

// With `settings`, whose keys have the prefix, in place of all that it had for channels.
Profile withChannelsSettings(Profile profile, const QMap<QString, QString>& settings);

// The secret that the settings for channels need and lack. May read their key file.
std::optional<Secret> missingChannelsSecret(const Profile& profile);

// Gives the profile with each secret that it lacks, its own and that for channels, as the keychain has it:
// empty where it has none. As with keychain::find, `done` runs later.
void completeFromKeychain(const Profile& profile, QObject* owner,
                          const std::function<void(const Profile&)>& done);

} // namespace snowdesk
