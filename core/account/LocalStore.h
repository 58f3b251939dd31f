#pragma once

#include "core/account/NamedDatabase.h"
#include "core/base/Result.h"

#include <QSqlQuery>
#include <QVariant>

#include <functional>
#include <memory>

namespace snowdesk {

// A SQLite file under the user's data directory. It belongs to the thread that opened it.
class LocalStore {
public:
    // `migrations` holds one statement for each version of the layout. Append to it; never edit it.
    static Result<std::unique_ptr<LocalStore>> open(const QString& fileName, const QStringList& migrations);

    // Binds `values` to the statement's question marks.
    Result<QSqlQuery> run(const QString& sql, const QVariantList& values = {});

    // Keeps everything that `work` writes, or none of it.
    Status transaction(const std::function<Status()>& work);

private:
    Status migrate(const QStringList& migrations);
    Error errorFrom(const QSqlError& cause);

    NamedDatabase m_database{"QSQLITE"};
};

} // namespace snowdesk
