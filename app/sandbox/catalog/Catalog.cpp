#include "app/sandbox/catalog/Catalog.h"

#include <QDateTime>

namespace snowdesk::sandbox {
namespace {

// No name holds a NUL, so keys sort as paths do and a parent's key starts those of its children.
QString keyOf(Kind kind, const Path& path)
{
    QString key(QChar('A' + int(kind)));
    for (const QString& part : path) {
        key.append(part).append(QChar());
    }
    return key;
}

} // namespace

qint64 now()
{
    return QDateTime::currentMSecsSinceEpoch();
}

Status Catalog::open(const QString& journalPath)
{
    TRY_LET(changes, m_journal.open(journalPath));
    for (Change& change : changes) {
        apply(std::move(change));
    }
    m_uncommitted.clear();
    return {};
}

Status Catalog::commit()
{
    return m_uncommitted.isEmpty() ? Status() : m_journal.append(std::exchange(m_uncommitted, {}));
}

const Object* Catalog::find(Kind kind, const Path& path) const
{
    const auto found = m_objects.find(keyOf(kind, path));
    return found == m_objects.end() ? nullptr : &found->second;
}

QList<const Object*> Catalog::under(Kind kind, const Path& parent) const
{
    const QString prefix = keyOf(kind, parent);
    QList<const Object*> objects;
    for (auto next = m_objects.lower_bound(prefix); next != m_objects.end() && next->first.startsWith(prefix);
         ++next) {
        objects.append(&next->second);
    }
    return objects;
}

void Catalog::put(Object object)
{
    if (object.created == 0) {
        object.created = now();
    }
    apply({std::move(object)});
}

void Catalog::update(const Object& object, const Properties& changed)
{
    Object updated = object;
    updated.properties.insert(changed);
    put(std::move(updated));
}

void Catalog::drop(Kind kind, const Path& path)
{
    for (const Object* object : under(kind, path)) {
        apply({{kind, object->path}, true});
    }
}

void Catalog::apply(Change change)
{
    if (m_journal.isOpen()) {
        m_uncommitted.append(change);
    }
    const QString key = keyOf(change.object.kind, change.object.path);
    if (change.dropped) {
        m_objects.erase(key);
    } else {
        m_objects.insert_or_assign(key, std::move(change.object));
    }
}

} // namespace snowdesk::sandbox
