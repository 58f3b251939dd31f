#include "core/plan/Push.h"

#include "core/plan/History.h"
#include "core/plan/Recovery.h"
#include "core/plan/Undo.h"
#include "tests/support/SignedIn.h"
#include "tests/support/Test.h"

#include <future>

using namespace snowdesk;

// The executor knows no feature, so these plans are written by hand.
class PushTest : public QObject {
    Q_OBJECT

    std::unique_ptr<test::Sandbox> m_sandbox;
    std::shared_ptr<Connection> m_connection;

    static inline const QString root = "ANALYTICS.OPS.NIGHTLY_START";

    static Probe taskProbe(const QString& column)
    {
        return {"SHOW TASKS IN SCHEMA ANALYTICS.OPS", "NIGHTLY_START", {column}};
    }

    static Step creating(const QString& schema, const QList<qsizetype>& needs = {})
    {
        const Probe probe{"SHOW SCHEMAS IN DATABASE ANALYTICS", schema, {"name"}};
        return {.object = schema,
                .sql = "CREATE SCHEMA ANALYTICS." + schema,
                .undoSql = "DROP SCHEMA ANALYTICS." + schema,
                .after = probe.definition({schema}),
                .needs = needs,
                .probe = probe};
    }

    Plan planOf(const QList<Step>& steps) const
    {
        return {.steps = {steps.begin(), steps.end()}, .madeFor = m_connection->identity()};
    }

    // Suspend, alter, resume.
    Plan taskMove() const
    {
        const QString alter = "ALTER TASK " + root;
        return planOf({{.object = root,
                        .action = Action::Suspend,
                        .sql = alter + " SUSPEND",
                        .before = "state: started\n",
                        .after = "state: suspended\n",
                        .probe = taskProbe("state")},
                       {.object = root,
                        .action = Action::Alter,
                        .sql = alter + " SET WAREHOUSE = WH_HUBS",
                        .undoSql = alter + " SET WAREHOUSE = WH_DEFAULT",
                        .before = "warehouse: WH_DEFAULT\n",
                        .after = "warehouse: WH_HUBS\n",
                        .needs = {0},
                        .probe = taskProbe("warehouse")},
                       {.object = root,
                        .action = Action::Resume,
                        .sql = alter + " RESUME",
                        .before = "state: suspended\n",
                        .after = "state: started\n",
                        .needs = {1},
                        .cleansUpAfter = 0,
                        .probe = taskProbe("state")}});
    }

    QString pushed(const Plan& plan, const PushOptions& options = {}) const
    {
        const auto outcomes = push(m_sandbox->project(), plan, *m_connection, options);
        QStringList states;
        for (const Outcome& outcome : outcomes.value_or(QList<Outcome>())) {
            states.append(stateName(outcome.state));
        }
        return outcomes ? states.join(", ") : outcomes.error().text();
    }

    QString task(const QString& column) const
    {
        return taskProbe(column).read(*m_connection, {}).value()->section(": ", 1).trimmed();
    }

    Plan undoPlan() const { return planUndo(m_sandbox->project(), 0, *m_connection).value(); }

private slots:
    void init()
    {
        m_sandbox = std::make_unique<test::Sandbox>();
        m_connection = test::signIn(*m_sandbox);
    }

    void cleanup()
    {
        m_connection.reset();
        m_sandbox.reset();
    }

    void aFailureStartsNothingNewButTheCleanUp()
    {
        m_sandbox->control("fail", R"({"match": "SET WAREHOUSE"})");
        Plan plan = taskMove();
        plan.add(creating("AFTERWARDS", {2}));
        QCOMPARE(pushed(plan), "done, failed, done, not run");
        QCOMPARE(task("state"), "started");
    }

    void aRefusalHoldsBackOnlyWhatNeedsIt()
    {
        Step drifted = creating("DRIFTED");
        drifted.drift = "Someone changed it.";
        QCOMPARE(pushed(planOf({drifted, creating("DEPENDENT", {0}), creating("OTHER")})),
                 "refused, not run, done");
        QCOMPARE(pushed(planOf({drifted}), {.overwriteDrift = true}), "done");
    }

    void aChangeAfterTheReviewIsNeverOverwritten()
    {
        const Plan plan = taskMove();
        for (const char* change : {" SUSPEND", " SET WAREHOUSE = WH_SATS", " RESUME"}) {
            m_sandbox->sql("ALTER TASK " + root + change);
        }
        const auto outcomes = push(m_sandbox->project(), plan, *m_connection, {.overwriteDrift = true});
        QCOMPARE(summarize(*outcomes), "2 done, 1 refused");
        QCOMPARE(outcomes->at(1).theirs, "warehouse: WH_SATS\n");
        QCOMPARE(task("warehouse"), "WH_SATS");

        m_sandbox->sql("CREATE SCHEMA ANALYTICS.RACED");
        QCOMPARE(pushed(planOf({creating("RACED")})), "refused");
    }

    void aLostReplyIsSettledByReadingTheObject()
    {
        m_connection = test::signIn(*m_sandbox, test::fewRetries);
        m_sandbox->control("drop", R"({"match": "^CREATE", "when": "after", "times": -1})");
        QCOMPARE(pushed(planOf({creating("LANDED")})), "done");
        m_sandbox->control("drop", R"({"match": "^CREATE", "when": "before", "times": -1})");
        QCOMPARE(pushed(planOf({creating("LOST")})), "unknown");
        QCOMPARE(creating("LOST").probe->read(*m_connection, {}).value(), Definition());
    }

    void cancelStopsTheStatementAndStillCleansUp()
    {
        m_sandbox->control("hang", R"({"match": "SET WAREHOUSE", "when": "before"})");
        std::stop_source stop;
        auto running =
            std::async(std::launch::async, [&] { return pushed(taskMove(), {.stop = stop.get_token()}); });
        QTRY_COMPARE(m_sandbox->counter("hanging"), 1);
        VERIFY_CONTAINS(pushed(planOf({creating("SECOND")})),
                        "Another push or run from this project is under way");
        stop.request_stop();
        QCOMPARE(running.get(), "done, unknown, done");
        QCOMPARE(task("state"), "started");
    }

    void independentStepsRunAtOnce()
    {
        m_sandbox->control("hang", R"({"match": "^CREATE", "times": -1})");
        auto running = std::async(std::launch::async, [&] {
            return pushed(planOf({creating("A"), creating("B"), creating("C")}));
        });
        QTRY_COMPARE(m_sandbox->counter("hanging"), 3);
        m_sandbox->control("reset");
        QCOMPARE(running.get(), "done, done, done");
    }

    void onOneSignInCallsWaitTheirTurnUnsent()
    {
        m_connection = test::signIn(*m_sandbox, {{"authenticator", "snowflake"}});
        const Step call{.action = Action::Call, .sql = "CALL ANALYTICS.OPS.LOG_STEP('a')"};
        QCOMPARE(pushed(planOf({call, call, creating("A"), call})), "done, done, done, done");
        m_sandbox->control("fail", R"({"match": "^CALL"})");
        QCOMPARE(pushed(planOf({call, call, call})), "failed, not run, not run");

        m_sandbox->control("hang", R"({"match": "^CALL"})");
        Step waiting = creating("B");
        std::promise<void> prepared;
        waiting.prepare = [&] {
            while (m_sandbox->counter("hanging") == 0) {
            }
            prepared.set_value();
            return Status();
        };
        std::stop_source stop;
        auto running = std::async(std::launch::async, [&] {
            return pushed(planOf({call, waiting, call}), {.stop = stop.get_token()});
        });
        prepared.get_future().wait();
        VERIFY_OK(m_connection->read("SHOW WAREHOUSES"));
        stop.request_stop();
        QCOMPARE(running.get(), "unknown, not run, not run");
    }

    void refusesAnotherRolesPlanAndAReadOnlyConnection()
    {
        const Plan plan = planOf({creating("A")});
        m_connection = test::signIn(*m_sandbox, {{"role", "LOADER"}});
        VERIFY_CONTAINS(pushed(plan), "as DATA_ENGINEER, but this connection is");
        m_connection = test::signIn(*m_sandbox, {{"read_only", "true"}});
        VERIFY_CONTAINS(pushed(plan), "read-only");
    }

    void aSubsetBringsWhatItNeedsAndItsCleanUp()
    {
        Plan plan = planOf({creating("A")});
        plan.append(taskMove());
        QCOMPARE(plan.subset({0}).steps.size(), 1);
        QCOMPARE(plan.subset({2}).script().value(), taskMove().script().value());
        QCOMPARE(pushed(plan.subset({1})), "done, done");
        QCOMPARE(task("state"), "started");
        QCOMPARE(pushed(plan.subset({2})), "done, done, done");
    }

    void aScriptCommentsOutEveryLineOfADriftedStep()
    {
        const Plan plan = planOf({{.sql = "DROP a\rb\nc", .drift = "Theirs."}, {.sql = "SELECT 1"}});
        QCOMPARE(plan.script().value(), "-- Theirs.\n-- DROP a\r-- b\n-- c;\n\nSELECT 1;\n\n");
    }

    void anOwedCleanUpIsRunAtTheNextStart()
    {
        m_sandbox->control("fail", R"({"match": "RESUME", "times": 2})");
        QCOMPARE(pushed(taskMove()), "done, failed, failed");
        VERIFY_CONTAINS(unfinishedPushes(m_sandbox->project(), *m_connection).value().value(0).hint,
                        root + " RESUME");

        QCOMPARE(recoverPushes(m_sandbox->project(), *m_connection).value().value(1).code, "cleaned-up");
        QCOMPARE(task("state"), "started");
        QCOMPARE(recoverPushes(m_sandbox->project(), *m_connection).value().size(), 0);
    }

    void aWriteThatMeetsAnExpiryGoesAgainOnlyIfItIsSeenNotToHaveRun()
    {
        m_sandbox->control("expire", R"({"match": "^CREATE"})");
        QCOMPARE(pushed(planOf({creating("PROBED")})), "done");
        m_sandbox->control("expire");
        QCOMPARE(pushed(planOf({{.sql = "CREATE ROLE AFTER_THE_NIGHT"}})), "done");
        m_sandbox->control("expire", R"({"match": "^CREATE"})");
        QCOMPARE(pushed(planOf({{.sql = "CREATE ROLE UNSEEN"}})), "unknown");
    }

    void aTaskLeftSuspendedIsSaidToBe()
    {
        m_connection = test::signIn(*m_sandbox, {{"authenticator", "snowflake"}});
        m_sandbox->control("expire", R"({"match": "SET WAREHOUSE"})");
        const auto outcomes = push(m_sandbox->project(), taskMove(), *m_connection, {});
        VERIFY_CONTAINS(outcomes->last().message, "It stays stopped until the next push");
    }

    void aRoleThatCannotSeeTheTaskLeavesItsResumeOwed()
    {
        m_sandbox->control("fail", R"({"match": "RESUME", "times": 3})");
        QCOMPARE(pushed(taskMove()), "done, failed, failed");
        m_sandbox->control("fail", R"({"match": "SHOW TASKS", "code": 2003})");
        const auto blind = test::signIn(*m_sandbox, {{"role", "LOADER"}});
        QCOMPARE(recoverPushes(m_sandbox->project(), *blind).value().value(1).code, "clean-up-failed");
        QCOMPARE(recoverPushes(m_sandbox->project(), *m_connection).value().value(1).code, "cleaned-up");
    }

    void recoveryRespectsALaterSuspend()
    {
        m_sandbox->control("fail", R"({"match": "RESUME", "times": 2})");
        QCOMPARE(pushed(taskMove()), "done, failed, failed");
        m_sandbox->sql("ALTER TASK " + root + " RESUME");
        QCOMPARE(pushed(planOf({taskMove().steps.first().withText()})), "done");
        VERIFY_OK(recoverPushes(m_sandbox->project(), *m_connection));
        QCOMPARE(task("state"), "suspended");
    }

    void anUnreadableObjectHoldsUpNoCleanUp()
    {
        Plan plan = taskMove();
        plan.add(creating("HIDDEN"));
        History history = History::open(m_sandbox->project()).value();
        VERIFY_OK(history.record(history.begin(plan, "sandbox").value(),
                                 {{0, {StepState::Done}}, {3, {StepState::Running}}}));
        m_sandbox->sql("ALTER TASK " + root + " SUSPEND");
        m_sandbox->control("fail", R"({"match": "SHOW SCHEMAS", "code": 3001})");
        VERIFY_OK(recoverPushes(m_sandbox->project(), *m_connection));
        QCOMPARE(task("state"), "started");
    }

    void undoKeepsToTheConnectionThatPushed()
    {
        QCOMPARE(pushed(planOf({creating("FIRST")})), "done");
        Profile other = m_connection->profile();
        other.name = "dev";
        const auto dev = Connection::open(other).value();
        VERIFY_FAILS(planUndo(m_sandbox->project(), 0, *dev), "no push to undo");
        VERIFY_FAILS(planUndo(m_sandbox->project(), undoPlan().undoes, *dev),
                     "through the connection sandbox");
    }

    void undoFindsTheLatestPushThatStillStands()
    {
        QCOMPARE(pushed(planOf({creating("FIRST"), creating("SECOND")})), "done, done");
        const qint64 first = undoPlan().undoes;
        QCOMPARE(pushed(planOf({taskMove().steps.first().withText()})), "done");
        QCOMPARE(undoPlan().undoes, first);
        QCOMPARE(pushed(undoPlan().subset({0})), "done");
        QCOMPARE(undoPlan().undoes, first);

        QCOMPARE(pushed(undoPlan()), "done");
        QCOMPARE(pushed(planUndo(m_sandbox->project(), first + 3, *m_connection).value()), "done");
        QCOMPARE(undoPlan().undoes, first);
    }

    void runsDoNotCrowdPushesOutOfHistory()
    {
        QCOMPARE(pushed(planOf({creating("FIRST")})), "done");
        History history = History::open(m_sandbox->project()).value();
        for (int run = 0; run < History::pushesKept + 5; ++run) {
            VERIFY_OK(history.end(history.begin(planOf({{.action = Action::Call}}), "sandbox").value(),
                                  {{StepState::Done}}));
        }
        QCOMPARE(history.list().value().size(), History::pushesKept + 1);
        QCOMPARE(pushed(undoPlan()), "done");
    }

    void undoRestoresPushByPush()
    {
        QCOMPARE(pushed(planOf({creating("FIRST")})), "done");
        QCOMPARE(pushed(taskMove()), "done, done, done");
        QCOMPARE(pushed(undoPlan()), "done, done, done");
        QCOMPARE(task("warehouse") + ' ' + task("state"), "WH_DEFAULT started");

        QCOMPARE(undoPlan().script().value(), "DROP SCHEMA ANALYTICS.FIRST;\n\n");
        QCOMPARE(pushed(undoPlan()), "done");
        VERIFY_FAILS(planUndo(m_sandbox->project(), 0, *m_connection), "no push to undo");
    }

    void undoChecksDriftAndSaysWhatItCannotDo()
    {
        Plan plan = taskMove();
        plan.add({.object = "APP", .action = Action::Upgrade, .sql = "SELECT 1"});
        QCOMPARE(pushed(plan), "done, done, done, done");
        m_sandbox->sql("ALTER TASK " + root + " SUSPEND");
        m_sandbox->sql("ALTER TASK " + root + " SET WAREHOUSE = WH_SATS");

        const Plan undo = undoPlan();
        VERIFY_CONTAINS(undo.diagnostics.value(0).message, "cannot undo the upgrade of APP");
        QCOMPARE(undo.steps.value(0).withText().undoSql, "");
        QCOMPARE(pushed(undo), "refused");
        QCOMPARE(pushed(undo, {.overwriteDrift = true}), "done");
        QCOMPARE(task("warehouse") + ' ' + task("state"), "WH_DEFAULT suspended");
    }

    void stepsWithTheSameAdviceShareAWarning()
    {
        const Step upload{
            .object = "a.sql", .action = Action::Upload, .sql = "SELECT 1", .undoAdvice = "Restore them."};
        QCOMPARE(pushed(planOf({upload, upload, upload})), "done, done, done");
        const Diagnostics warnings = undoPlan().diagnostics;
        QCOMPARE(warnings.size(), 1);
        QCOMPARE(warnings.first().error().text(),
                 "Snowdesk cannot undo the upload of a.sql, nor 2 related steps. Restore them.");
    }

    void historyKeepsWhoPushedWhat()
    {
        QCOMPARE(pushed(taskMove()), "done, done, done");
        History history = History::open(m_sandbox->project()).value();
        const PushSummary summary = history.list().value().value(0);
        QCOMPARE(summary.identity.user + ": " + summary.result, "DEMO: 3 done");
        const Step kept = history.load(summary).value().plan.steps.value(1).withText();
        QCOMPARE(kept.before, "warehouse: WH_DEFAULT\n");
        QCOMPARE(kept.action, Action::Alter);
        QCOMPARE(History::open("/another/project").value().list().value().size(), 0);
    }
};

SNOWDESK_TEST(PushTest);
#include "PushTest.moc"
