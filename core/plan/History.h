#pragma once

#include "core/plan/Outcome.h"

#include <QDateTime>

namespace snowdesk {

class LocalStore;

struct RecordedStep {
    QString object;
    QString action;
    QString sql;
    QString undoSql;
    Definition before;
    Definition after;
    Outcome outcome;
};

struct RecordedPush {
    qint64 id = 0;
    QDateTime startedAt;
    QString connection;
    Identity identity;
    QList<RecordedStep> steps;

    QList<Outcome> outcomes() const;
};

// Every push from one project, written before each step starts and after it ends.
class History {
public:
    static Result<History> open(const QString& projectRoot);

    // Returns the new push's id.
    Result<qint64> begin(const Plan& plan, const QString& connection);
    Status record(qint64 push, const QList<StepChange>& changes);

    // Newest first.
    Result<QList<RecordedPush>> recent(int limit);

private:
    Result<QList<RecordedStep>> stepsOf(qint64 push);

    std::shared_ptr<LocalStore> m_store;
    QString m_project;
};

} // namespace snowdesk
