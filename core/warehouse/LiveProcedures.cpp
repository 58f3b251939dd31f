#include "core/warehouse/LiveProcedures.h"

#include "core/account/AccountErrors.h"
#include "core/base/Parallel.h"
#include "core/base/Seal.h"
#include "core/sql/Literals.h"
#include "core/sql/Procedure.h"
#include "core/sql/Splitter.h"

namespace snowdesk {
namespace {

struct SchemaReading {
    QHash<QString, LiveProcedure> intact;
    QList<sql::ObjectName> doubtful;
};

// GET_DDL re-quotes bodies in a way that is not documented for backslashes, so a body from it is believed
// only when its seal holds. Any other procedure is doubtful, and DESC settles it.
SchemaReading interpretDdl(const QString& ddl, const QList<sql::ObjectName>& wanted)
{
    const sql::SplitScript split = sql::split(ddl);
    bool complete = !split.problem;
    QHash<QString, LiveProcedure> found;
    for (const sql::Statement& statement : split.statements) {
        if (!sql::createsProcedure(statement.text)) {
            continue;
        }
        const auto procedure = sql::parseProcedure(statement.text);
        complete = complete && procedure.has_value();
        if (procedure && procedure->arguments.isEmpty()) {
            found.insert(procedure->name.last(),
                         {procedure->executeAs.isEmpty() ? "OWNER" : procedure->executeAs,
                          procedure->body.value_or(QString())});
        }
    }
    SchemaReading reading;
    for (const sql::ObjectName& name : wanted) {
        const auto live = found.constFind(name.name);
        if (live != found.cend() && checkSeal(live->body) == Seal::Intact) {
            reading.intact.insert(name.sql(), *live);
        } else if (live != found.cend() || !complete) {
            reading.doubtful.append(name);
        }
    }
    return reading;
}

Result<SchemaReading> readSchema(Connection& connection, const QList<sql::ObjectName>& names,
                                 const std::stop_token& stop)
{
    const auto ddl = connection.read(
        "SELECT GET_DDL('SCHEMA', " + sql::quoteString(names.first().schemaSql()) + ", TRUE)", stop);
    if (ddl) {
        return interpretDdl(ddl->firstValue(), names);
    }
    if (isCancelled(ddl.error()) || isUnanswered(ddl.error()) || isExpired(ddl.error())) {
        return fail(ddl.error());
    }
    // The schema's DDL can be too large for one cell, or hold something that the role may not read.
    return SchemaReading{{}, names};
}

Result<std::optional<LiveProcedure>> describeProcedure(Connection& connection, const sql::ObjectName& name,
                                                       const std::stop_token& stop)
{
    TRY_LET(described, unlessMissing(connection.read(procedureProbe(name).sql, stop)));
    if (!described) {
        return std::nullopt;
    }
    return LiveProcedure{described->property(u"execute as"), described->property(u"body")};
}

} // namespace

Result<QHash<QString, LiveProcedure>>
readLiveProcedures(Connection& connection, const QList<sql::ObjectName>& names, const std::stop_token& stop)
{
    QMap<QString, QList<sql::ObjectName>> bySchema;
    for (const sql::ObjectName& name : names) {
        bySchema[name.schemaSql()].append(name);
    }
    TRY_LET(readings,
            mapParallel(bySchema.values(), connection.width(), [&](const QList<sql::ObjectName>& inSchema) {
                return readSchema(connection, inSchema, stop);
            }));
    QHash<QString, LiveProcedure> live;
    QList<sql::ObjectName> doubtful;
    for (const SchemaReading& reading : readings) {
        live.insert(reading.intact);
        doubtful += reading.doubtful;
    }
    TRY_LET(described, mapParallel(doubtful, connection.width(), [&](const sql::ObjectName& name) {
                return describeProcedure(connection, name, stop);
            }));
    for (qsizetype index = 0; index < doubtful.size(); ++index) {
        if (described[index]) {
            live.insert(doubtful[index].sql(), *described[index]);
        }
    }
    return live;
}

Probe procedureProbe(const sql::ObjectName& name)
{
    return {.sql = "DESC PROCEDURE " + name.sql() + "()", .fields = {"execute as", "body"}};
}

} // namespace snowdesk
