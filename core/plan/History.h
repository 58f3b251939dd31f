#pragma once

#include "core/plan/Outcome.h"

#include <QDateTime>

namespace snowdesk {

class LocalStore;

// What a list of pushes shows of each.
struct PushSummary {
    qint64 id = 0;
    QDateTime startedAt;
    QString connection;
    Identity identity;
    qint64 undoes = 0;   // the push that this one was the undo of
    bool undone = false; // a later undo restored everything that it could
    bool ended = false;  // false while it runs, and after a crash until it is recovered
    QString result;      // "40 done, 1 failed"
    bool complete = false;
    bool isRun = false; // it only called, paused or resumed something, so it has no undo
    bool owes = false;  // a clean-up

    QString description() const;
};

struct RecordedPush {
    PushSummary summary;
    Plan plan;
    QList<Outcome> outcomes;

    // Only then is there anything to undo.
    bool changedDefinitions() const;
};

// The latest pushes from one project, written before each step starts and after it ends.
class History {
public:
    static constexpr int pushesKept = 200;
    // Large pushes go sooner, but never the latest few, nor one that owes a clean-up.
    static constexpr qint64 bytesKept = 100'000'000;
    static constexpr int pushesAlwaysKept = 10;

    static Result<History> open(const QString& projectRoot);

    // Returns the new push's id.
    Result<qint64> begin(const Plan& plan, const QString& connection);
    Status record(qint64 push, const QList<StepChange>& changes);
    // Drops the text of the steps that never ran.
    Status end(qint64 push, const QList<Outcome>& outcomes);

    // Newest first.
    Result<QList<PushSummary>> list();
    Result<RecordedPush> load(const PushSummary& summary);
    // The start of the latest push after `since` that changed a definition and stands. Invalid for none.
    Result<QDateTime> lastChangeAfter(const QDateTime& since);

private:
    Status insertStep(qint64 push, qsizetype position, const Step& step);
    Status forgetOldPushes(bool runs);

    std::shared_ptr<LocalStore> m_store;
    QString m_project;
};

} // namespace snowdesk
