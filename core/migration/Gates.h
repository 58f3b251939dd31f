#pragma once

#include "core/migration/Survey.h"

namespace snowdesk::migration {

struct Gate {
    bool open = false;
    QString summary; // what opened it, or what keeps it closed
};

// The gate at the end of the step that the table is at.
Gate gateOf(const TableProgress& table, const Evidence& evidence, int settleSeconds);

// What to do about the worst thing that keeps its gate closed, where the summary does not say.
QString adviceFor(const TableProgress& table, const Evidence& evidence);

// Moves the table to its next step and records what the evidence showed. A closed gate needs a `reason`.
Status passGate(TableProgress& table, const Evidence& evidence, int settleSeconds, const QString& reason);

// Returns the table to a step that it has passed. Its log keeps all that happened.
void reopen(TableProgress& table, Phase phase, const QDateTime& now);

} // namespace snowdesk::migration
