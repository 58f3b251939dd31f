#include "core/warehouse/ObjectList.h"

#include "core/base/Text.h"
#include "core/warehouse/LoadProcedure.h"

#include <QSet>

#include <algorithm>

namespace snowdesk {

QString ObjectRow::warehouse() const
{
    const bool keepsItsOwn = assignment.warehouse.isEmpty() && !object.warehouse.isEmpty();
    return keepsItsOwn ? sql::quoteName(object.warehouse) : assignment.warehouse;
}

QString ObjectRow::warehouseSource() const
{
    return assignment.warehouse.isEmpty() && !object.warehouse.isEmpty() ? QStringLiteral("account")
                                                                         : assignment.source;
}

QString ObjectRow::procedure() const
{
    return loadTemplate.isEmpty() ? QString() : loadProcedureName(object.name).sql() + "()";
}

QList<ObjectRow> listObjects(const ProjectFile& project, const Catalog& catalog)
{
    QList<ObjectRow> rows;
    rows.reserve(std::max(catalog.objects.size(), project.objects.size()));
    QSet<QString> listed;
    for (const CatalogObject& object : catalog.objects) {
        listed.insert(rows.emplace_back(ObjectRow{object.name.sql(), object}).fullName);
    }
    for (const QString& name : project.objects.keys()) {
        if (!listed.contains(name)) {
            rows.append(
                {.fullName = name, .object = {sql::ObjectName::parse(name).value()}, .inAccount = false});
        }
    }
    for (ObjectRow& row : rows) {
        row.assignment = assignmentOf(project, row.object.name, row.object.type);
        const auto settings = project.objects.find(row.fullName);
        if (settings != project.objects.end() && settings->load && row.object.type == ObjectType::Table) {
            row.loadTemplate = settings->load->templateName;
        }
    }
    std::ranges::sort(rows, {}, &ObjectRow::fullName);
    return rows;
}

Diagnostics idleAssignments(const ProjectFile& project, const Catalog& catalog)
{
    Diagnostics findings;
    for (const ObjectRow& row : listObjects(project, catalog)) {
        if (row.assignment.source == u"object" && row.object.type == ObjectType::Table &&
            row.loadTemplate.isEmpty()) {
            findings.append({"idle-assignment",
                             Severity::Warning,
                             row.fullName + (row.inAccount ? " has no load" : " is not in the account") +
                                 ", so nothing runs on " + row.assignment.warehouse + " for it.",
                             {},
                             {ProjectFile::fileName},
                             row.fullName});
        }
    }
    return findings;
}

QStringList matchObjects(const QList<ObjectRow>& rows, const QString& glob)
{
    // Counting dots keeps H_* from matching every object in a database named H_SALES.
    const qsizetype dots = glob.count('.');
    QStringList names;
    for (const ObjectRow& row : rows) {
        const sql::ObjectName& name = row.object.name;
        if (matchesGlob(glob, name.name) ||
            (dots > 0 && (matchesGlob(glob, QString(name.schema + '.' + name.name)) ||
                          matchesGlob(glob, row.fullName)))) {
            names.append(row.fullName);
        }
    }
    return names;
}

} // namespace snowdesk
