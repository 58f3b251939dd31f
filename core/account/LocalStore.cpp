#include "core/account/LocalStore.h"

#include "core/base/Files.h"
#include "core/base/Lock.h"

#include <QDateTime>
#include <QDir>
#include <QScopeGuard>
#include <QSqlError>

#include <mutex>

namespace snowdesk {
namespace {

std::mutex setAsideMutex;
std::function<void(const Diagnostic&)> tellOfSetAside;

} // namespace

Result<std::unique_ptr<LocalStore>> LocalStore::open(const QString& fileName, const QStringList& migrations,
                                                     const IfDamaged& ifDamaged)
{
    // History holds the account's procedure bodies, so other users of this machine are kept out.
    QDir().mkpath(dataPath({}));
    QFile::setPermissions(dataPath({}), QFile::ReadOwner | QFile::WriteOwner | QFile::ExeOwner);

    auto store = std::make_unique<LocalStore>();
    store->m_fileName = fileName;
    store->m_migrations = migrations;
    store->m_ifDamaged = ifDamaged;
    store->m_database->setDatabaseName(dataPath(fileName));
    // SQLite does not wait for a rival that is switching a new file to WAL, but fails at once.
    const HeldLock lock = waitForLock(fileName);
    const Status connected = store->connect();
    TRY(store->m_damaged ? store->setAsideAndConnect() : connected);
    return store;
}

void LocalStore::onSetAside(std::function<void(const Diagnostic&)> tell)
{
    const std::scoped_lock lock(setAsideMutex);
    tellOfSetAside = std::move(tell);
}

Status LocalStore::connect()
{
    m_database->close();
    m_damaged = false;
    if (!m_database->open()) {
        return fail(errorFrom(m_database->lastError()));
    }
    TRY(runOnce("PRAGMA journal_mode = WAL"));
    TRY(runOnce("PRAGMA synchronous = NORMAL"));
    return migrate();
}

// Someone else may have replaced the file already, and the new one must not be set aside too.
Status LocalStore::mend()
{
    const HeldLock lock = waitForLock(m_fileName);
    const auto check = [this]() -> Status {
        TRY(connect());
        TRY_LET(report, runOnce("PRAGMA integrity_check(1)"));
        m_damaged = !report.next() || report.value(0) != "ok";
        return {};
    };
    const Status checked = check();
    return m_damaged ? setAsideAndConnect() : checked;
}

Status LocalStore::replaceFile()
{
    const HeldLock lock = waitForLock(m_fileName);
    return setAsideAndConnect();
}

Status LocalStore::setAsideAndConnect()
{
    m_database->close();
    const QString path = dataPath(m_fileName);
    const QString aside = path + QDateTime::currentDateTime().toString("'.damaged-'yyyyMMdd-HHmmss-zzz");
    for (const char* suffix : {"-wal", "-shm", ""}) {
        QFile file(path + suffix);
        if (file.exists() && !(m_ifDamaged.keep ? file.rename(aside + suffix) : file.remove())) {
            return fail("The file is damaged, and cannot be set aside: " + file.errorString() + '.',
                        "Move it away yourself.", {path + suffix});
        }
    }
    if (const std::scoped_lock lock(setAsideMutex); m_ifDamaged.keep && tellOfSetAside) {
        tellOfSetAside({"damaged-store",
                        Severity::Warning,
                        "The file was damaged, so Snowdesk began a new one. The old one is kept as " +
                            QFileInfo(aside).fileName() + '.',
                        m_ifDamaged.loss,
                        {path}});
    }
    return connect();
}

Result<QSqlQuery> LocalStore::run(const QString& sql, const QVariantList& values)
{
    if (auto result = runOnce(sql, values); result || !m_damaged || m_inTransaction) {
        return result;
    }
    TRY(mend());
    return runOnce(sql, values);
}

Result<QSqlQuery> LocalStore::runOnce(const QString& sql, const QVariantList& values)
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

Status LocalStore::checkRead(const QSqlQuery& rows)
{
    if (!rows.lastError().isValid()) {
        return {};
    }
    const Error error = errorFrom(rows.lastError());
    TRY(m_damaged && !m_inTransaction ? mend() : Status());
    return fail(error);
}

Status LocalStore::transaction(const std::function<Status()>& work)
{
    if (Status status = transactionOnce(work); status || !m_damaged) {
        return status;
    }
    TRY(mend());
    return transactionOnce(work);
}

Status LocalStore::transactionOnce(const std::function<Status()>& work)
{
    TRY(runOnce("BEGIN IMMEDIATE"));
    m_inTransaction = true;
    const auto leave = qScopeGuard([this] { m_inTransaction = false; });
    auto undo = qScopeGuard([this] { m_database->rollback(); });
    TRY(work());
    TRY(runOnce("COMMIT"));
    undo.dismiss();
    return {};
}

Status LocalStore::migrate()
{
    const auto readVersion = [this]() -> Result<qsizetype> {
        TRY_LET(stored, runOnce("PRAGMA user_version"));
        return stored.next() ? stored.value(0).toInt() : 0;
    };
    if (readVersion().value_or(-1) == m_migrations.size()) {
        return {};
    }
    return transactionOnce([&]() -> Status {
        TRY_LET(version, readVersion());
        if (version > m_migrations.size()) {
            return fail("A newer Snowdesk wrote this file.", "Upgrade Snowdesk.",
                        {m_database->databaseName()});
        }
        for (const QString& migration : m_migrations.mid(version)) {
            TRY(runOnce(migration));
        }
        TRY(runOnce("PRAGMA user_version = " + QString::number(m_migrations.size())));
        return {};
    });
}

Error LocalStore::errorFrom(const QSqlError& cause)
{
    constexpr int corrupt = 11;
    constexpr int notADatabase = 26;
    const int code = cause.nativeErrorCode().toInt() & 0xff; // without the extended part
    m_damaged = code == corrupt || code == notADatabase || cause.text().contains("unsupported file format");
    return {"Snowdesk cannot use its local data: " + cause.text().trimmed() + '.',
            m_damaged ? "Try again." : "Check that the disk has room and the folder is writable.",
            Place{m_database->databaseName()}};
}

} // namespace snowdesk
