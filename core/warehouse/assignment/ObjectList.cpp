#include "core/warehouse/assignment/ObjectList.h"

#include "core/base/Text.h"
#include "core/project/TypedNames.h"
#include "core/warehouse/generation/GeneratedProcedure.h"

#include <QHash>
#include <QRegularExpression>

#include <algorithm>

namespace snowdesk {
namespace {

ObjectRow unlistedRow(const QString& name)
{
    const ObjectKey key = ObjectKey::parse(name).value();
    const ObjectType marked = key.arguments == taskMark ? ObjectType::Task : ObjectType::Procedure;
    const ObjectType type = key.arguments.isEmpty() ? ObjectType::Table : marked;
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
    row.nameClashes = false;
}

// The table X_ROUTED and the procedure LOAD_X() would both get LOAD_X_ROUTED(). Neither does, since whatever
// calls the one that had it would then run the other.
void markClashes(QList<ObjectRow>& rows)
{
    constexpr QStringView prefix = u"LOAD_";
    for (ObjectRow& row : rows) {
        if (!row.loadTemplate.isEmpty() || !row.hasProcedure() || row.object->arguments != u"()" ||
            !row.object->name.name.startsWith(prefix)) {
            continue;
        }
        sql::ObjectName name = row.object->name;
        name.name = name.name.sliced(prefix.size()) + "_ROUTED";
        const auto table = std::ranges::lower_bound(rows, name.sql(), {}, &ObjectRow::fullName);
        if (table != rows.end() && table->hasProcedure() &&
            generatedName(*table->object, {}) == generatedName(*row.object, {})) {
            row.nameClashes = table->nameClashes = true;
        }
    }
}

// For stored names: what stands in quotes loses them, and keeps its case.
QRegularExpression quotedGlob(const QString& glob)
{
    const QStringList pieces = glob.split('"');
    QString pattern;
    for (qsizetype index = 0; index < pieces.size(); ++index) {
        const bool quoted = index % 2 == 1;
        const bool doubledQuote =
            !quoted && pieces[index].isEmpty() && index > 0 && index < pieces.size() - 1;
        const QString piece =
            QRegularExpression::escape(pieces[index]).replace("\\*", ".*").replace("\\?", ".");
        pattern += (quoted ? "(?:" : "(?i:") + (doubledQuote ? "\"" : piece) + ')';
    }
    return QRegularExpression(QRegularExpression::anchoredPattern(pattern),
                              QRegularExpression::DotMatchesEverythingOption);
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
    return generatedName(*object, environment, nameClashes).sql() +
           (object->arguments.isEmpty() ? "()" : object->arguments);
}

void markNamesakeTasks(Catalog& catalog, const ProjectFile& project)
{
    QMultiHash<QString, CatalogObject*> tasks; // by their own name, which is quick to look up for each table
    for (CatalogObject& object : catalog.objects) {
        if (object.type == ObjectType::Task) {
            const QString name = object.name.sql();
            const bool marked = project.objects.contains(name + taskMark) || project.objects.value(name).load;
            object.arguments = marked ? taskMark : QString();
            tasks.insert(object.name.name, &object);
        }
    }
    for (const CatalogObject& object : std::as_const(catalog.objects)) {
        if (object.type == ObjectType::Table || object.type == ObjectType::DynamicTable) {
            for (CatalogObject* task : tasks.values(object.name.name)) {
                task->arguments = task->name == object.name ? taskMark : task->arguments;
            }
        }
    }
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
    markClashes(rows);
    return rows;
}

std::optional<QList<qsizetype>> reviseRows(QList<ObjectRow>& rows, const ProjectFile& project,
                                           const QStringList& names)
{
    QList<qsizetype> revised;
    for (const QString& name : names) {
        for (ObjectRow& row : std::ranges::equal_range(rows, name, {}, &ObjectRow::fullName)) {
            if (row.object->name.name.startsWith(u"LOAD_") || row.object->name.name.endsWith(u"_ROUTED")) {
                return std::nullopt; // see markClashes
            }
            applySettings(row, project.rules, 0, project.objects[name]);
            revised.append(&row - rows.constData());
        }
    }
    return revised;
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
    const auto quoted =
        glob.contains('"') && glob.count('"') % 2 == 0 ? std::optional(quotedGlob(glob)) : std::nullopt;
    const auto fits = [&](const QString& text) {
        return quoted ? quoted->match(text).hasMatch() : matchesGlob(glob, text);
    };
    QList<ObjectRow> matched;
    for (const ObjectRow& row : rows) {
        const CatalogObject& object = *row.object;
        const QString name =
            object.name.name + (object.type == ObjectType::Task ? object.arguments : QString());
        const auto fitsInFull = [&] {
            const QString full = object.name.database + '.' + object.name.schema + '.' + name;
            return fits(object.name.schema + '.' + name) || fits(full) || fits(row.fullName) ||
                   (object.type == ObjectType::Procedure && fits(full + object.arguments));
        };
        if (fits(name) || (dotted && fitsInFull())) {
            matched.append(row);
        }
    }
    const QString meant = sql::parseName(glob).value_or(QStringList()).join('.');
    const auto isOther = [&](const ObjectRow& row) {
        const sql::ObjectName& name = row.object->name;
        return !QString('.' + name.database + '.' + name.schema + '.' + name.name).endsWith('.' + meant);
    };
    if (!meant.isEmpty() && !std::ranges::all_of(matched, isOther)) {
        matched.removeIf(isOther);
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
