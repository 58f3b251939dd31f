#include "app/sandbox/engine/Connector.h"

#include <QMap>

namespace snowdesk::sandbox {
namespace {

constexpr qint64 hour = 3'600'000;

// A configured connector has run once an hour, over the two days until now or until it stopped.
QList<Properties> hourlyTotals(const Properties& state)
{
    if (state["configurationStatus"] != "FINALIZED") {
        return {};
    }
    const qint64 until = state["status"] == "STARTED" ? now() : state["statusSince"].toLongLong();
    const qint64 lastHour = (until - 60'000) / hour;
    QList<Properties> totals;
    for (qint64 slot = lastHour - 47; slot <= lastHour; ++slot) {
        // Busiest in the afternoon.
        const qint64 trade = 13 - std::abs((slot + 21) % 24 - 12);
        totals.append({{"RUN_DATE", QString::number(slot * hour)},
                       {"UPDATED_ROWS", QString::number(trade * 1100 + slot * 7919 % 1300)}});
    }
    return totals;
}

QList<Properties> syncStatus(const Properties& state)
{
    const QList<Properties> runs = hourlyTotals(state);
    const QString status =
        state["status"] == "PAUSED" ? "PAUSED" : (runs.isEmpty() ? "NOT_SYNCING" : "LAST_SYNCED");
    return {{{"STATUS", status}, {"LAST_SYNCED_AT", runs.value(runs.size() - 1)["RUN_DATE"]}}};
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
        {"AGGREGATED_CONNECTOR_STATS", {"RUN_DATE:time UPDATED_ROWS:number", hourlyTotals}},
        {"CONNECTOR_CONFIGURATION", {"CONFIG_GROUP CONFIG_KEY VALUE UPDATED_AT:time", configuration}},
    };
    const ConnectorView known = views[view.path[2]];
    if (!known.rows) {
        refuseUnsupported("reading the view " + view.path[2]);
    }
    Rows result = Rows::withColumns(known.columns);
    for (const Properties& row :
         known.rows(connectorState(context.require(Kind::Database, view.path.first(1))))) {
        result.add(row);
    }
    return result;
}

} // namespace snowdesk::sandbox
