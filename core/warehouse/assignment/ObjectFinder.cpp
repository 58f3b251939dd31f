#include "core/warehouse/assignment/ObjectFinder.h"

#include "core/sql/Cursor.h"

namespace snowdesk {
namespace {

// Spreadsheets drop quotes, and people ignore letter case.
QString loosely(const QString& name)
{
    return name.toUpper().remove('"').remove(' ');
}

// The full name, then the same without its database, then without its schema too.
QStringList spellingsOf(const CatalogObject& object, const QString& arguments)
{
    const QString name = sql::quoteName(object.name.name) + arguments;
    return {object.name.schemaSql() + '.' + name, sql::quoteName(object.name.schema) + '.' + name, name};
}

} // namespace

ObjectFinder::ObjectFinder(QList<ObjectRow> rows) : m_rows(std::move(rows))
{
    for (qsizetype index = 0; index < m_rows.size(); ++index) {
        const CatalogObject& object = *m_rows[index].object;
        for (const QString& spelling :
             spellingsOf(object, object.type == ObjectType::Task ? object.arguments : QString())) {
            m_byLooseName.insert(loosely(spelling), index);
        }
    }
}

Result<ObjectRow> ObjectFinder::find(const QString& typed) const
{
    sql::Cursor cursor(typed);
    const auto signature = cursor.signature();
    QList<qsizetype> found = m_byLooseName.values(loosely(typed));
    if (found.isEmpty() && signature && cursor.atEnd()) {
        const qsizetype open = sql::argumentsStart(*signature);
        found = m_byLooseName.values(loosely(signature->first(open)));
        found.removeIf(
            [&](qsizetype index) { return m_rows[index].object->arguments != signature->sliced(open); });
    }
    if (found.isEmpty()) {
        return fail("No object is named " + typed + '.', "Refresh if it was created lately.");
    }

    // Among names that differ only in case or quotes, SQL's reading of what was typed decides.
    const QString strict = signature.value_or(sql::quoteName(sql::parseName(typed).value_or(QStringList())));
    QList<qsizetype> exact = found;
    exact.removeIf([&](qsizetype index) {
        return !spellingsOf(*m_rows[index].object, m_rows[index].object->arguments).contains(strict);
    });
    found = exact.isEmpty() ? found : exact;
    if (found.size() > 1) {
        std::ranges::sort(found);
        return fail(QString("%1 is ambiguous: it could be %2 or %3.")
                        .arg(typed, m_rows[found[0]].fullName, m_rows[found[1]].fullName),
                    "Write the full name.");
    }
    return m_rows[found.first()];
}

} // namespace snowdesk
