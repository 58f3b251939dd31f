#pragma once

#include "core/account/Connection.h"
#include "core/sql/Names.h"

#include <QHash>

#include <optional>

namespace snowdesk {

struct LiveProcedure {
    QString executeAs;
    QString body;

    // The form that diffs show and that drift checks compare.
    QString text() const;
};

// Those of `names` that exist, by SQL name. Takes one round trip for each schema, and one more for each
// procedure that is not as Snowdesk left it.
Result<QHash<QString, LiveProcedure>>
readLiveProcedures(Connection& connection, const QList<sql::ObjectName>& names, const std::stop_token& stop);

// One procedure that takes no arguments, exactly as the account holds it.
Result<std::optional<LiveProcedure>> describeProcedure(Connection& connection, const sql::ObjectName& name,
                                                       const std::stop_token& stop);

} // namespace snowdesk
