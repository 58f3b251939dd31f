#pragma once

#include "core/account/Profile.h"

#include <functional>
#include <optional>

class QObject;

namespace snowdesk {

struct Secret {
    QString key;   // the profile key it fills
    QString title; // "Password"
};

// What the profile's way of signing in needs, whether or not it holds it. May read the profile's key file, to
// see whether it is encrypted.
std::optional<Secret> neededSecret(const Profile& profile);

// The profile keys that hold secrets.
const QStringList& secretKeys();

// The system keychain. Call these on the main thread; `done` runs there too, unless `owner` has died. A
// secret is filed under the host and user it is for, so editing a profile cannot send it elsewhere.
namespace keychain {

bool available();
// Gives an empty string when there is no such secret, or no keychain.
void find(const Profile& profile, const QString& key, QObject* owner,
          const std::function<void(const QString&)>& done);
void keep(const Profile& profile, const QString& key, QObject* owner,
          const std::function<void(const Status&)>& done);

} // namespace keychain
} // namespace snowdesk
