#pragma once

#include "core/account/NamedDatabase.h"
#include "core/base/Diagnostic.h"

#include <QSqlQuery>
#include <QVariant>

#include <functional>
#include <memory>

namespace snowdesk {

// What becomes of a store's file when it is found damaged. Either way a new one takes its place.
struct IfDamaged {
    bool keep = true; // under another name, and the user is told
    QString loss;     // what the user should know of the loss
};

// A SQLite file under the user's data directory. It belongs to the thread that opened it.
class LocalStore {
public:
    // `migrations` holds one statement for each version of the layout. Append to it; never edit it.
    static Result<std::unique_ptr<LocalStore>> open(const QString& fileName, const QStringList& migrations,
                                                    const IfDamaged& ifDamaged = {});

    // `tell` hears, on whichever thread found it, of each file that is set aside.
    static void onSetAside(std::function<void(const Diagnostic&)> tell);

    // Binds `values` to the statement's question marks.
    Result<QSqlQuery> run(const QString& sql, const QVariantList& values = {});
    // Fails if the rows ended early, which QSqlQuery::next does not tell.
    Status checkRead(const QSqlQuery& rows);

    // Keeps everything that `work` writes, or none of it. It runs again if the file had to be replaced.
    Status transaction(const std::function<Status()>& work);

    // For damage to a value, which SQLite cannot see.
    Status replaceFile();

private:
    Status connect();
    Status migrate();
    Status mend();
    Status setAsideAndConnect();
    Result<QSqlQuery> runOnce(const QString& sql, const QVariantList& values = {});
    Status transactionOnce(const std::function<Status()>& work);
    Error errorFrom(const QSqlError& cause);

    NamedDatabase m_database{"QSQLITE"};
    QString m_fileName;
    QStringList m_migrations;
    IfDamaged m_ifDamaged;
    bool m_inTransaction = false;
    bool m_damaged = false;
};

} // namespace snowdesk
