#pragma once

#include "core/account/Profile.h"

namespace snowdesk::streaming {

// What a connection shows the streaming API in exchange for a scoped token.
struct Credential {
    QByteArray bearer;
    QByteArray tokenType;
    QByteArray grant; // the form fields that say which exchange it is for
    QString role;     // empty for the user's default

    // Reads the key or the token's file afresh, so that a rotated one is picked up.
    static Result<Credential> of(const Profile& connection);

    QByteArray exchangeForm(const QUrl& ingestHost) const;
};

// Whether the connection names a key pair or a token, which may yet prove unusable.
bool hasCredential(const Profile& connection);

// Why one that names neither shows less, and what to do.
Error noCredential();

} // namespace snowdesk::streaming
