#pragma once

#include "core/account/Connection.h"
#include "core/account/Profiles.h"
#include "tests/support/Sandbox.h"

namespace snowdesk::test {

// Snowflake's driver sends a request again by itself, for seconds on end, before it reports a lost reply.
inline const QMap<QString, QString> fewRetries = {{"odbc.retry_max_attempts", "2"}};

// The sandbox's profile with some keys changed. An empty value removes its key.
inline Profile profileOf(const Sandbox& sandbox, const QMap<QString, QString>& changes = {})
{
    Profile profile = Profiles::read(sandbox.dir()).value().find("sandbox").value();
    profile.values.insert(changes);
    profile.values.removeIf([](const auto& setting) { return setting.value().isEmpty(); });
    return profile;
}

inline std::shared_ptr<Connection> signIn(const Sandbox& sandbox, const QMap<QString, QString>& changes = {})
{
    const auto connection = Connection::open(profileOf(sandbox, changes));
    if (!connection) {
        qFatal("%s", qPrintable(connection.error().text()));
    }
    return *connection;
}

} // namespace snowdesk::test
