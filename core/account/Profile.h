#pragma once

#include "core/base/Result.h"

#include <QMap>
#include <QUrl>

namespace snowdesk {

// One named connection, with the keys of Snowflake's connections.toml. It may hold secrets: never log,
// store or show its values wholesale.
struct Profile {
    QString name;
    QMap<QString, QString> values; // by lower-case key
    Place place;

    QString value(const QString& key) const { return values.value(key); }
    // For Snowdesk's own keys, read_only and production. Anything but a plain no counts as yes.
    bool flag(const QString& key) const;

    // No file or data source defines it.
    bool fromVariables() const { return place.file.isEmpty(); }

    // In lower case: "snowflake" (a password), "snowflake_jwt", "externalbrowser" and so on.
    QString authenticator() const;

    // Whether a sign-in can open a browser or ask for a second factor.
    bool promptsAtSignIn() const;

    // The account's address. Plain HTTP is refused for anything but this machine.
    Result<QUrl> url() const;
};

bool isLoopback(const QString& host);

} // namespace snowdesk
