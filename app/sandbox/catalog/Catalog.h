#pragma once

#include "app/sandbox/catalog/Journal.h"

#include <map>

namespace snowdesk::sandbox {

// Every object of the account. A pointer into it lasts until that object is dropped.
class Catalog {
public:
    // Replays the journal over what is here already, and records changes from then on.
    Status open(const QString& journalPath);
    Status commit();

    const Object* find(Kind kind, const Path& path) const;
    // In name order.
    QList<const Object*> under(Kind kind, const Path& parent) const;

    void put(Object object);
    void update(const Object& object, const Properties& changed);
    // Drops the objects of that kind at and under `path`.
    void drop(Kind kind, const Path& path);

private:
    void apply(Change change);

    std::map<QString, Object> m_objects;
    Journal m_journal;
    QList<Change> m_uncommitted;
};

} // namespace snowdesk::sandbox
