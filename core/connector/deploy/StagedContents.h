#pragma once

#include "core/connector/deploy/Stage.h"

namespace snowdesk {

// Learns what the staged copies of the app's files, and the receipts, hold, unless that was done before.
// LIST's sums do not tell on a stage with the default encryption, so there each upload is downloaded once and
// its sum remembered.
Status examineStaged(Connection& connection, const sql::ObjectName& stage, const AppFiles& files,
                     StagedFiles& staged, const std::stop_token& stop);

} // namespace snowdesk
