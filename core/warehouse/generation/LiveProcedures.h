#pragma once

#include "core/base/Seal.h"
#include "core/plan/Probe.h"
#include "core/warehouse/generation/WantedProcedures.h"

#include <QHash>

namespace snowdesk {

// A procedure as the account has it.
struct LiveProcedure {
    Seal seal = Seal::Absent;
    bool callersRights = false;
    TextDigest body{};
    Outline outline;
    QString comment;
    // One whose DDL could not be read has no `name`: only its rights and its body are known.
    std::function<sql::Procedure()> parse;

    // From traceProcedures.
    bool ours = false;       // it came from a version of the project that this checkout has held
    QString pushedElsewhere; // or else who pushed it, if that is known
};

// By signature.
using LiveProcedures = QHash<QString, LiveProcedure>;

// Those of `signatures` that exist, from the DDL of their schemas. One that is not as Snowdesk left it, or
// that SHOW has `listed` and the DDL lacks, takes a round trip of its own.
Result<LiveProcedures> readLiveProcedures(Connection& connection, const QStringList& signatures,
                                          const Catalog& listed, const std::stop_token& stop);

// Its fields are the rights and the body.
Probe procedureProbe(const QString& signature);

} // namespace snowdesk
