#include "core/warehouse/generation/LoadProposal.h"

#include "core/project/TypedNames.h"
#include "core/warehouse/assignment/ObjectFinder.h"
#include "core/warehouse/generation/GeneratedProcedure.h"
#include "core/warehouse/generation/KeyProposal.h"
#include "core/warehouse/generation/SourceFinder.h"

#include <QRegularExpression>

namespace snowdesk {
namespace {

const QRegularExpression
    loadTimeLike("^(DSS_)?(LDTS|LOADED_AT|UPDATED_AT|LOAD_?(DTS|TS|DATE|TIME|DATETIME|TIMESTAMP))$");
const QRegularExpression hashDiffLike("HASH_?DIFF$|CHANGE_HASH$");

// A stage that feeds several satellites has a hash diff for each: ADDRESS_HASHDIFF for S_CUSTOMER_ADDRESSES.
QString hashDiffIn(const QStringList& sourceColumns, const QString& table)
{
    QStringList found = sourceColumns.filter(hashDiffLike);
    if (found.size() > 1) {
        found.removeIf([&](const QString& column) {
            return !table.section('_', -1).startsWith(column.section('_', -2, -2));
        });
    }
    return found.size() == 1 ? found.first() : QString();
}

// The table without the columns that it fills itself. An AUTOINCREMENT one stays if it is asked for, or if
// the source has values for it that are not its own numbering.
CatalogObject fillablePart(CatalogObject table, const CatalogObject& source, const QStringList& askedFor)
{
    QStringList own = table.numberedColumns.list();
    own.removeIf([&](const QString& column) {
        return askedFor.contains(column) ||
               (source.columns.list().contains(column) && !source.numberedColumns.list().contains(column));
    });
    own += table.virtualColumns.list();
    const auto isOwn = [&](const QString& column) { return own.contains(column); };
    if (QStringList columns = table.columns.list(); columns.removeIf(isOwn) > 0) {
        table.columns = columns;
    }
    if (std::ranges::any_of(table.primaryKey.list(), isOwn)) {
        table.primaryKey = {};
    }
    return table;
}

// A key that the table can number itself may be a surrogate, or the source's own. Leaving out the one loses
// the source's numbers, and loading the other can collide with the table's.
Status checkNumberedKey(const CatalogObject& table, const CatalogObject& source,
                        const CatalogObject& fillable)
{
    for (const QString& key : table.primaryKey.list()) {
        if (table.numberedColumns.list().contains(key) && !fillable.columns.list().contains(key) &&
            (source.columns.isEmpty() || source.columns.list().contains(key))) {
            return fail(
                QString("Its key %1 is AUTOINCREMENT, and %2 may have its own.").arg(key, source.name.sql()),
                "Name it among the keys to load the source's, or name the columns to load without it.");
        }
    }
    return {};
}

QStringList columnsNamedIn(const LoadRequest& request)
{
    return nameList(request.columns.value_or("") + ',' + request.keys.value_or("")).value_or(QStringList()) +
           nameMap(request.mapping.value_or("")).value_or(NameMap()).keys();
}

// What can be told from the target alone.
LoadDefinition proposeRoles(const CatalogObject& table)
{
    const QStringList columns = table.columns.list();
    LoadDefinition load{.templateName = vaultKind(table.name.name),
                        .loadTime = columns.filter(loadTimeLike).value(0),
                        .hashDiff = columns.filter(hashDiffLike).value(0)};
    if (load.templateName.isEmpty()) {
        load.templateName = table.primaryKey.isEmpty() ? "append" : "merge";
    }
    load.keys = proposeKeys(table, load);
    return load;
}

// The target's columns that the source can fill. A key is kept regardless, so that its lack is reported.
void proposeColumns(LoadDefinition& load, const CatalogObject& table, const QStringList& offered)
{
    const QString hashDiff = hashDiffIn(offered, table.name.name);
    if (!load.hashDiff.isEmpty() && !hashDiff.isEmpty() &&
        !offered.contains(load.mapping.value(load.hashDiff, load.hashDiff))) {
        load.mapping.insert(load.hashDiff, hashDiff);
    }
    const QStringList needed = load.keys.list() + QStringList{load.loadTime, load.hashDiff};
    QStringList columns = table.columns.list();
    columns.removeIf([&](const QString& column) {
        return !needed.contains(column) && !offered.isEmpty() && !offered.contains(column) &&
               !load.mapping.contains(column);
    });
    load.columns = columns;
}

template <typename Value, typename Parse>
Status takeTyped(Value& value, const std::optional<QString>& typed, Parse parse)
{
    if (typed) {
        TRY_LET(parsed, typed->trimmed().isEmpty() ? decltype(parse(*typed))() : parse(*typed));
        value = parsed;
    }
    return {};
}

Status checkAgainstTables(const LoadDefinition& load, const CatalogObject& table, const QStringList& inSource)
{
    TRY(checkFillable(table, load.columns.list()));
    const QStringList inTarget = table.columns.list();
    for (const QString& column : load.columns.list()) {
        const QString from = load.mapping.value(column, column);
        if (!inTarget.isEmpty() && !inTarget.contains(column)) {
            return fail("The table has no column " + column + '.');
        }
        if (!inSource.isEmpty() && !inSource.contains(from)) {
            return fail(load.source + " has no column " + from + '.',
                        "Map it, as in " + column + " = OTHER_COLUMN.");
        }
    }
    return {};
}

struct Proposer {
    const ProjectFile& project;
    const LoadRequest& request;
    ObjectFinder objects;
    SourceFinder sources;
    LoadTemplates templates{project};

    // A view, or a table in a database that is not read, is taken on trust.
    Result<CatalogObject> findSource(const QString& name) const
    {
        const auto found = objects.find(name);
        const auto full = sql::ObjectName::parse(name);
        if (!found && !full) {
            return fail(found.error());
        }
        return found ? *found->object : CatalogObject{*full};
    }

    Result<CatalogObject> chooseSource(const CatalogObject& table, const QString& present) const
    {
        const QString named = request.source.value_or(present).trimmed();
        if (!named.isEmpty()) {
            return findSource(named);
        }
        if (const CatalogObject* proposed = sources.sourceFor(table)) {
            return *proposed;
        }
        return fail("No table looks like its source.", "Name one.");
    }

    // From the source that the load has now.
    QStringList proposedColumns(LoadDefinition load, const CatalogObject& table) const
    {
        proposeColumns(load, table, findSource(load.source).value_or(CatalogObject()).columns.list());
        return load.columns.list();
    }

    Result<LoadDefinition> define(const ObjectRow& row)
    {
        const std::optional<LoadDefinition> present = project.objects.value(row.fullName).load;
        const LoadDefinition former = present.value_or(LoadDefinition());
        TRY_LET(source, chooseSource(fillablePart(*row.object, {}, row.object->numberedColumns.list()),
                                     former.source));
        const CatalogObject table = fillablePart(
            *row.object, source, columnsNamedIn(request) + former.keys.list() + former.mapping.keys());
        if (!present && !request.columns && !request.keys) {
            TRY(checkNumberedKey(*row.object, source, table));
        }
        LoadDefinition load = present.value_or(proposeRoles(table));
        const bool keysAreProposed = load.keys.list() == proposeKeys(table, load);
        const bool proposesColumnsAgain = !request.columns && !load.source.isEmpty() &&
                                          load.source != source.name.sql() &&
                                          load.columns.list() == proposedColumns(load, table);
        load.templateName = request.templateName.value_or(load.templateName).toLower();
        TRY(takeTyped(load.columns, request.columns, nameList));
        TRY(takeTyped(load.loadTime, request.loadTime, singleName));
        TRY(takeTyped(load.hashDiff, request.hashDiff, singleName));
        if (keysAreProposed) {
            load.keys = proposeKeys(table, load); // they depend on the parts above
        }
        TRY(takeTyped(load.keys, request.keys, nameList));
        TRY(takeTyped(load.mapping, request.mapping, nameMap));
        load.source = source.name.sql();
        if (load.columns.isEmpty() || proposesColumnsAgain) {
            proposeColumns(load, table, source.columns.list());
        } else if (!request.columns) {
            QStringList columns = load.columns.list() + load.mapping.keys();
            columns.removeDuplicates();
            columns.removeIf(
                [&](const QString& column) { return table.virtualColumns.list().contains(column); });
            load.columns = columns;
        }
        TRY(checkAgainstTables(load, *row.object, source.columns.list()));
        TRY(generateLoad({project, {}, table, load}, templates));
        return load;
    }
};

} // namespace

Diagnostics defineLoads(ProjectFile& project, const QList<ObjectRow>& all, const QList<ObjectRow>& chosen,
                        const LoadRequest& request)
{
    Proposer proposer{project, request, ObjectFinder(all), SourceFinder(all)};
    ProjectFile changed = project;
    Diagnostics problems;
    bool anyTable = false;
    for (const ObjectRow& row : chosen) {
        if (row.object->type != ObjectType::Table) {
            continue;
        }
        anyTable = true;
        if (const auto load = proposer.define(row)) {
            changed.objects[row.fullName].load = *load;
        } else {
            problems.append({"bad-load",
                             Severity::Error,
                             row.fullName + ": " + load.error().text(),
                             {},
                             {},
                             row.fullName});
        }
    }
    if (!anyTable) {
        return {{"bad-load", Severity::Error, "Only a table can have a load."}};
    }
    if (problems.isEmpty()) {
        project = changed;
    }
    return problems;
}

} // namespace snowdesk
