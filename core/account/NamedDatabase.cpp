#include "core/account/NamedDatabase.h"

#include <atomic>

namespace snowdesk {

NamedDatabase::NamedDatabase(const QString& driver)
{
    static std::atomic<quint64> created = 0;
    m_database = QSqlDatabase::addDatabase(driver, "snowdesk-" + QString::number(++created));
}

NamedDatabase::~NamedDatabase()
{
    const QString name = m_database.connectionName();
    m_database = {};
    QSqlDatabase::removeDatabase(name);
}

} // namespace snowdesk
