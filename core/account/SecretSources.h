#pragma once

#include "core/account/Profile.h"

// Variables and files that hold secrets.
namespace snowdesk {

// By its name, or by a value that no name of an object could have.
bool isSecretVariable(const QString& name, const QString& value);

// Those of them that sign in to Snowflake.
bool isSnowflakeSecretVariable(const QString& name, const QString& value);

// The file that a setting such as token_file_path names. People paste the secret itself there, so the error
// for a missing file does not repeat the value.
Result<QString> secretFileOf(const Profile& profile, const QString& key);

// Fails if a setting for a file holds what looks like a key or a token, which must not be saved.
Status checkNoSecretIsPasted(const Profile& profile);

} // namespace snowdesk
