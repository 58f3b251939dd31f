#pragma once

#include <QSqlDatabase>

namespace snowdesk {

// Owns one of Qt SQL's named connections, which otherwise live until the program ends.
class NamedDatabase {
public:
    explicit NamedDatabase(const QString& driver);
    ~NamedDatabase();
    Q_DISABLE_COPY_MOVE(NamedDatabase)

    QSqlDatabase& operator*() { return m_database; }
    QSqlDatabase* operator->() { return &m_database; }

private:
    QSqlDatabase m_database;
};

} // namespace snowdesk
