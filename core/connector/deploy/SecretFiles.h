#pragma once

#include "core/connector/deploy/AppFiles.h"

namespace snowdesk {

// Such as .env or rsa_key.p8, but not .env.example.
bool isNamedLikeASecret(const QString& path);

// The line on which the file seems to hold a key, a token or a sign-in. 0 is the file as a whole.
std::optional<int> secretLineIn(const AppFile& file);

} // namespace snowdesk
