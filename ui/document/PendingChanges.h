#pragma once

#include "core/plan/Executor.h"
#include "core/workspace/Planning.h"
#include "ui/document/AccountLink.h"

class QTimer;

namespace snowdesk::ui {

// The plan from the open project to the connected account, kept current, and the push that carries it out.
class PendingChanges : public QObject {
    Q_OBJECT

public:
    PendingChanges(const ProjectDocument& project, AccountLink& account);
    ~PendingChanges() override;

    // Null while offline, and before the first plan. While planning() it is the one before.
    const std::shared_ptr<const Plan>& plan() const { return m_plan; }
    const std::optional<Error>& error() const { return m_error; }
    bool planning() const { return m_job.running() || (m_account.refreshing() && !m_pushing); }

    // Leaves no plan until the next edit or refresh.
    void cancelPlanning();

    // Makes plan() the undo of a recorded push. Zero returns to the project's changes.
    void reviewUndo(qint64 push);
    qint64 undoing() const { return m_undoing; }

    // Runs exactly these steps, which are plan() or a part of it, and shows them as plan() meanwhile.
    void push(const Plan& reviewed, bool overwriteDrift, bool confirmedProduction);
    // Whether plan() is current and no push is under way.
    bool ready() const;
    bool pushing() const { return m_pushing; }
    // One for each step of plan() once it has been pushed; otherwise empty.
    const QList<Outcome>& outcomes() const { return m_outcomes; }

    // Runs steps that are no part of plan(), such as a CALL that the user asked for, and records them in
    // history. On production it first asks, over `owner`. `done` is not called if `owner` has died.
    using Ran = std::function<void(const Result<QList<Outcome>>&)>;
    void run(Plan steps, QObject* owner, const Ran& done);

    // Names what is being run. Empty when nothing is.
    QString runProgress() const;

    // Whether a push or a run is under way. The push lock lets only one go on at a time.
    bool writing() const { return m_writes > 0; }
    void cancelWriting();
    // Whether the latest push or run was asked to stop.
    bool writingCancelled() const { return m_writingCancelled; }

signals:
    void changed();
    void pushed(const snowdesk::Plan& plan, const snowdesk::Result<QList<snowdesk::Outcome>>& outcomes);

private:
    using Observer = std::function<Status(const QList<StepChange>&)>;

    // Keeps `outcomes` current for as long as `timer` lives.
    Observer follow(QList<Outcome>& outcomes, QTimer& timer);
    void write(const std::shared_ptr<Connection>& connection, const std::shared_ptr<const Plan>& plan,
               bool confirmedProduction, const PushOptions& options, const Ran& done);
    void replan();
    void forget();
    std::stop_token beginWriting();

    const ProjectDocument& m_project;
    AccountLink& m_account;
    AccountSnapshot m_snapshot;
    std::shared_ptr<const Plan> m_plan;
    std::optional<Error> m_error;
    QList<Outcome> m_outcomes;
    Plan m_run;
    QList<Outcome> m_runOutcomes;
    qint64 m_undoing = 0;
    bool m_pushing = false;
    int m_writes = 0;
    bool m_writingCancelled = false;
    std::stop_source m_stopWriting;
    LatestJob m_job{this};
};

} // namespace snowdesk::ui
