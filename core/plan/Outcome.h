#pragma once

#include "core/plan/Plan.h"

namespace snowdesk {

enum class StepState {
    NotRun,
    Running,
    Done,
    Failed,
    Refused, // it would have overwritten someone else's work
    Unknown  // it was sent and no answer came
};

QString stateName(StepState state);
// NotRun for no name.
StepState stateNamed(const QString& name);

inline bool mayHaveRun(StepState state)
{
    return state == StepState::Done || state == StepState::Unknown;
}

struct Outcome {
    StepState state = StepState::NotRun;
    QString message;
    Definition theirs; // what a refused step found in the account
    QString trace;     // the driver's, which history does not keep
    QString mark;      // of a suspend: see Suspension.h
};

struct StepChange {
    qsizetype index = 0;
    Outcome outcome;
};

// "40 done, 1 failed, 2 not run"
QString summarize(const QList<Outcome>& outcomes);
bool allDone(const QList<Outcome>& outcomes);

} // namespace snowdesk
