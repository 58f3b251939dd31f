#pragma once

#include "core/account/Connection.h"
#include "core/streaming/Record.h"

namespace snowdesk {
class LocalStore;
}

namespace snowdesk::streaming {

// Keeps one account's channel history and the user's choices between runs. It belongs to the thread that
// opened it.
class ChannelStore {
public:
    // Also deletes the history of any account that has not been watched for 35 days.
    static Result<ChannelStore> open(const QString& account, Time now);

    // Roles see different channels, so each has a history of its own.
    static QString accountKey(const Connection& connection);

    // One that cannot be read is left out.
    Result<QList<Record>> records();
    Status save(const QList<const Record*>& records, Time now);
    Status forget(const QStringList& keys);

    Result<Choices> choices();
    Status saveChoices(const Choices& changed);

private:
    std::shared_ptr<LocalStore> m_store;
    QString m_account;
};

} // namespace snowdesk::streaming
