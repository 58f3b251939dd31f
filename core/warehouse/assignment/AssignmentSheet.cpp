#include "core/warehouse/assignment/AssignmentSheet.h"

#include "core/base/Csv.h"
#include "core/warehouse/assignment/ObjectFinder.h"
#include "core/warehouse/assignment/SettingsEdits.h"

namespace snowdesk {
namespace {

const QString objectColumn = QStringLiteral("object");
const QStringList remarkColumns = {"effective_warehouse", "set_by"};

struct SheetImport {
    ProjectFile project;
    const CsvTable& table;
    const QList<PropertyDefinition>& properties;
    const QList<Warehouse>& warehouses;
    ObjectFinder finder;
    QHash<QString, int> firstLines;

    Status take(const CsvRow& cells)
    {
        const QString name = table.value(cells, objectColumn);
        if (name.isEmpty()) {
            return fail("The row names no object.");
        }
        TRY_LET(row, finder.find(name));
        const Properties before = project.objects.value(row.fullName).properties;
        for (const PropertyDefinition& property : properties) {
            const QString value = table.value(cells, property.name);
            if (!value.isEmpty() || property.appliesTo(typeName(row.object->type))) {
                TRY(setOwnValue(project, {row}, property.name, value, warehouses));
            }
        }
        const int firstLine = firstLines.value(row.fullName, cells.line);
        firstLines.insert(row.fullName, firstLine);
        if (firstLine != cells.line && project.objects.value(row.fullName).properties != before) {
            project.objects[row.fullName].properties = before;
            return fail(QString("This row and line %1 disagree about %2.")
                            .arg(QString::number(firstLine), row.fullName),
                        "Keep one.");
        }
        return {};
    }
};

} // namespace

QByteArray exportAssignments(const ProjectFile& project, const QList<ObjectRow>& rows)
{
    const QList<PropertyDefinition> properties = project.allProperties();
    QStringList names;
    for (const PropertyDefinition& property : properties) {
        names.append(property.name);
    }
    QList<QStringList> sheet = {QStringList(objectColumn) + names + remarkColumns};
    for (const ObjectRow& row : rows) {
        const Properties own = project.objects.value(row.fullName).properties;
        QStringList& cells = sheet.emplace_back(QStringList(row.fullName));
        for (const PropertyDefinition& property : properties) {
            cells.append(property.appliesTo(typeName(row.object->type)) ? own.value(property.name)
                                                                        : QString());
        }
        cells += {row.warehouse(), row.warehouseSource()};
    }
    // Without a byte order mark, Excel takes anything but ASCII for the local code page.
    const QByteArray csv = writeCsv(sheet);
    return std::ranges::all_of(csv, [](char byte) { return uchar(byte) < 0x80; }) ? csv
                                                                                  : "\xEF\xBB\xBF" + csv;
}

Diagnostics importAssignments(ProjectFile& project, const QList<ObjectRow>& rows, const QString& text,
                              const QString& path, const QList<Warehouse>& warehouses)
{
    const auto problemAt = [&](int line, Error error) {
        error.place = {path, line};
        return Diagnostic::from("bad-import", error);
    };
    const auto table = parseCsv(text, {objectColumn}, path);
    if (!table) {
        return {problemAt(table.error().place.line, table.error())};
    }
    QList<PropertyDefinition> properties;
    Diagnostics problems;
    for (const QString& column : table->columns) {
        if (const auto property = project.property(column)) {
            properties.append(*property);
        } else if (!column.isEmpty() && column != objectColumn && !remarkColumns.contains(column)) {
            problems.append({"ignored-column",
                             Severity::Warning,
                             "The column " + column + " is no property, so it is ignored.",
                             {},
                             {path, table->headerLine}});
        }
    }
    if (properties.isEmpty()) {
        return problems << problemAt(table->headerLine,
                                     {"The header names no property.", "Add a column named warehouse."});
    }
    SheetImport import{project, *table, properties, warehouses, ObjectFinder(rows)};
    for (const CsvRow& row : table->rows) {
        if (const Status taken = import.take(row); !taken) {
            problems.append(problemAt(row.line, taken.error()));
        }
    }
    if (!hasErrors(problems)) {
        project = import.project;
    }
    return problems;
}

} // namespace snowdesk
