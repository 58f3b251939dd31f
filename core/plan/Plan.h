#pragma once

#include "core/base/Diagnostic.h"
#include "core/plan/Probe.h"

#include <functional>
#include <optional>

namespace snowdesk {

enum class Action { Create, Replace, Alter, Drop, Grant, Call, Suspend, Resume, Upload, Validate, Upgrade };

enum class Risk {
    Safe,       // adds something, or only reads
    Caution,    // changes what already runs
    Destructive // loses something that the project cannot make again
};

QString actionName(Action action);
QString riskName(Risk risk);
// History stores names, never numbers. A name from a later version reads as the first value.
Action actionNamed(const QString& name);
Risk riskNamed(const QString& name);

// Opens the drift of a step that only waits for another, whose drift it is.
inline const QString heldBackBy = QStringLiteral("Held back by ");

struct PlannedStep;

// One statement, with all that is needed to review it and to run it safely.
struct Step {
    QString object;
    Action action = Action::Create;
    Risk risk = Risk::Safe;
    QString reason;
    QString sql;
    QString undoSql;    // empty when no statement can undo it
    QString undoAdvice; // what to do then. Steps with the same advice share one warning.

    // It calls a load or a wrapper: see Connection::runLoad.
    bool runsLoad = false;

    // The two sides of the diff.
    Definition before;
    Definition after;

    // Why `before` is someone else's work. Such a step runs only when the user chooses to overwrite.
    QString drift;

    // Earlier steps, by index, that must be done first.
    QList<qsizetype> needs;

    // Makes this a clean-up for that step: it runs whenever that one did, once `needs` have ended in any
    // way, even after a failure or a cancel. If the account refuses it, `needs` are undone and it runs again.
    std::optional<qsizetype> cleansUpAfter;

    // The step is refused unless, just before it runs, this still reads `before`.
    std::optional<Probe> probe;

    // The same guard, for what no probe can read: whether the account is still as the plan found it.
    std::function<Result<bool>(Connection&, const std::stop_token&)> stillAsPlanned;
    // It is asked again once the statement has run, because the statement reads what it guards.
    bool guardsAfterwards = false;

    // Local work that must succeed just before the statement is sent.
    std::function<Status()> prepare;

    // For statements that report failure in their rows.
    std::function<Status(const ResultSet&)> verify;
    // Stands in for that in a clean-up, which history must be able to run: a pattern that a good reply has.
    QString goodReply;

    operator PlannedStep() const;
};

// A step as a plan holds it: what a list shows and the executor orders by. A plan can have 100,000 steps with
// kilobytes of text each, so the rest is made only when it is asked for.
struct PlannedStep {
    QString object;
    Action action = Action::Create;
    Risk risk = Risk::Safe;
    QString reason;
    QString drift;
    QList<qsizetype> needs;
    std::optional<qsizetype> cleansUpAfter;
    // Gives the other members, always the same.
    std::function<Step()> makeText;
    QLatin1String feature; // only for grouping a list

    Step withText() const;
    // "DATABASE.SCHEMA", or empty when its object is in none.
    QStringView schema() const;
};

struct Plan {
    QList<PlannedStep> steps;
    QList<PlannedStep>
        orphans;             // drops of what Snowdesk made and the project no longer has; run only on request
    Diagnostics diagnostics; // an error names something that had to be left out
    QStringList unchanged;   // the objects that already match
    Identity madeFor;
    qint64 undoes = 0;    // the recorded push that this plan reverses
    bool partial = false; // steps were left out of it

    // Returns the step's index, for others to depend on.
    qsizetype add(const Step& step) { return addPlanned(step); }
    qsizetype addPlanned(PlannedStep step);
    void append(Plan other);
    // The chosen steps with all that they need, and the clean-ups that those call for.
    Plan subset(const QList<qsizetype>& chosen) const;
    qsizetype count(Risk risk) const;
    qsizetype countDrifted() const;

    // "3 changes, 1 destructive", or "Nothing to do"
    QString summary() const;

    // Every statement in an order that works, for another client to run. That client checks no drift, so a
    // drifted step is commented out. Prepares the files that the statements upload.
    Result<QString> script() const;
};

// `feature` is a literal.
Plan ofFeature(const char* feature, Plan plan);

} // namespace snowdesk
