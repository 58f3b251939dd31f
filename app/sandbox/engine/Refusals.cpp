#include "app/sandbox/engine/Refusals.h"

#include "core/sql/Names.h"

namespace snowdesk::sandbox {

void refuse(int code, const QString& sqlState, const QString& message)
{
    throw Error{.message = message, .code = code, .sqlState = sqlState};
}

void refuseCompilation(int code, const QString& sqlState, const QString& message)
{
    refuse(code, sqlState, "SQL compilation error:\n" + message);
}

void refuseSyntax(const Error& problem)
{
    const QString line = problem.place.line > 0 ? QString(" line %1").arg(problem.place.line) : QString();
    refuseCompilation(1003, "42000", "syntax error" + line + ": " + problem.message);
}

void refuseMissing(Kind kind, const Path& path)
{
    refuseCompilation(2003, kind == Kind::Table ? "42S02" : "02000",
                      QString("%1 '%2' does not exist or not authorized.")
                          .arg(kindName(kind), sql::quoteName(path.mid(0, 3))));
}

void refuseExisting(const Path& path)
{
    refuseCompilation(2002, "42710",
                      QString("Object '%1' already exists.").arg(sql::quoteName(path.mid(0, 3))));
}

void refuseIdentifier(const QString& name)
{
    refuseCompilation(904, "42000", QString("invalid identifier '%1'").arg(name));
}

void refuseValue(const QString& value, const QString& parameter)
{
    refuseCompilation(1008, "22023", QString("invalid value [%1] for parameter '%2'").arg(value, parameter));
}

void refuseUnsupported(const QString& feature)
{
    refuse(2, "0A000", QString("Unsupported feature '%1': the sandbox does not simulate it.").arg(feature));
}

QString kindName(Kind kind)
{
    static const QStringList names = {"Role",    "Warehouse", "Database",  "Schema",   "Table",
                                      "View",    "Task",      "Procedure", "Pipe",     "Stage",
                                      "Channel", "Channel",   "Version",   "Streamlit"};
    return names[int(kind)];
}

} // namespace snowdesk::sandbox
