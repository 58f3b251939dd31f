#pragma once

#include "core/plan/Probe.h"
#include "core/sql/Names.h"

#include <QHash>

#include <optional>

namespace snowdesk {

struct LiveProcedure {
    QString executeAs;
    QString body;
};

// Those of `names` that exist, by SQL name. Takes one round trip for each schema, and one more for each
// procedure that is not as Snowdesk left it.
Result<QHash<QString, LiveProcedure>>
readLiveProcedures(Connection& connection, const QList<sql::ObjectName>& names, const std::stop_token& stop);

// Reads a procedure that takes no arguments. Its fields are the rights and the body.
Probe procedureProbe(const sql::ObjectName& name);

} // namespace snowdesk
