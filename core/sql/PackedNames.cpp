#include "core/sql/PackedNames.h"

#include <QSet>

#include <mutex>

namespace snowdesk::sql {
namespace {

class SharedLists {
public:
    QByteArray share(const QByteArray& bytes)
    {
        const std::scoped_lock lock(m_mutex);
        if (const auto known = m_lists.constFind(bytes); known != m_lists.cend()) {
            return *known;
        }
        if (m_lists.size() >= m_nextSweep) {
            m_lists.removeIf([](const QByteArray& list) { return list.isDetached(); });
            m_nextSweep = 2 * m_lists.size() + 1000;
        }
        return *m_lists.insert(QByteArray(bytes.constData(), bytes.size())); // without its spare capacity
    }

private:
    std::mutex m_mutex;
    QSet<QByteArray> m_lists;
    qsizetype m_nextSweep = 0;
};

} // namespace

PackedNames::PackedNames(const QStringList& names) : PackedNames(fromBytes(names.join(QChar::Null).toUtf8()))
{
}

PackedNames PackedNames::fromBytes(const QByteArray& bytes)
{
    static SharedLists lists;
    PackedNames packed;
    if (!bytes.isEmpty()) {
        packed.m_bytes = lists.share(bytes);
    }
    return packed;
}

QStringList PackedNames::list() const
{
    return QString::fromUtf8(QByteArrayView(m_bytes)).split(QChar::Null, Qt::SkipEmptyParts);
}

} // namespace snowdesk::sql
