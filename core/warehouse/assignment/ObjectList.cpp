#include "core/warehouse/assignment/ObjectList.h"

#include "core/base/Text.h"
#include "core/project/TypedNames.h"
#include "core/warehouse/generation/GeneratedProcedure.h"

#include <QHash>

#include <algorithm>

namespace snowdesk {
namespace {

ObjectRow unlistedRow(const QString& name)
{
    const ObjectKey key = ObjectKey::parse(name).value();
    const ObjectType type = key.arguments.isEmpty() ? ObjectType::Table : ObjectType::Procedure;
    return {.fullName = name,
            .object = std::make_shared<CatalogObject>(
                CatalogObject{.name = key.name, .type = type, .arguments = key.arguments}),
            .inAccount = false};
}

QList<ObjectRow> rowsOf(const Catalog& catalog)
{
    const auto objects = std::make_shared<const QList<CatalogObject>>(catalog.objects);
    QList<ObjectRow> rows;
    rows.reserve(objects->size());
    for (const CatalogObject& object : *objects) {
        rows.append({object.fullName(), {objects, &object}});
    }
    if (!std::ranges::is_sorted(rows, {}, &ObjectRow::fullName)) {
        std::ranges::sort(rows, {},
                          [](const ObjectRow& row) { return std::tie(row.fullName, row.object->type); });
    }
    return rows;
}

void applySettings(ObjectRow& row, const QList<Rule>& rules, int sameRules, const ObjectSettings& settings)
{
    // The unchanged rules lead where they did before: to the same one of them, or past them all.
    const Assignment& was = row.assignment;
    const int ruledOut = was.own ? 0 : std::min(sameRules, was.rule > 0 ? was.rule - 1 : sameRules);
    row.assignment = assignmentOf(rules, settings.properties, *row.object, warehouseDefinition, ruledOut);
    const bool loaded = settings.load && row.object->type == ObjectType::Table;
    row.loadTemplate = loaded ? settings.load->templateName : QString();
}

} // namespace

QString ObjectRow::warehouse() const
{
    const bool keepsItsOwn = assignment.value.isEmpty() && !object->warehouse.isEmpty();
    return keepsItsOwn ? sql::quoteName(object->warehouse) : assignment.value;
}

QString ObjectRow::warehouseSource() const
{
    return assignment.value.isEmpty() && !object->warehouse.isEmpty() ? QStringLiteral("account")
                                                                      : assignment.source();
}

bool ObjectRow::hasProcedure() const
{
    return !loadTemplate.isEmpty() || (object->type == ObjectType::Procedure && !assignment.value.isEmpty());
}

QString ObjectRow::procedure(const Environment& environment) const
{
    if (!hasProcedure()) {
        return {};
    }
    return generatedName(*object, environment).sql() +
           (object->arguments.isEmpty() ? "()" : object->arguments);
}

QList<ObjectRow> listObjects(const ProjectFile& project, const Catalog& catalog)
{
    return relistObjects(project, rowsOf(catalog), 0);
}

QList<ObjectRow> relistObjects(const ProjectFile& project, const QList<ObjectRow>& earlier, int sameRules)
{
    QList<ObjectRow> rows;
    rows.reserve(earlier.size());
    // Both are in order of name, so one pass pairs them.
    auto row = earlier.begin();
    const auto takeUnmentioned = [&] {
        if (row->inAccount) {
            applySettings(rows.emplace_back(*row), project.rules, sameRules, {});
        }
    };
    for (const auto& [name, settings] : project.objects.asKeyValueRange()) {
        for (; row != earlier.end() && row->fullName < name; ++row) {
            takeUnmentioned();
        }
        if (row == earlier.end() || row->fullName != name) {
            applySettings(rows.emplace_back(unlistedRow(name)), project.rules, 0, settings);
        }
        for (; row != earlier.end() && row->fullName == name; ++row) {
            applySettings(rows.emplace_back(*row), project.rules, sameRules, settings);
        }
    }
    for (; row != earlier.end(); ++row) {
        takeUnmentioned();
    }
    return rows;
}

Diagnostics idleAssignments(const QList<ObjectRow>& rows)
{
    Diagnostics findings;
    for (const ObjectRow& row : rows) {
        if (row.assignment.own && row.object->type == ObjectType::Table && row.loadTemplate.isEmpty()) {
            findings.append({"idle-assignment",
                             Severity::Warning,
                             row.fullName + (row.inAccount ? " has no load" : " is not in the account") +
                                 ", so nothing runs on " + row.assignment.value + " for it.",
                             {},
                             {ProjectFile::fileName},
                             row.fullName});
        }
    }
    return findings;
}

QList<ObjectRow> matchObjects(const QList<ObjectRow>& rows, const QString& glob)
{
    // Asking for a dot keeps H_* from matching every object in a database named H_SALES.
    const bool dotted = glob.contains('.');
    QList<ObjectRow> matched;
    for (const ObjectRow& row : rows) {
        const sql::ObjectName& name = row.object->name;
        if (matchesGlob(glob, name.name) ||
            (dotted && (matchesGlob(glob, QString(name.schema + '.' + name.name)) ||
                        matchesGlob(glob, name.sql()) || matchesGlob(glob, row.fullName)))) {
            matched.append(row);
        }
    }
    return matched;
}

QList<WarehouseShare> warehouseShares(const QList<ObjectRow>& rows, const QList<Warehouse>& warehouses,
                                      const Environment& environment)
{
    QMap<QString, WarehouseShare> shares;
    QHash<QString, Warehouse> live;
    for (const Warehouse& warehouse : warehouses) {
        live.insert(sql::quoteName(warehouse.name), warehouse);
    }
    for (const QString& name : live.keys() + environment.warehouses.keys()) {
        shares.insert(name, {});
    }
    qsizetype total = 0;
    for (const ObjectRow& row : rows) {
        if (const QString name = row.warehouse(); !name.isEmpty()) {
            ++shares[name].objects;
            ++total;
        }
    }
    for (auto [name, share] : shares.asKeyValueRange()) {
        share.name = name;
        share.nameInAccount = environment.warehouse(name);
        share.live = live.contains(share.nameInAccount) ? std::optional(live.value(share.nameInAccount))
                                                        : std::nullopt;
        share.percent = total == 0 ? 0 : qRound(100.0 * double(share.objects) / double(total));
    }
    return shares.values();
}

} // namespace snowdesk
