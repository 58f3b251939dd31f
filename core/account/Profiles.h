#pragma once

#include "core/account/Profile.h"

#include <QList>

namespace snowdesk {

// The connections in Snowflake's own configuration files, as its CLI would see them, then the ODBC data
// sources.
struct Profiles {
    QString folder;
    QList<Profile> all;
    QString defaultName;

    static Result<Profiles> read(const QString& folder);

    // An empty name asks for the default connection, or the only one.
    Result<Profile> find(const QString& name) const;

    // Appends a connection to the file that holds the others. Its secrets are left out.
    Status add(const Profile& profile) const;
};

// The folder that holds connections.toml and config.toml.
QString snowflakeHome();

} // namespace snowdesk
