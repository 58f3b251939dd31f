#include "core/account/StatementLog.h"

namespace snowdesk {

void StatementLog::add(LoggedStatement statement)
{
    statement.sql.squeeze();
    const std::scoped_lock lock(m_mutex);
    m_characters += statement.sql.size();
    statement.number = ++m_total;
    m_entries.append(std::move(statement));
    while (m_entries.size() > mostStatements || (m_characters > mostCharacters && m_entries.size() > 1)) {
        m_characters -= m_entries.takeFirst().sql.size();
    }
}

qint64 StatementLog::total() const
{
    const std::scoped_lock lock(m_mutex);
    return m_total;
}

QList<LoggedStatement> StatementLog::entries() const
{
    const std::scoped_lock lock(m_mutex);
    return {m_entries.rbegin(), m_entries.rend()};
}

} // namespace snowdesk
