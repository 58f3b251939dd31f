#include "core/account/LocalStore.h"

#include "core/base/Files.h"

#include <QDir>
#include <QScopeGuard>
#include <QSqlError>

#include <mutex>

namespace snowdesk {

Result<std::unique_ptr<LocalStore>> LocalStore::open(const QString& fileName, const QStringList& migrations)
{
    // History holds the account's procedure bodies, so other users of this machine are kept out.
    QDir().mkpath(dataPath({}));
    QFile::setPermissions(dataPath({}), QFile::ReadOwner | QFile::WriteOwner | QFile::ExeOwner);

    // SQLite does not wait for a rival that is switching a new file to WAL, but fails at once.
    static std::mutex opening;
    const std::scoped_lock lock(opening);
    auto store = std::make_unique<LocalStore>();
    store->m_database->setDatabaseName(dataPath(fileName));
    if (!store->m_database->open()) {
        return fail(store->errorFrom(store->m_database->lastError()));
    }
    TRY(store->run("PRAGMA journal_mode = WAL"));
    TRY(store->run("PRAGMA synchronous = NORMAL"));
    TRY(store->migrate(migrations));
    return store;
}

Result<QSqlQuery> LocalStore::run(const QString& sql, const QVariantList& values)
{
    QSqlQuery query(*m_database);
    query.setForwardOnly(true);
    const bool prepared = query.prepare(sql);
    for (const QVariant& value : values) {
        query.addBindValue(value);
    }
    if (!prepared || !query.exec()) {
        return fail(errorFrom(query.lastError()));
    }
    return query;
}

Status LocalStore::transaction(const std::function<Status()>& work)
{
    TRY(run("BEGIN IMMEDIATE"));
    auto undo = qScopeGuard([this] { m_database->rollback(); });
    TRY(work());
    TRY(run("COMMIT"));
    undo.dismiss();
    return {};
}

Status LocalStore::migrate(const QStringList& migrations)
{
    const auto readVersion = [this]() -> Result<qsizetype> {
        TRY_LET(stored, run("PRAGMA user_version"));
        return stored.next() ? stored.value(0).toInt() : 0;
    };
    if (readVersion().value_or(-1) == migrations.size()) {
        return {};
    }
    return transaction([&]() -> Status {
        TRY_LET(version, readVersion());
        if (version > migrations.size()) {
            return fail("A newer Snowdesk wrote this file.", "Upgrade Snowdesk.",
                        {m_database->databaseName()});
        }
        for (const QString& migration : migrations.sliced(version)) {
            TRY(run(migration));
        }
        TRY(run("PRAGMA user_version = " + QString::number(migrations.size())));
        return {};
    });
}

Error LocalStore::errorFrom(const QSqlError& cause)
{
    return {"Snowdesk cannot use its local data: " + cause.text().trimmed() + '.',
            "Check that the disk has room and the folder is writable.", Place{m_database->databaseName()}};
}

} // namespace snowdesk
