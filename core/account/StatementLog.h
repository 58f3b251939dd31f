#pragma once

#include <QDateTime>
#include <QList>

#include <mutex>

namespace snowdesk {

struct LoggedStatement {
    qint64 number = 0;
    QDateTime sentAt;
    QString sql;
    qint64 milliseconds = 0;
    QString error; // empty when it succeeded
    QString trace;
};

// The latest statements that a connection sent. It lives in memory only, and any thread may use it.
class StatementLog {
public:
    static constexpr qsizetype mostStatements = 20'000;
    static constexpr qsizetype mostCharacters = 3'000'000;

    void add(LoggedStatement statement);
    qint64 total() const;
    // Newest first.
    QList<LoggedStatement> entries() const;

private:
    mutable std::mutex m_mutex;
    QList<LoggedStatement> m_entries;
    qint64 m_total = 0;
    qsizetype m_characters = 0;
};

} // namespace snowdesk
