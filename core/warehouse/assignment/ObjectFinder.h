#pragma once

#include "core/warehouse/assignment/ObjectList.h"

#include <QMultiHash>

namespace snowdesk {

// Finds the one object that a person means: by its name, with or without the schema and the database, in SQL
// form or as the account shows it.
class ObjectFinder {
public:
    explicit ObjectFinder(QList<ObjectRow> rows);

    // Fails when no object has the name, or several do.
    Result<ObjectRow> find(const QString& typed) const;

private:
    const QList<ObjectRow> m_rows;
    QMultiHash<QString, qsizetype> m_byLooseName;
};

} // namespace snowdesk
