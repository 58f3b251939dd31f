#include "core/warehouse/generation/LiveProcedures.h"

#include "core/account/AccountErrors.h"
#include "core/account/SchemaDdl.h"
#include "core/base/Files.h"
#include "core/base/Parallel.h"
#include "core/sql/Cursor.h"
#include "core/sql/Splitter.h"

#include <QSet>

#include <mutex>

namespace snowdesk {
namespace {

struct SchemaReading {
    LiveProcedures found;
    QStringList doubtful;
};

LiveProcedure summaryOf(const sql::Procedure& procedure, std::function<sql::Procedure()> parse)
{
    const QString body = procedure.body.value_or(QString());
    return {checkSeal(body),    procedure.executeAs == u"CALLER",
            digestOfText(body), Outline::of(body),
            procedure.comment,  std::move(parse)};
}

// GET_DDL re-quotes bodies in a way that is not documented for backslashes, so a body from it is believed
// only when its seal holds. Any other procedure is doubtful, and DESC settles it.
SchemaReading interpretDdl(const QString& ddl, const QStringList& signatures, const QSet<QString>& listed)
{
    QSet<QString> wanted(signatures.begin(), signatures.end());
    const sql::SplitScript split = sql::split(ddl);
    bool complete = !split.problem;
    SchemaReading reading;
    for (const sql::Statement& statement : split.statements) {
        if (!sql::createsProcedure(statement.text)) {
            continue;
        }
        auto procedure = sql::parseProcedure(statement.text);
        complete = complete && procedure.has_value();
        if (const auto asked = wanted.constFind(procedure ? procedure->signature() : QString());
            asked != wanted.cend()) {
            // Uncompressed, 100,000 of these would take the window past 1 GB.
            const LiveProcedure live = summaryOf(*procedure, [text = compressed(statement.text.toUtf8())] {
                return sql::parseProcedure(QString::fromUtf8(QByteArrayView(qUncompress(text)))).value();
            });
            if (live.seal != Seal::Intact || procedure->executeAs.isEmpty()) {
                reading.doubtful.append(*asked);
            }
            reading.found.insert(*asked, live);
            wanted.erase(asked);
        }
    }
    reading.doubtful += (complete ? wanted.intersect(listed) : wanted).values();
    return reading;
}

Result<std::optional<LiveProcedure>> describe(Connection& connection, const QString& signature,
                                              const LiveProcedure& fromDdl, const QString& comment,
                                              const std::stop_token& stop)
{
    TRY_LET(details, unlessMissing(connection.read(procedureProbe(signature).sql, stop)));
    if (!details) {
        return std::nullopt;
    }
    sql::Procedure procedure = fromDdl.parse ? fromDdl.parse() : sql::Procedure{.comment = comment};
    procedure.executeAs = details->property(u"execute as");
    procedure.body = details->property(u"body");
    return summaryOf(procedure, [procedure] { return procedure; });
}

} // namespace

Result<LiveProcedures> readLiveProcedures(Connection& connection, const QStringList& signatures,
                                          const Catalog& listed, const std::stop_token& stop)
{
    QMap<QString, QStringList> bySchema;
    QMap<QString, qsizetype> sizes;
    for (const QString& signature : signatures) {
        const QString schema = sql::quoteName(sql::Cursor(signature).name().first(2));
        bySchema[schema].append(signature);
        ++sizes[schema];
    }
    const QSet<QString> known(listed.generated.begin(), listed.generated.end());
    LiveProcedures live;
    QStringList doubtful;
    std::mutex mutex;
    TRY(readSchemaDdls(connection, sizes, stop, [&](const QString& schema, const SchemaDdl& ddl) {
        const QStringList wanted = bySchema.value(schema);
        const SchemaReading reading = ddl ? interpretDdl(*ddl, wanted, known) : SchemaReading{{}, wanted};
        const std::scoped_lock lock(mutex);
        live.insert(reading.found);
        doubtful += reading.doubtful;
        return Status();
    }));
    TRY_LET(described, mapParallel(doubtful, connection.width(), [&](const QString& signature) {
                return describe(connection, signature, live.value(signature),
                                listed.pushes.value(signature).comment, stop);
            }));
    for (qsizetype index = 0; index < doubtful.size(); ++index) {
        if (described[index]) {
            live.insert(doubtful[index], *described[index]);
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
