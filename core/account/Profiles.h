#pragma once

#include "core/account/Profile.h"

#include <QList>

namespace snowdesk {

// The connections in Snowflake's own configuration files, as its CLI would see them.
struct Profiles {
    QString folder;
    QList<Profile> all;
    QString defaultName;

    static Result<Profiles> read(const QString& folder);

    // An empty name asks for the default connection, or the only one.
    Result<Profile> find(const QString& name) const;
};

// The folder that holds connections.toml and config.toml.
QString snowflakeHome();

} // namespace snowdesk
