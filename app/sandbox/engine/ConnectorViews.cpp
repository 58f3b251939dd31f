#include "app/sandbox/engine/Connector.h"

#include <QMap>

// A configured connector has made one run an hour for each feed, over the two days until now or until it
// stopped.
namespace snowdesk::sandbox {
namespace {

constexpr qint64 hour = 3'600'000;
const QStringList feeds = {"orders", "products", "returns"};

QList<Properties> ingestionRuns(const Properties& state)
{
    if (state["configurationStatus"] != "FINALIZED") {
        return {};
    }
    const qint64 until = state["status"] == "STARTED" ? now() : state["statusSince"].toLongLong();
    const qint64 lastHour = (until - 60'000) / hour;
    QList<Properties> runs;
    for (qint64 slot = lastHour - 47; slot <= lastHour; ++slot) {
        // Busiest in the afternoon.
        const qint64 trade = 13 - std::abs((slot + 21) % 24 - 12);
        for (qsizetype feed = 0; feed < feeds.size(); ++feed) {
            const bool failed = (slot * 3 + feed) % 61 == 0;
            const qint64 rows = failed ? 0 : (trade * 900 + slot * 7919 % 1100) / (1 + feed * 6);
            const qint64 seconds = 5 + rows / 400;
            const QString completed = QString::number(slot * hour + seconds * 1000);
            runs.append({{"RUN_ID", feeds[feed] + '-' + QString::number(slot)},
                         {"RESOURCE_INGESTION_DEFINITION_ID", feeds[feed]},
                         {"RESOURCE_INGESTION_DEFINITION_NAME", feeds[feed]},
                         {"STARTED_AT", QString::number(slot * hour)},
                         {"UPDATED_AT", completed},
                         {"COMPLETED_AT", completed},
                         {"STATUS", failed ? "FAILED" : "COMPLETED"},
                         {"INGESTED_ROWS", QString::number(rows)},
                         {"DURATION_S", QString::number(seconds)},
                         {"THROUGHPUT_RPS", QString::number(rows / seconds)}});
        }
    }
    return runs;
}

QList<Properties> hourlyTotals(const Properties& state)
{
    QMap<QString, qint64> totals;
    for (const Properties& run : ingestionRuns(state)) {
        totals[run["STARTED_AT"]] += run["INGESTED_ROWS"].toLongLong();
    }
    QList<Properties> rows;
    for (const auto& [start, total] : totals.asKeyValueRange()) {
        rows.append({{"RUN_DATE", start}, {"UPDATED_ROWS", QString::number(total)}});
    }
    return rows;
}

QList<Properties> syncStatus(const Properties& state)
{
    const QList<Properties> runs = ingestionRuns(state);
    const QString status =
        state["status"] == "PAUSED" ? "PAUSED" : (runs.isEmpty() ? "NOT_SYNCING" : "LAST_SYNCED");
    return {{{"STATUS", status}, {"LAST_SYNCED_AT", runs.value(runs.size() - 1)["COMPLETED_AT"]}}};
}

QList<Properties> definitions(const Properties& state)
{
    QList<Properties> rows;
    for (const QString& feed : state["configurationStatus"] == "FINALIZED" ? feeds : QStringList()) {
        rows.append({{"ID", feed}, {"RESOURCE_ID", R"({"feed": ")" + feed + "\"}"}, {"NAME", feed}});
    }
    return rows;
}

QList<Properties> configuration(const Properties& state)
{
    if (state["warehouse"].isEmpty()) {
        return {};
    }
    return {{{"CONFIG_GROUP", "connector_configuration"},
             {"CONFIG_KEY", "warehouse"},
             {"VALUE", state["warehouse"]},
             {"UPDATED_AT", state["statusSince"]}}};
}

struct ConnectorView {
    QString columns;
    QList<Properties> (*rows)(const Properties& state) = nullptr;
};

} // namespace

Rows connectorView(const Context& context, const Object& view)
{
    static const QHash<QString, ConnectorView> views = {
        {"SYNC_STATUS", {"STATUS LAST_SYNCED_AT:time", syncStatus}},
        {"CONNECTOR_STATS",
         {"RUN_ID RESOURCE_INGESTION_DEFINITION_ID INGESTION_CONFIGURATION_ID INGESTION_PROCESS_ID "
          "RESOURCE_INGESTION_DEFINITION_NAME STARTED_AT:time "
          "UPDATED_AT:time COMPLETED_AT:time STATUS INGESTED_ROWS:number DURATION_S:number "
          "THROUGHPUT_RPS:number METADATA:variant",
          ingestionRuns}},
        {"AGGREGATED_CONNECTOR_STATS", {"RUN_DATE:time UPDATED_ROWS:number", hourlyTotals}},
        {"INGESTION_DEFINITIONS", {"ID RESOURCE_ID:variant NAME IS_ENABLED:boolean=true", definitions}},
        {"CONNECTOR_CONFIGURATION", {"CONFIG_GROUP CONFIG_KEY VALUE UPDATED_AT:time", configuration}},
        {"PREREQUISITES",
         {"ID TITLE DESCRIPTION LEARNMORE_URL DOCUMENTATION_URL GUIDE_URL CUSTOM_PROPERTIES:variant "
          "IS_COMPLETED:boolean"}},
    };
    const ConnectorView known = views[view.path[2]];
    if (known.columns.isEmpty()) {
        refuseUnsupported("reading the view " + view.path[2]);
    }
    Rows result = Rows::withColumns(known.columns);
    if (known.rows) {
        for (const Properties& row :
             known.rows(connectorState(context.require(Kind::Database, view.path.first(1))))) {
            result.add(row);
        }
    }
    return result;
}

} // namespace snowdesk::sandbox
