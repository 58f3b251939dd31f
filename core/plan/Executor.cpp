#include "core/plan/Executor.h"

#include "core/plan/CleanUp.h"
#include "core/plan/StepRunner.h"

#include <QThreadPool>

#include <algorithm>

namespace snowdesk {
namespace {

// All decisions are made on the calling thread. Workers only run a step and post its outcome.
class Execution {
public:
    Execution(const Plan& plan, Connection& connection, const PushOptions& options)
        : m_steps(plan.steps), m_connection(connection), m_options(options), m_outcomes(m_steps.size()),
          m_dependents(m_steps.size())
    {
        m_workers.setMaxThreadCount(connection.width());
        for (qsizetype index = 0; index < m_steps.size(); ++index) {
            m_unmetNeeds.append(m_steps[index].needs.size());
            for (const qsizetype needed : m_steps[index].needs) {
                m_dependents[needed].append(index);
            }
            if (m_steps[index].needs.isEmpty()) {
                m_ready.append(index);
            }
        }
    }

    QList<Outcome> run()
    {
        while (!m_ready.isEmpty() || !m_waitingCalls.isEmpty() || m_running > 0) {
            startReadySteps();
            if (m_running > 0) {
                collectOutcomes();
            }
        }
        return m_outcomes;
    }

private:
    bool mayRun(const PlannedStep& step) const
    {
        if (step.cleansUpAfter) {
            return mayHaveRun(m_outcomes[*step.cleansUpAfter].state);
        }
        const auto isDone = [this](qsizetype needed) { return m_outcomes[needed].state == StepState::Done; };
        return !m_halted && !m_options.stop.stop_requested() && std::ranges::all_of(step.needs, isDone);
    }

    // A call that waited for a session inside the connection would be recorded as running, and would still
    // be sent after a failure.
    bool isCall(qsizetype index) const { return m_steps[index].action == Action::Call; }
    bool aCallCanStart() const { return !m_waitingCalls.isEmpty() && m_calling < m_connection.callsAtOnce(); }

    void startReadySteps()
    {
        QList<StepChange> starting;
        while ((aCallCanStart() || !m_ready.isEmpty()) &&
               m_running + starting.size() < m_connection.width()) {
            const qsizetype index = aCallCanStart() ? m_waitingCalls.takeFirst() : m_ready.takeFirst();
            if (!mayRun(m_steps[index])) {
                release(index);
            } else if (isCall(index) && m_calling == m_connection.callsAtOnce()) {
                m_waitingCalls.append(index);
            } else {
                m_calling += isCall(index) ? 1 : 0;
                starting.append({index, {StepState::Running}});
            }
        }
        const Status recorded = report(starting);
        for (const StepChange& change : starting) {
            const qsizetype index = change.index;
            ++m_running;
            if (m_steps[index].cleansUpAfter) {
                m_workers.start([this, index, inside = stepsInside(m_steps[index], m_outcomes)] {
                    cleanUp(index, inside);
                });
            } else if (recorded) {
                m_workers.start([this, index] {
                    post({{index, runStep(m_steps[index].withText(), m_connection, m_options.overwriteDrift,
                                          m_options.stop)}});
                });
            } else {
                post({{index, {StepState::NotRun, recorded.error().text()}}});
            }
        }
    }

    void cleanUp(qsizetype index, const QList<qsizetype>& inside)
    {
        QList<StepChange> changes = runCleanUp(m_steps, index, inside, m_connection, m_options.stop);
        if (Outcome& outcome = changes.last().outcome; outcome.state != StepState::Done) {
            outcome.message +=
                QString(outcome.state == StepState::Unknown ? " Otherwise it" : " It") +
                " stays stopped until the next push, or the window's next sign-in, resumes it.";
        }
        post(changes);
    }

    // The last change is that of the step which ended.
    void post(const QList<StepChange>& changes)
    {
        const std::scoped_lock lock(m_mutex);
        m_posted += changes;
        m_ended.append(changes.last().index);
        m_somethingPosted.notify_one();
    }

    void collectOutcomes()
    {
        std::unique_lock lock(m_mutex);
        m_somethingPosted.wait(lock, [this] { return !m_posted.isEmpty(); });
        const QList<StepChange> changes = std::exchange(m_posted, {});
        const QList<qsizetype> ended = std::exchange(m_ended, {});
        lock.unlock();

        for (const auto& [index, outcome] : changes) {
            m_outcomes[index] = outcome;
            m_halted = m_halted || outcome.state == StepState::Failed || outcome.state == StepState::Unknown;
        }
        for (const qsizetype index : ended) {
            --m_running;
            m_calling -= isCall(index) ? 1 : 0;
            release(index);
        }
        std::ignore = report(changes);
    }

    // Dependents go first, so that a suspended task is resumed soon, not after every unrelated step.
    void release(qsizetype index)
    {
        for (const qsizetype dependent : m_dependents[index]) {
            if (--m_unmetNeeds[dependent] == 0) {
                m_ready.prepend(dependent);
            }
        }
    }

    Status report(const QList<StepChange>& changes)
    {
        const Status status = m_options.observe && !changes.isEmpty() ? m_options.observe(changes) : Status();
        m_halted = m_halted || !status;
        return status;
    }

    const QList<PlannedStep>& m_steps;
    Connection& m_connection;
    const PushOptions& m_options;
    QList<Outcome> m_outcomes;
    QList<QList<qsizetype>> m_dependents;
    QList<qsizetype> m_unmetNeeds;
    QList<qsizetype> m_ready;
    QList<qsizetype> m_waitingCalls;
    qsizetype m_running = 0;
    int m_calling = 0;
    bool m_halted = false;

    std::mutex m_mutex;
    std::condition_variable m_somethingPosted;
    QList<StepChange> m_posted;
    QList<qsizetype> m_ended;
    QThreadPool m_workers; // last, so that it waits for its threads before the rest is destroyed
};

} // namespace

QList<Outcome> execute(const Plan& plan, Connection& connection, const PushOptions& options)
{
    return Execution(plan, connection, options).run();
}

} // namespace snowdesk
