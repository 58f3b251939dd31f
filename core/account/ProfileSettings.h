#pragma once

#include "core/account/Profile.h"

namespace snowdesk {

// A profile as it was written, made ready for use: each key under its one name, the environment's overrides
// applied, a private key as PEM, and blank settings left out.
Profile resolved(const Profile& written);

// The part of that which concerns a key or a token. May read the key's file.
void settleCredential(QMap<QString, QString>& settings);

// In lower case, each NAME for which SNOWFLAKE_CONNECTIONS_NAME_ACCOUNT is set.
QStringList connectionsInVariables();

// With a leading ~/ as the home folder.
QString expandedPath(const QString& path);

} // namespace snowdesk
