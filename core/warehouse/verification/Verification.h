#pragma once

#include "core/warehouse/assignment/ObjectList.h"
#include "core/warehouse/verification/QueryHistory.h"

namespace snowdesk {

enum class Confirmation { Failed, Mismatch, Confirmed, NoEvidence };

// "failed", "mismatch", "confirmed", "no evidence"
QString confirmationName(Confirmation verdict);

// Where an object's latest run did its work, beside where it should have. Names are the account's.
struct RunEvidence {
    QString object;
    QString expected; // empty when it is to run on its caller's
    QStringList observed;
    Confirmation verdict = Confirmation::NoEvidence;
    QDateTime ranAt;
    QString queryId; // of the statement that decided it
    QString note;
};

// Judges each row that has a procedure. History links no statement to its CALL, so a run is the DML of the
// call's session between its start and its end. The CALL itself proves nothing: it is on the caller's
// warehouse.
QList<RunEvidence> judgeRuns(const QList<ObjectRow>& rows, const Environment& environment,
                             const QueryHistory& history);

// Reads as much history as that takes. Needs a running warehouse.
Result<QList<RunEvidence>> verifyRuns(Connection& connection, const QList<ObjectRow>& rows,
                                      const Environment& environment, const std::stop_token& stop = {});

// "3 confirmed, 1 mismatch, 2 with no evidence"
QString summarize(const QList<RunEvidence>& evidence);
// Whether a latest run failed, or ran on another warehouse.
bool anyWentWrong(const QList<RunEvidence>& evidence);

} // namespace snowdesk
