#pragma once

#include "core/plan/Probe.h"
#include "core/sql/Procedure.h"

#include <QHash>
#include <QSet>

namespace snowdesk {

// Procedures as the account has them, by signature. One whose DDL could not be read has no `name`: only its
// rights and its body are known.
using LiveProcedures = QHash<QString, sql::Procedure>;

// Those of `signatures` that exist. Takes one round trip for each schema, and one more for each procedure
// that is not as Snowdesk left it.
Result<LiveProcedures> readLiveProcedures(Connection& connection, const QSet<QString>& signatures,
                                          const std::stop_token& stop);

// Its fields are the rights and the body.
Probe procedureProbe(const QString& signature);

} // namespace snowdesk
