#include "core/account/StatementLog.h"

namespace snowdesk {

void StatementLog::add(LoggedStatement statement)
{
    const std::scoped_lock lock(m_mutex);
    statement.number = ++m_total;
    m_entries.append(std::move(statement));
    if (m_entries.size() > capacity) {
        m_entries.removeFirst();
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
