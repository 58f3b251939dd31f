#include "core/sql/Procedure.h"

#include "core/sql/Literals.h"
#include "core/sql/Names.h"

namespace snowdesk::sql {
namespace {

QString firstLine(const Procedure& procedure)
{
    QStringList arguments;
    for (const Argument& argument : procedure.arguments) {
        arguments.append(argument.declared() +
                         (argument.defaultValue.isEmpty() ? "" : " DEFAULT " + argument.defaultValue));
    }
    QString line = "CREATE ";
    line += procedure.onExisting == OnExisting::Replace ? "OR REPLACE " : "";
    line += procedure.onExisting == OnExisting::Alter ? "OR ALTER " : "";
    line += procedure.secure ? "SECURE PROCEDURE " : "PROCEDURE ";
    line += procedure.onExisting == OnExisting::Keep ? "IF NOT EXISTS " : "";
    return line + quoteName(procedure.name) + '(' + arguments.join(", ") + ')';
}

} // namespace

QString Procedure::signature() const
{
    QStringList types;
    for (const Argument& argument : arguments) {
        types.append(argument.type);
    }
    return sql::signature(name, types);
}

QString Procedure::sql() const
{
    QString text = firstLine(*this);
    const auto clause = [&](bool present, const QString& written) {
        if (present) {
            text += "\n    " + written;
        }
    };
    clause(copyGrants, "COPY GRANTS");
    clause(true, "RETURNS " + returns);
    clause(true, "LANGUAGE " + language);
    clause(!runtimeVersion.isEmpty(), "RUNTIME_VERSION = " + quoteString(runtimeVersion));
    clause(!packages.isEmpty(), "PACKAGES = " + quoteStrings(packages));
    clause(!imports.isEmpty(), "IMPORTS = " + quoteStrings(imports));
    clause(!handler.isEmpty(), "HANDLER = " + quoteString(handler));
    for (const QString& other : otherClauses) {
        clause(true, other);
    }
    clause(!comment.isEmpty(), "COMMENT = " + quoteString(comment));
    clause(!executeAs.isEmpty(), "EXECUTE AS " + executeAs);
    if (body) {
        text += "\nAS " + quoteBody(*body);
    }
    return text;
}

} // namespace snowdesk::sql
