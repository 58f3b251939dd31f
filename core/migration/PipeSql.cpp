#include "core/migration/Pipes.h"
#include "core/sql/Literals.h"

#include <QRegularExpression>

namespace snowdesk::migration {
namespace {

Result<QString> singleName(const QString& typed, const QString& what)
{
    TRY_LET(parts, sql::parseName(typed.trimmed()));
    if (parts.size() != 1) {
        return fail(QString("The %1 must be a single name, not %2.").arg(what, typed));
    }
    return parts.first();
}

// The classic SDK ignored the case of keys, but COPY does not allow GET_IGNORE_CASE. The usual spellings are
// tried first, and then those in the row's text: two, since one can be a nested key's.
QString valueInAnyCase(const QString& column)
{
    static const QRegularExpression special(R"(([\\^$.|?*+()\[\]{}]))");
    const QString key = "\"(" + QString(column).replace(special, R"(\\1)") + ")\":";
    const auto spellingIn = [&](const QString& text) -> QString {
        return "REGEXP_SUBSTR(" + text + ", " + sql::quoteString(key) + ", 1, 1, 'ie', 1)";
    };
    const QString first = spellingIn("$1::VARCHAR");
    QString value =
        "NVL(GET($1, " + first + "), GET($1, " + spellingIn("REPLACE($1::VARCHAR, " + first + ", '')") + "))";
    QStringList spellings = {column.toLower(), column};
    spellings.removeDuplicates();
    for (const QString& spelling : spellings) {
        value = "NVL(GET($1, " + sql::quoteString(spelling) + "), " + value + ')';
    }
    return value;
}

// The classic SDK read most values by way of their text, so these do too.
QString classicConversion(const Column& column, const QString& value)
{
    static const QHash<QString, QString> conversions = {
        {"VARIANT", "PARSE_JSON(%1)"},
        {"ARRAY", "TO_ARRAY(PARSE_JSON(%1))"},
        {"OBJECT", "TO_OBJECT(PARSE_JSON(%1))"},
        {"BINARY", "TO_BINARY(%1, 'HEX')"},
        {"BOOLEAN", "TO_BOOLEAN(%1)"},
        {"TIME", "TO_TIME(REGEXP_REPLACE(%1, ' ?(Z|[+-][0-9]{2}:?[0-9]{2})$', ''))"},
        {"TIMESTAMP_NTZ", "TO_TIMESTAMP_NTZ(%1)"},
        {"TIMESTAMP_LTZ", "TO_TIMESTAMP_LTZ(%1)"},
        {"TIMESTAMP_TZ", "TO_TIMESTAMP_TZ(%1)"}};
    // The type comes from the project file, so only this much of it may become SQL.
    static const QRegularExpression plainType(R"(^([A-Z_]+)(\(\d+(, ?\d+)?\))?)");

    const QRegularExpressionMatch type = plainType.match(column.type);
    if (const QString conversion = conversions.value(type.captured(1)); !conversion.isEmpty()) {
        return conversion.arg(value + "::VARCHAR");
    }
    return type.hasMatch() && !column.type.sliced(type.capturedEnd()).startsWith('(')
               ? value + "::" + type.captured()
               : value;
}

} // namespace

Result<PipeChoice> resolvePipe(const PipeRequest& request, const sql::ObjectName& table,
                               const TableShape& shape)
{
    using enum PipeChoice::Kind;
    PipeChoice choice{request.kind};
    if (!request.role.trimmed().isEmpty()) {
        TRY_LET(role, singleName(request.role, "role"));
        choice.role = role;
    }
    const bool named = request.kind != Default && !request.name.trimmed().isEmpty();
    const QString derived = table.name + (request.kind == Default ? "-STREAMING" : "_PIPE");
    // Unchecked, this would come to light only after the writers had been stopped.
    if (!named && !sql::parseName(sql::quoteName(derived))) {
        return fail("The table's name is too long to name a pipe after it.",
                    "Choose a new pipe, and name it.");
    }
    if (request.kind != Default) {
        TRY_LET(name, named ? singleName(request.name, "pipe") : Result<QString>(derived));
        if (name.endsWith("-STREAMING")) {
            return fail("A name that ends in -STREAMING is kept for a table's default pipe.");
        }
        choice.name = name;
    }
    choice.clusters = request.clusters && (request.kind == ByName || request.kind == Transform);
    if (choice.clusters && shape.clusteringKey.isEmpty()) {
        return fail(table.sql() + " has no clustering key, so its pipe cannot cluster at ingest time.");
    }
    for (const TableColumn& column : shape.columns) {
        if (request.kind == Transform && !column.generated) {
            choice.columns.append({column.name, column.type});
        }
    }
    return choice;
}

QString copyStatement(const TableProgress& table, KeyLookup lookup)
{
    const QString source = "FROM TABLE(DATA_SOURCE(TYPE => 'STREAMING'))";
    QStringList names;
    QStringList values;
    for (const Column& column : table.pipe->columns) {
        names.append(sql::quoteName(column.name));
        values.append(
            classicConversion(column, lookup == KeyLookup::AllowedInCopy
                                          ? valueInAnyCase(column.name)
                                          : "GET_IGNORE_CASE($1, " + sql::quoteString(column.name) + ')'));
    }
    const QString load = table.pipe->kind == PipeChoice::Kind::Transform
                             ? QString(" (\n    %1\n)\nFROM (\n    SELECT\n        %2\n    %3\n)")
                                   .arg(names.join(",\n    "), values.join(",\n        "), source)
                             : '\n' + source + "\nMATCH_BY_COLUMN_NAME = CASE_INSENSITIVE";
    return "COPY INTO " + table.table.sql() + load +
           (table.pipe->clusters ? "\nCLUSTER_AT_INGEST_TIME = TRUE" : "");
}

} // namespace snowdesk::migration
