#include "app/sandbox/engine/Ddl.h"

#include "app/sandbox/engine/Procedures.h"
#include "app/sandbox/engine/Tables.h"
#include "core/sql/Literals.h"
#include "core/sql/Names.h"

namespace snowdesk::sandbox {
namespace {

QString alwaysQuoted(QString name)
{
    return '"' + name.replace('"', "\"\"") + '"';
}

// Nothing for an empty value.
QString labelled(const QString& opening, const QString& value, const QString& closing = {})
{
    return value.isEmpty() ? QString() : opening + value + closing;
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
            return task(object);
        case Kind::View:
            return QString("create or replace %1view %2%3;")
                .arg(object["is_secure"] == "true" ? "secure " : "", name(object), object["definition"]);
        case Kind::Streamlit:
            // Snowflake does not close the first quote.
            return QString("create or replace streamlit %1\n\troot_location='%2\n\tmain_file='%3';")
                .arg(name(object), object["root_location"], object["main_file"]);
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
        // The order is not documented, so Streamlits go where their open quote does most harm.
        for (const Kind kind :
             {Kind::Streamlit, Kind::Table, Kind::View, Kind::Procedure, Kind::Pipe, Kind::Task}) {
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
            columns.append(sql::quoteName(column.name) + ' ' + column.type +
                           (column.nullable ? "" : " NOT NULL") + labelled(" DEFAULT ", column.defaultValue) +
                           labelled(" autoincrement ", column.numbering) +
                           labelled(" AS (", column.expression, ")"));
        }
        QStringList key;
        for (const Column& column : primaryKeyOf(object)) {
            key.append(sql::quoteName(column.name));
        }
        if (!key.isEmpty()) {
            columns.append(labelled("constraint ", object["constraint_name"], " ") + "primary key (" +
                           key.join(", ") + ')');
        }
        columns += object["constraints"].split(QChar(), Qt::SkipEmptyParts);
        const QString kind = QString(object["kind"] == "TRANSIENT" ? "TRANSIENT " : "") +
                             (object["is_hybrid"] == "Y" ? "HYBRID " : "") +
                             (object["is_iceberg"] == "Y" ? "ICEBERG " : "");
        return "create or replace " + kind + "TABLE " + name(object) +
               object["cluster_by"].replace("LINEAR", " cluster by ") + " (\n\t" + columns.join(",\n\t") +
               "\n)" + labelled("\n EXTERNAL_VOLUME = '", object["external_volume"], "'") +
               labelled("\n CATALOG = '", object["catalog"], "'") + ';';
    }

    QString task(const Object& object) const
    {
        return "create or replace task " + name(object) + labelled("\n\twarehouse=", object["warehouse"]) +
               labelled("\n\tschedule='", object["schedule"], "'") +
               labelled("\n\tafter ", object["after"].split(QChar(), Qt::SkipEmptyParts).join(", ")) +
               labelled("\n\twhen ", object["condition"]) + "\n\tas " + object["definition"] + ';';
    }

    QString procedure(const Object& object) const
    {
        const sql::Procedure& procedure = *object.procedure;
        const Properties details = procedureDetails(m_context, object);
        QStringList arguments;
        for (const sql::Argument& argument : procedure.arguments) {
            arguments.append(alwaysQuoted(argumentName(argument)) + ' ' + shownType(argument) +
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
