#pragma once

#include "core/account/Profile.h"

#include <QList>

namespace snowdesk {

// The connections in Snowflake's own configuration files, as its CLI would see them, then the ODBC data
// sources, then those that variables alone define.
struct Profiles {
    QString folder;
    QList<Profile> all;
    QString defaultName;
    QList<Profile> ignored; // those of config.toml, when connections.toml exists

    static Result<Profiles> read(const QString& folder);

    // An empty name asks for the default connection, or the only one.
    Result<Profile> find(const QString& name) const;

    // Appends a connection to the file that holds the others. Its secrets are left out.
    Status add(const Profile& profile) const;
};

// Writes the profile's settings for channels into its section, in place of those there. Its secrets are
// left out, and no other line changes.
Status saveChannelsSettings(const Profile& profile);

// The folder that holds connections.toml and config.toml.
QString snowflakeHome();

} // namespace snowdesk
