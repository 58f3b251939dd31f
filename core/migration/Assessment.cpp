#include "core/migration/Assessment.h"

#include "core/sql/Literals.h"

#include <QLocale>
#include <QRegularExpression>

namespace snowdesk::migration {
namespace {

struct TypeHazard {
    const char* type;
    const char* code;
    const char* change;
    bool keptByTransform;
};

constexpr const char* zonelessText =
    "Text with no zone was read as Los Angeles time by default, and may now be read as UTC. Send the zone.";

constexpr TypeHazard typeHazards[] = {
    {"VARIANT", "variant-text", "JSON text was parsed. Now it is stored as one string.", true},
    {"VARIANT", "variant-null", "A null was SQL NULL. Now it reads back as JSON null.", true},
    {"ARRAY", "array-text", "The text \"[1,2]\" gave two elements. Now it gives one string.", true},
    {"BINARY", "binary-text", "Text was read as hex. The default pipe reads Base64, and stores other bytes.",
     true},
    {"BOOLEAN", "boolean-number", "0 and 1 were converted. Now the row is rejected.", true},
    {"TIME", "time-offset", "A zone offset was removed. Now the row is rejected.", true},
    {"TIMESTAMP_NTZ", "timestamp-epoch", "An epoch number was read as UTC. Now it can shift by 8 hours.",
     true},
    {"TIMESTAMP_LTZ", "timestamp-zone", zonelessText, false},
    {"TIMESTAMP_TZ", "timestamp-zone", zonelessText, false},
};

std::optional<Hazard> defaultHazard(const TableColumn& column)
{
    static const QRegularExpression clock(
        R"(^[^']*\b(CURRENT_(TIME|DATE)|LOCALTIME|SYSDATE|GETDATE|SYSTIME))",
        QRegularExpression::CaseInsensitiveOption);
    if (column.defaultValue.isEmpty()) {
        return {};
    }
    if (column.defaultValue.contains(clock)) {
        return Hazard{"default-clock", column.name, column.type,
                      "Its default is fixed when the pipe compiles, so it can be hours old. Send the time."};
    }
    return Hazard{"default", column.name, column.type,
                  "The default pipe fills a missing value with " + column.defaultValue + '.'};
}

} // namespace

Result<TableShape> readShape(Connection& connection, const sql::ObjectName& table,
                             const std::stop_token& stop)
{
    TRY_LET(described, connection.read("DESC TABLE " + table.sql(), stop));
    const QString pattern = sql::quoteString(QString(table.name).replace('\\', '_'));
    TRY_LET(shown, connection.read("SHOW TABLES LIKE " + pattern + " IN SCHEMA " + table.schemaSql(), stop));

    TableShape shape;
    if (const auto row = shown.rowNamed(table.name)) {
        shape.clusteringKey = shown.value(*row, u"cluster_by");
        shape.evolves = shown.value(*row, u"enable_schema_evolution") == u"Y";
    }
    for (qsizetype row = 0; row < described.rows.size(); ++row) {
        const QString defaultValue = described.value(row, u"default");
        shape.columns.append(
            {{described.value(row, u"name"), described.value(row, u"type")},
             defaultValue,
             defaultValue.startsWith("IDENTITY") || described.value(row, u"kind") == u"VIRTUAL"});
    }
    return shape;
}

QList<Hazard> hazardsOf(const TableShape& shape)
{
    QList<Hazard> hazards;
    for (const TableColumn& column : shape.columns) {
        for (const TypeHazard& known : typeHazards) {
            if (!column.generated && column.type.section('(', 0, 0) == QLatin1String(known.type)) {
                hazards.append({known.code, column.name, column.type, known.change, known.keptByTransform});
            }
        }
        if (const auto hazard = defaultHazard(column)) {
            hazards.append(*hazard);
        }
    }
    if (shape.evolves) {
        hazards.append(
            {"schema-evolution", "New columns", "any type",
             "Grant EVOLVE SCHEMA to the writer's role yourself. A transform pipe drops new keys."});
    }
    return hazards;
}

const QList<Difference>& architectureDifferences()
{
    static const QList<Difference> differences = {
        {"Rows go to", "The table", "A pipe, which loads the table"},
        {"One client serves", "Any number of tables", "One pipe"},
        {"Languages", "Java", "Java, Python, Node.js, or REST"},
        {"Writing", "insertRow, insertRows", "appendRow, appendRows"},
        {"A bad row", "Is reported by the call", "Is skipped later; the offset moves past it"},
        {"On error", "Continue, abort or skip the batch", "Always continue"},
        {"Back-pressure", "The call blocks", "The call throws, and you retry"},
        {"Transforms", "In the client", "In the pipe"},
        {"Channels", "10,000 a table", "2,000 a pipe, 10 pipes a table"},
        {"Billing", "Client hours and compute", "A flat rate per uncompressed GB"},
    };
    return differences;
}

QString costComparison(const Costs& costs)
{
    const QLocale english(QLocale::English);
    return QString("High-performance: %1 credits a month. Classic: %2.")
        .arg(english.toString(costs.flat(), 'f', 2), english.toString(costs.classic(), 'f', 2));
}

} // namespace snowdesk::migration
