#include "core/account/CatalogRows.h"

#include "core/base/Json.h"

namespace snowdesk {
namespace {

qint64 countIn(const QString& cell)
{
    return cell.isEmpty() ? -1 : cell.toLongLong();
}

QStringList predecessorsIn(const ResultSet& page, qsizetype row)
{
    const auto json = [&](QStringView column) {
        return parseJson(page.value(row, column).toUtf8()).value_or(Json());
    };
    QStringList written = {textAt(json(u"task_relations"), "FinalizedRootTask")};
    for (const Json& name : json(u"predecessors")) {
        written.append(name.is_string() ? name.get<QString>() : QString());
    }
    QStringList names;
    for (const QString& text : written) {
        if (const auto name = sql::ObjectName::parse(text)) {
            names.append(name->sql());
        }
    }
    return names;
}

} // namespace

std::optional<CatalogObject> objectInRow(ObjectType type, const ResultSet& page, qsizetype row)
{
    const auto cell = [&](QStringView column) { return page.value(row, column); };
    if (type == ObjectType::Table && cell(u"is_dynamic") == u"Y") {
        return std::nullopt;
    }
    CatalogObject object{{cell(u"database_name"), cell(u"schema_name"), cell(u"name")},
                         type,
                         cell(u"warehouse"),
                         countIn(cell(u"rows")),
                         countIn(cell(u"bytes"))};
    if (type == ObjectType::Task) {
        object.started = cell(u"state").toLower() == u"started";
        object.predecessors = predecessorsIn(page, row);
    }
    return object;
}

} // namespace snowdesk
