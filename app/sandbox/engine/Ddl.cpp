#include "app/sandbox/engine/Ddl.h"

#include "app/sandbox/engine/Procedures.h"
#include "core/sql/Literals.h"
#include "core/sql/Names.h"

namespace snowdesk::sandbox {
namespace {

QString alwaysQuoted(QString name)
{
    return '"' + name.replace('"', "\"\"") + '"';
}

class DdlWriter {
public:
    DdlWriter(const Context& context, bool qualified) : m_context(context), m_qualified(qualified) {}

    QString write(const Object& object) const
    {
        m_context.requireOwned(object);
        switch (object.kind) {
        case Kind::Schema:
            return schema(object);
        case Kind::Table:
            return table(object);
        case Kind::Procedure:
            return procedure(object);
        case Kind::Pipe:
            return "create or replace pipe " + name(object) + " as " + object["definition"] + ';';
        case Kind::Task:
            return "create or replace task " + name(object) + "\n\tas " + object["definition"] + ';';
        default:
            refuseUnsupported("GET_DDL of a " + kindName(object.kind).toLower());
        }
    }

private:
    QString name(const Object& object) const
    {
        const Path path = object.path.mid(0, 3);
        if (m_qualified) {
            return sql::quoteName(path);
        }
        return object.kind == Kind::Procedure ? alwaysQuoted(path.last()) : sql::quoteName(path.last());
    }

    QString quoted(QString text) const
    {
        return m_context.account.variants.is("ddlBackslashes", "doubled")
                   ? sql::quoteString(text)
                   : '\'' + text.replace('\'', "''") + '\'';
    }

    QString schema(const Object& object) const
    {
        QString text = "create or replace schema " + name(object) + ";\n\n";
        for (const Kind kind : {Kind::Table, Kind::Procedure, Kind::Pipe, Kind::Task}) {
            for (const Object* inner : m_context.account.catalog.under(kind, object.path)) {
                text += (*inner)["is_snowflake_managed"] == "true" ? "" : write(*inner) + '\n';
            }
        }
        return text;
    }

    QString table(const Object& object) const
    {
        if (object["is_dynamic"] == "Y") {
            return object["text"] + ';';
        }
        QStringList columns;
        for (const Column& column : object.columns) {
            columns.append('\t' + sql::quoteName(column.name) + ' ' + column.type +
                           (column.nullable ? "" : " NOT NULL") +
                           (column.defaultValue.isEmpty() ? "" : " DEFAULT " + column.defaultValue));
        }
        return "create or replace TABLE " + name(object) +
               object["cluster_by"].replace("LINEAR", " cluster by ") + " (\n" + columns.join(",\n") + "\n);";
    }

    QString procedure(const Object& object) const
    {
        const sql::Procedure& procedure = *object.procedure;
        const Properties details = procedureDetails(m_context, object);
        QStringList arguments;
        for (const sql::Argument& argument : procedure.arguments) {
            arguments.append(alwaysQuoted(argumentName(argument)) + ' ' + sql::canonicalType(argument.type) +
                             (argument.defaultValue.isEmpty() ? "" : " DEFAULT " + argument.defaultValue));
        }
        QStringList lines = {QString("CREATE OR REPLACE %1PROCEDURE %2(%3)")
                                 .arg(procedure.secure ? "SECURE " : "", name(object), arguments.join(", ")),
                             "RETURNS " + details["returns"], "LANGUAGE " + procedure.language};
        const auto clause = [&](const QString& opening, const QStringList& values,
                                const QString& closing = {}) {
            QStringList items;
            for (const QString& value : values) {
                items.append(quoted(value));
            }
            if (!values.join("").isEmpty()) {
                lines.append(opening + items.join(',') + closing);
            }
        };
        clause("RUNTIME_VERSION = ", {procedure.runtimeVersion});
        clause("PACKAGES = (", procedure.packages, ")");
        clause("HANDLER = ", {procedure.handler});
        clause("IMPORTS = (", procedure.imports, ")");
        lines += procedure.otherClauses;
        clause("COMMENT=", {procedure.comment});
        lines.append("EXECUTE AS " + details["execute as"]);
        clause("AS ", {procedure.body.value_or("")});
        return lines.join('\n') + ';';
    }

    const Context& m_context;
    bool m_qualified;
};

} // namespace

Value getDdl(const Context& context, const Row& arguments)
{
    const QString written =
        arguments[0].text.value_or("").replace('_', ' ') + ' ' + arguments[1].text.value_or("");
    Query unrecorded;
    Statement reader(context, written, unrecorded);
    const Object& object = reader.existing(reader.objectKind());
    reader.expectEnd();
    return {DdlWriter(context, arguments.value(2).isTrue()).write(object)};
}

} // namespace snowdesk::sandbox
