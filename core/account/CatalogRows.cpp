#include "core/account/CatalogRows.h"

#include "core/base/Json.h"

namespace snowdesk {
namespace {

qint64 countIn(const QString& cell)
{
    return cell.isEmpty() ? -1 : cell.toLongLong();
}

Json jsonIn(const QString& cell)
{
    return parseJson(cell.toUtf8()).value_or(Json());
}

QStringList predecessorsIn(const Json& predecessors, const Json& relations)
{
    QStringList written = {textAt(relations, "FinalizedRootTask")};
    for (const Json& name : predecessors) {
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
        const Json relations = jsonIn(cell(u"task_relations"));
        object.predecessors = predecessorsIn(jsonIn(cell(u"predecessors")), relations);
        object.taskGraph =
            textAt(relations, relations.contains("TaskGraph") ? "TaskGraph" : "FinalizedGraph");
    } else if (type == ObjectType::DynamicTable) {
        object.initializationWarehouse = cell(u"initialization_warehouse");
    }
    if (type != ObjectType::Table) {
        object.owner = cell(u"owner_role_type") == u"ROLE" ? cell(u"owner") : QString();
        object.comment = cell(u"comment");
    }
    return object;
}

} // namespace snowdesk
