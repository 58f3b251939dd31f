#pragma once

#include "core/connector/deploy/LiveApp.h"
#include "core/plan/Plan.h"

#include <QDateTime>

// Looking at and steering installed apps. Application and warehouse names are stored names.
namespace snowdesk {

struct InstalledProcedure {
    QString signature;
    bool hidden = false; // the app should have it, and the role cannot see it
};

// Needs no warehouse. What the app should have is known from `project` if that deploys it, and otherwise
// from the catalog if it is a connector.
Result<QList<InstalledProcedure>> listInstalledProcedures(Connection& connection, const QString& application,
                                                          const NativeApp* project,
                                                          const std::stop_token& stop);

struct ConnectorState {
    QString status; // CONFIGURING, STARTED, PAUSED or ERROR
    QString configurationStatus;

    // Runs a procedure, and so wakes a warehouse.
    static Result<ConnectorState> read(Connection& connection, const QString& application,
                                       const std::stop_token& stop);
};

using HourlyRows = QList<std::pair<QDateTime, qint64>>;

// Whatever the role cannot see, or the connector lacks the component for, holds nothing.
struct ConnectorActivity {
    std::optional<QString> sync;
    QDateTime lastSync;
    std::optional<QString> warehouse;     // the configured one, or else that of WAREHOUSE_REFERENCE
    std::optional<HourlyRows> hourlyRows; // the newest 168 hours with runs, oldest first

    static Result<ConnectorActivity> read(Connection& connection, const QString& application,
                                          const std::stop_token& stop);
};

Plan planPause(const QString& application);
Plan planResume(const QString& application);

// Pauses, updates and resumes a running connector; only updates a paused one. `warehouse` is as typed.
Result<Plan> planWarehouseChange(Connection& connection, const QString& application, const QString& warehouse,
                                 const std::stop_token& stop);

} // namespace snowdesk
