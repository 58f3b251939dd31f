#include "ui/document/PendingChanges.h"

#include "core/account/AccountErrors.h"
#include "core/plan/PushLock.h"
#include "core/workspace/Writing.h"
#include "ui/document/ProductionGuard.h"

#include <QPointer>
#include <QTimer>
#include <QWidget>

namespace snowdesk::ui {
namespace {

// Carries step changes from the push's thread to the window, which takes them a few times a second.
class Mailbox {
public:
    void post(const QList<StepChange>& changes)
    {
        const std::scoped_lock lock(m_mutex);
        m_changes += changes;
    }

    QList<StepChange> take()
    {
        const std::scoped_lock lock(m_mutex);
        return std::exchange(m_changes, {});
    }

private:
    std::mutex m_mutex;
    QList<StepChange> m_changes;
};

} // namespace

PendingChanges::PendingChanges(const ProjectDocument& project, AccountLink& account)
    : m_project(project), m_account(account)
{
    connect(&project, &ProjectDocument::changed, this, &PendingChanges::replan);
    connect(&account, &AccountLink::stateChanged, this, &PendingChanges::forget);
    connect(&account, &AccountLink::catalogChanged, this, &PendingChanges::changed);
    connect(&account, &AccountLink::refreshed, this, [this] {
        AccountSnapshot fresh;
        if (!m_account.error()) {
            fresh.warehouses.catalog = *m_account.catalog();
        }
        m_snapshot = fresh;
        m_account.error() && isCancelled(*m_account.error()) ? cancelPlanning() : replan();
    });
}

PendingChanges::~PendingChanges()
{
    cancelWriting();
}

void PendingChanges::forget()
{
    m_job.cancel();
    m_error.reset();
    m_undoing = 0;
    if (!m_pushing) {
        m_outcomes.clear();
        m_plan = nullptr;
    }
    emit changed();
}

void PendingChanges::replan()
{
    if (!m_account.connection() || m_account.refreshing() || m_pushing) {
        return;
    }
    const auto work = [project = m_project.current(), connection = m_account.connection(),
                       snapshot = m_snapshot, undoing = m_undoing](const std::stop_token& stop) {
        AccountSnapshot filled = snapshot;
        if (undoing == 0 && filled.connectionName.isEmpty()) { // the first plan from this snapshot
            filled.readAhead(*project, *connection, stop);
        }
        Result<Plan> plan = undoing > 0 ? makeUndoPlan(project->root, undoing, *connection, stop)
                                        : readAndPlan(*project, *connection, filled, stop);
        return std::pair(std::move(plan), std::move(filled));
    };
    m_job.start(work, [this](std::pair<Result<Plan>, AccountSnapshot> made) {
        auto& [plan, snapshot] = made;
        m_snapshot = std::move(snapshot);
        m_error = plan ? std::nullopt : std::optional(plan.error());
        m_outcomes.clear();
        m_plan = plan ? std::make_shared<const Plan>(std::move(*plan)) : nullptr;
        emit changed();
    });
    emit changed();
}

void PendingChanges::cancelPlanning()
{
    if (m_account.refreshing()) {
        return m_account.cancelRefresh();
    }
    forget();
    m_error = cancelled();
    emit changed();
}

void PendingChanges::reviewUndo(qint64 push)
{
    if (!m_pushing) {
        forget();
        m_undoing = push;
        replan();
    }
}

bool PendingChanges::ready() const
{
    return m_plan && m_outcomes.isEmpty() && !planning() && !writing() && m_account.connection();
}

void PendingChanges::push(const Plan& reviewed, bool overwriteDrift, bool confirmedProduction)
{
    if (m_pushing || !m_account.connection() || reviewed.steps.isEmpty()) {
        return;
    }
    m_job.cancel();
    m_plan = std::make_shared<const Plan>(reviewed);
    m_pushing = true;
    m_outcomes = QList<Outcome>(m_plan->steps.size());

    auto* progress = new QTimer(this);
    const PushOptions options{overwriteDrift, beginWriting(), follow(m_outcomes, *progress)};
    write(m_account.connection(), m_plan, confirmedProduction, options,
          [this, progress](const Result<QList<Outcome>>& outcomes) {
              delete progress;
              m_pushing = false;
              --m_writes;
              m_undoing = 0;
              m_outcomes = outcomes.value_or(m_outcomes);
              std::shared_ptr<const Plan> plan = m_plan;
              // A push that left nothing to look into makes room for the next plan.
              if (!m_account.connection() || (outcomes && allDone(*outcomes))) {
                  forget();
              }
              m_account.refresh();
              emit pushed(*plan, outcomes);
          });
    emit changed();
}

void PendingChanges::run(Plan steps, QObject* owner, const Ran& done)
{
    const auto connection = m_account.connection();
    if (!connection) {
        return done(fail("Not connected.", "Connect to an account first."));
    }
    steps.madeFor = connection->identity();
    const auto start = [this, owner = QPointer(owner), done, steps, connection](bool confirmedProduction) {
        if (writing()) {
            return done(fail(anotherPushUnderWay()));
        }
        m_run = steps;
        m_runOutcomes = QList<Outcome>(steps.steps.size());
        auto* progress = new QTimer(this);
        const PushOptions options{false, beginWriting(), follow(m_runOutcomes, *progress)};
        write(connection, std::make_shared<const Plan>(steps), confirmedProduction, options,
              [this, owner, done, progress](const Result<QList<Outcome>>& outcomes) {
                  delete progress;
                  m_runOutcomes.clear();
                  --m_writes;
                  emit changed();
                  if (owner) {
                      done(outcomes);
                  }
              });
        emit changed();
    };
    askBeforeWriting(qobject_cast<QWidget*>(owner), m_project, *connection, steps, start,
                     [done] { done(fail(cancelled())); });
}

void PendingChanges::write(const std::shared_ptr<Connection>& connection,
                           const std::shared_ptr<const Plan>& plan, bool confirmedProduction,
                           const PushOptions& options, const Ran& done)
{
    const auto work = [=, project = m_project.current()] {
        Diagnostics findings;
        const auto reviewed = [&](const Diagnostics& recovered) {
            findings = recovered;
            return unlessOvertaken(*plan, recovered);
        };
        auto outcomes = writeToAccount(*project, *connection, {reviewed, confirmedProduction, options});
        return std::pair(std::move(outcomes), findings);
    };
    runAsync(this, work, [this, done](const std::pair<Result<QList<Outcome>>, Diagnostics>& written) {
        if (!written.second.isEmpty()) {
            emit m_account.noticed(written.second);
        }
        done(written.first);
    });
}

PendingChanges::Observer PendingChanges::follow(QList<Outcome>& outcomes, QTimer& timer)
{
    const auto mailbox = std::make_shared<Mailbox>();
    timer.callOnTimeout(this, [this, mailbox, &outcomes] {
        const QList<StepChange> changes = mailbox->take();
        for (const auto& [index, outcome] : changes) {
            outcomes[index] = outcome;
        }
        if (!changes.isEmpty()) {
            emit changed();
        }
    });
    timer.start(100 + int(outcomes.size() / 250)); // each showing passes over every step
    return [mailbox](const QList<StepChange>& changes) {
        mailbox->post(changes);
        return Status();
    };
}

QString PendingChanges::runProgress() const
{
    const auto running = std::ranges::find(m_runOutcomes, StepState::Running, &Outcome::state);
    if (running == m_runOutcomes.end()) {
        return m_runOutcomes.isEmpty() ? "" : "Running…";
    }
    const QString object = m_run.steps[running - m_runOutcomes.begin()].object;
    return "Running " + object + (m_runOutcomes.size() > 1 ? ": " + summarize(m_runOutcomes) : "…");
}

std::stop_token PendingChanges::beginWriting()
{
    if (m_writes++ == 0) {
        m_stopWriting = {};
        m_writingCancelled = false;
    }
    return m_stopWriting.get_token();
}

void PendingChanges::cancelWriting()
{
    m_writingCancelled = true;
    requestStopAsync(m_stopWriting);
}

} // namespace snowdesk::ui
