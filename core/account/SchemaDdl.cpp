#include "core/account/SchemaDdl.h"

#include "core/account/AccountErrors.h"
#include "core/base/Parallel.h"
#include "core/sql/Literals.h"

#include <QRegularExpression>

#include <numeric>

namespace snowdesk {
namespace {

// GET_DDL leaves the quote of a Streamlit's root_location open, which would turn all that follows inside out.
QString withQuotesClosed(QString ddl)
{
    static const QRegularExpression open(
        R"((create or replace streamlit [^\n]+\n\s*root_location='[^'\n]*)\n)");
    return ddl.contains(u"root_location='") ? ddl.replace(open, "\\1'\n") : ddl;
}

// Empty when the account refuses any one of them.
Result<QStringList> readTogether(Connection& connection, const QStringList& schemas,
                                 const std::stop_token& stop)
{
    QStringList calls;
    for (const QString& schema : schemas) {
        calls.append("GET_DDL('SCHEMA', " + sql::quoteString(schema) + ", TRUE)");
    }
    TRY_LET(reply, unlessRefused(connection.read("SELECT " + calls.join(", "), stop)));
    QStringList ddls = reply ? std::exchange(reply->rows, {}).value(0) : QStringList();
    for (QString& ddl : ddls) {
        ddl = withQuotesClosed(std::move(ddl));
    }
    return ddls;
}

struct Batch {
    QStringList schemas;
    qsizetype objects = 0;
};

// The account works through a statement's calls in turn, so schemas share one only when they outnumber the
// statements that can be in flight.
QList<Batch> groupSchemas(const QMap<QString, qsizetype>& objectsBySchema, int width)
{
    constexpr qsizetype mostObjects = 200;
    const qsizetype mostSchemas = std::min<qsizetype>(16, (objectsBySchema.size() + width - 1) / width);
    QList<Batch> batches;
    for (const auto& [schema, objects] : objectsBySchema.asKeyValueRange()) {
        if (batches.isEmpty() || batches.last().schemas.size() == mostSchemas ||
            batches.last().objects + objects > mostObjects) {
            batches.emplace_back();
        }
        batches.last().schemas.append(schema);
        batches.last().objects += objects;
    }
    return batches;
}

} // namespace

Result<SchemaDdl> readSchemaDdl(Connection& connection, const QString& schema, const std::stop_token& stop)
{
    TRY_LET(ddls, readTogether(connection, {schema}, stop));
    return ddls.isEmpty() ? SchemaDdl() : ddls.first();
}

Status readSchemaDdls(Connection& connection, const QMap<QString, qsizetype>& objectsBySchema,
                      const std::stop_token& stop,
                      const std::function<Status(const QString& schema, const SchemaDdl& ddl)>& use)
{
    const QList<Batch> batches = groupSchemas(objectsBySchema, connection.width());
    // An object's DDL takes about 10 kB on its way in, so 100,000 at once would pass 1 GB.
    constexpr qsizetype objectsAtOnce = 10'000;
    const qsizetype objects = std::accumulate(objectsBySchema.begin(), objectsBySchema.end(), qsizetype(0));
    const auto threads = std::clamp<qsizetype>(
        batches.size() * objectsAtOnce / std::max(objects, objectsAtOnce), 1, connection.width());
    return forEachIndex(batches.size(), int(threads), [&](qsizetype index) -> Status {
        const QStringList& schemas = batches[index].schemas;
        TRY_LET(together, schemas.size() > 1 ? readTogether(connection, schemas, stop) : QStringList());
        for (qsizetype at = 0; at < schemas.size(); ++at) {
            TRY_LET(ddl, at < together.size() ? SchemaDdl(together[at])
                                              : readSchemaDdl(connection, schemas[at], stop));
            TRY(use(schemas[at], ddl));
        }
        return {};
    });
}

} // namespace snowdesk
