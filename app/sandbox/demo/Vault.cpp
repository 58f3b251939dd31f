#include "app/sandbox/demo/Parts.h"
#include "app/sandbox/engine/Tables.h"
#include "core/base/Files.h"
#include "core/base/Json.h"

namespace snowdesk::sandbox {
namespace {

constexpr int tablesPerSchema = 2000;

// A table of the vault. Its first letter says which kind, and its first column is its key.
struct VaultTable {
    Path path;
    Path source;
    QList<Column> columns;
    QString warehouse;
    QString sourceHashDiff;

    bool isSatellite() const { return path.last().startsWith('S'); }
};

QList<Column> withAuditColumns(QList<Column> columns, bool hashDiff)
{
    columns.insert(1, {"RECORD_SOURCE", "VARCHAR(100)", false});
    columns.insert(1, {"LOAD_DTS", "TIMESTAMP_NTZ(9)", false});
    if (hashDiff) {
        columns.insert(1, {"HASHDIFF", "BINARY(16)", false});
    }
    return columns;
}

Properties sized(qint64 rows, qsizetype columns)
{
    return {{"owner", defaultRole},
            {"rows", QString::number(rows)},
            {"bytes", QString::number(rows * columns * 9)}};
}

// Every name here is plain, so none needs quoting as SQL or escaping as JSON.
QString projectLine(const VaultTable& table)
{
    static const QHash<QChar, QString> templates = {{'H', "hub"}, {'L', "link"}, {'S', "satellite"}};
    QStringList columns;
    for (const Column& column : table.columns) {
        columns.append(column.name);
    }
    QString line = "    \"" + table.path.join('.') + "\": {\n      ";
    if (!table.warehouse.isEmpty()) {
        line += R"("properties":{"warehouse":")" + table.warehouse + "\"},";
    }
    line +=
        QString(
            R"("load":{"template":"%1","source":"%2","keys":["%3"],"columns":["%4"],"loadTime":"LOAD_DTS")")
            .arg(templates[table.path.last().front()], table.source.join('.'), columns.first(),
                 columns.join("\",\""));
    if (table.isSatellite()) {
        line += R"(,"hashDiff":"HASHDIFF")";
    }
    if (!table.sourceHashDiff.isEmpty()) {
        line += R"(,"mapping":{"HASHDIFF":")" + table.sourceHashDiff + "\"}";
    }
    return line + "}\n    }";
}

QByteArray projectFile(QStringList lines)
{
    lines.sort();
    return resource("demo/snowdesk.json").replace("{}", "{\n" + lines.join("\n    ,\n").toUtf8() + "\n  }");
}

VaultTable readVaultTable(const Json& entry)
{
    VaultTable table{{"ANALYTICS", "RAW_VAULT", textAt(entry, "table")},
                     {"ANALYTICS", "STAGE", textAt(entry, "source")},
                     {},
                     textAt(entry, "warehouse"),
                     textAt(entry, "hashDiff")};
    for (const QString& definition : textAt(entry, "columns").split(", ")) {
        table.columns.append(
            readColumn(definition.endsWith("_HK") ? definition + " BINARY(16) NOT NULL" : definition));
    }
    table.columns = withAuditColumns(table.columns, table.isSatellite());
    return table;
}

// A stage table has the columns of all the tables that it feeds, and about a day's share of their rows.
void extendSource(Catalog& catalog, const VaultTable& table, qint64 rows)
{
    const Object* known = catalog.find(Kind::Table, table.source);
    Object source = known ? *known : Object{Kind::Table, table.source};
    for (Column column : table.columns) {
        column.name = column.name == "HASHDIFF" ? table.sourceHashDiff : column.name;
        column.nullable = true;
        if (std::ranges::find(source.columns, column.name, &Column::name) == source.columns.end()) {
            source.columns.append(column);
        }
    }
    source.properties = sized(std::max({source["rows"].toLongLong(), rows / 365, std::min(rows, 500LL)}),
                              source.columns.size());
    catalog.put(source);
}

VaultTable generatedTable(int index)
{
    static const QList<Column> columns = [] {
        QList<Column> own = {{"ITEM_HK", "BINARY(16)", false}};
        for (int number = 1; number <= 16; ++number) {
            own.append({QString::asprintf("ATTRIBUTE_%02d", number), "VARCHAR(100)"});
        }
        return withAuditColumns(own, true);
    }();
    const QString schema = QString::asprintf("VAULT_%03d", index / tablesPerSchema + 1);
    return {{"ANALYTICS", schema, QString::asprintf("%c_ITEM_%06d", "HLS"[index % 3], index + 1)},
            {"ANALYTICS", schema, "ITEM_SOURCE"},
            columns};
}

} // namespace

Result<QByteArray> createVault(Catalog& catalog)
{
    TRY_LET(entries, parseJson(resource("demo/vault.json")));
    QStringList lines;
    for (const Json& entry : entries) {
        const VaultTable table = readVaultTable(entry);
        catalog.put({Kind::Table, table.path, sized(entry["rows"], table.columns.size()), table.columns});
        extendSource(catalog, table, entry["rows"]);
        lines.append(projectLine(table));
    }
    return projectFile(lines);
}

QByteArray generatedProject(int objects)
{
    QStringList lines;
    for (int index = 0; index < objects; ++index) {
        lines.append(projectLine(generatedTable(index)));
    }
    return projectFile(lines);
}

void addGeneratedTables(Catalog& catalog, int objects, qint64 created)
{
    QList<Properties> sizes;
    for (qint64 rows = 300; rows < 1'000'000'000; rows *= 7) {
        sizes.append(sized(rows, 20));
    }
    for (int index = 0; index < objects; ++index) {
        const VaultTable table = generatedTable(index);
        if (index % tablesPerSchema == 0) {
            catalog.put({.kind = Kind::Schema,
                         .path = table.path.first(2),
                         .properties = {{"owner", defaultRole}},
                         .created = created});
            catalog.put(
                {.path = table.source, .properties = sizes[1], .columns = table.columns, .created = created});
        }
        catalog.put({.path = table.path,
                     .properties = sizes[index % sizes.size()],
                     .columns = table.columns,
                     .created = created});
    }
}

} // namespace snowdesk::sandbox
