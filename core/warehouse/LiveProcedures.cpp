#include "core/warehouse/LiveProcedures.h"

#include "core/account/AccountErrors.h"
#include "core/account/CatalogDefinitions.h"
#include "core/base/Parallel.h"
#include "core/base/Seal.h"
#include "core/project/TypedNames.h"
#include "core/sql/Splitter.h"

namespace snowdesk {
namespace {

struct SchemaReading {
    LiveProcedures found;
    QStringList doubtful;
};

// GET_DDL re-quotes bodies in a way that is not documented for backslashes, so a body from it is believed
// only when its seal holds. Any other procedure is doubtful, and DESC settles it.
SchemaReading interpretDdl(const QString& ddl, QSet<QString> wanted)
{
    const sql::SplitScript split = sql::split(ddl);
    bool complete = !split.problem;
    SchemaReading reading;
    for (const sql::Statement& statement : split.statements) {
        if (!sql::createsProcedure(statement.text)) {
            continue;
        }
        auto procedure = sql::parseProcedure(statement.text);
        complete = complete && procedure.has_value();
        const QString signature = procedure ? procedure->signature() : QString();
        if (wanted.remove(signature)) {
            if (checkSeal(procedure->body.value_or(QString())) != Seal::Intact ||
                procedure->executeAs.isEmpty()) {
                reading.doubtful.append(signature);
            }
            reading.found.insert(signature, *procedure);
        }
    }
    if (!complete) {
        reading.doubtful += wanted.values();
    }
    return reading;
}

} // namespace

Result<LiveProcedures> readLiveProcedures(Connection& connection, const QSet<QString>& signatures,
                                          const std::stop_token& stop)
{
    QMap<QString, QSet<QString>> bySchema;
    for (const QString& signature : signatures) {
        TRY_LET(key, ObjectKey::parse(signature));
        bySchema[key.name.schemaSql()].insert(signature);
    }
    TRY_LET(readings, mapParallel(bySchema.keys(), connection.width(),
                                  [&](const QString& schema) -> Result<SchemaReading> {
                                      TRY_LET(ddl, readSchemaDdl(connection, schema, stop));
                                      return ddl ? interpretDdl(*ddl, bySchema.value(schema))
                                                 : SchemaReading{{}, bySchema.value(schema).values()};
                                  }));
    LiveProcedures live;
    QStringList doubtful;
    for (const SchemaReading& reading : readings) {
        live.insert(reading.found);
        doubtful += reading.doubtful;
    }
    TRY_LET(described, mapParallel(doubtful, connection.width(), [&](const QString& signature) {
                return unlessMissing(connection.read(procedureProbe(signature).sql, stop));
            }));
    for (qsizetype index = 0; index < doubtful.size(); ++index) {
        if (const auto& details = described[index]) {
            live[doubtful[index]].executeAs = details->property(u"execute as");
            live[doubtful[index]].body = details->property(u"body");
        } else {
            live.remove(doubtful[index]);
        }
    }
    return live;
}

Probe procedureProbe(const QString& signature)
{
    return {.sql = "DESC PROCEDURE " + signature, .fields = {"execute as", "body"}};
}

} // namespace snowdesk
