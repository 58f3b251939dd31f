#include "core/account/NamedDatabase.h"

#include <mutex>

namespace snowdesk {

NamedDatabase::NamedDatabase(const QString& driver)
{
    // Qt 6.4 fills its table of drivers on first use, without a lock (QTBUG-112961).
    static std::mutex mutex;
    static quint64 created = 0;
    const std::scoped_lock lock(mutex);
    m_database = QSqlDatabase::addDatabase(driver, "snowdesk-" + QString::number(++created));
}

NamedDatabase::~NamedDatabase()
{
    const QString name = m_database.connectionName();
    m_database = {};
    QSqlDatabase::removeDatabase(name);
}

} // namespace snowdesk
