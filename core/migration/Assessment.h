#pragma once

#include "core/account/Connection.h"
#include "core/migration/Progress.h"

namespace snowdesk::migration {

constexpr qsizetype channelsPerPipe = 2000;

struct TableColumn : Column {
    QString defaultValue;
    bool generated = false; // an identity or a virtual column
};

struct TableShape {
    QList<TableColumn> columns;
    QString clusteringKey;
    bool evolves = false; // new keys become new columns
};

// Needs no warehouse.
Result<TableShape> readShape(Connection& connection, const sql::ObjectName& table,
                             const std::stop_token& stop);

// A way in which the same rows would be stored differently, without any error.
struct Hazard {
    QString code;
    QString column;
    QString type;
    QString change;
    bool keptByTransform = false;
};

QList<Hazard> hazardsOf(const TableShape& shape);

struct Difference {
    QString area;
    QString classic;
    QString highPerformance;
};

const QList<Difference>& architectureDifferences();

// "High-performance: 3.70 credits a month. Classic: 7.30."
QString costComparison(const Costs& costs);

} // namespace snowdesk::migration
