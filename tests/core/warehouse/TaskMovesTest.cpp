#include "core/plan/Push.h"
#include "tests/core/warehouse/EmptyProject.h"
#include "tests/support/SignedIn.h"
#include "tests/support/Writer.h"

using namespace snowdesk;

// LOADER owns the started graph FEED, and may use WH_HUBS but not WH_SATS.
class TaskMovesTest : public QObject, test::EmptyProject {
    Q_OBJECT

    QString task(const QString& name) const
    {
        const QString show = "SHOW TASKS LIKE '" + name + "' IN SCHEMA ANALYTICS.OPS";
        return shown(show, "state") + ' ' + shown(show, "warehouse");
    }

    QString serverlessSettings() const
    {
        const QString show = "SHOW PARAMETERS IN TASK ANALYTICS.OPS.LIGHT";
        return shown(show, "value") + ", " + shown(show, "level").simplified() + ", " +
               shown("SHOW TASKS LIKE 'LIGHT' IN SCHEMA ANALYTICS.OPS", "target_completion_interval");
    }

    void startServerlessTask() const
    {
        inAccount({"CREATE TASK ANALYTICS.OPS.LIGHT TARGET_COMPLETION_INTERVAL = '10 MINUTES' "
                   "USER_TASK_MANAGED_INITIAL_WAREHOUSE_SIZE = 'SMALL' SERVERLESS_TASK_MAX_STATEMENT_SIZE = "
                   "'LARGE' "
                   "WHEN SYSTEM$STREAM_HAS_DATA('CHANGES') AS SELECT 1",
                   "ALTER TASK ANALYTICS.OPS.LIGHT RESUME"});
        cli({"refresh"});
        cli({"assign", "LIGHT", "WH_SATS"});
    }

    void hideGrants() const
    {
        m_sandbox->control("fail", R"({"match": "^SHOW GRANTS TO", "times": -1, "code": 3001})");
    }

private slots:
    void init()
    {
        start();
        inAccount({"GRANT EXECUTE TASK ON ACCOUNT TO ROLE LOADER",
                   "GRANT USAGE ON WAREHOUSE WH_HUBS TO ROLE LOADER"});
        const auto loader = test::signIn(*m_sandbox, {{"role", "LOADER"}});
        for (const char* statement :
             {"CREATE TASK ANALYTICS.OPS.FEED WAREHOUSE = WH_HUBS SCHEDULE = '5 MINUTE' AS SELECT 1",
              "CREATE TASK ANALYTICS.OPS.FEED_NEXT WAREHOUSE = WH_HUBS AFTER ANALYTICS.OPS.FEED AS SELECT 2",
              "CREATE DYNAMIC TABLE ANALYTICS.OPS.FED TARGET_LAG = '1 hour' WAREHOUSE = WH_HUBS AS SELECT 1",
              "ALTER TASK ANALYTICS.OPS.FEED_NEXT RESUME", "ALTER TASK ANALYTICS.OPS.FEED RESUME"}) {
            VERIFY_OK(test::Writer::write(*loader, statement));
        }
    }

    void cleanup() { m_sandbox.reset(); }

    void aMoveThatTheOwnerCouldNotRunIsLeftOut()
    {
        cli({"assign", "FE*", "WH_SATS"});
        const QString found = findings(1);
        QCOMPARE(found.count("owner-lacks-grant"), 3);
        VERIFY_CONTAINS(found, "GRANT USAGE ON WAREHOUSE WH_SATS TO ROLE LOADER");
        push(1);
        QCOMPARE(task("FEED"), "started WH_HUBS");
    }

    void anInheritedGrantCounts_data()
    {
        QTest::addColumn<QStringList>("grants");
        QTest::newRow("public") << QStringList{"GRANT USAGE ON WAREHOUSE WH_SATS TO ROLE PUBLIC"};
        QTest::newRow("ownership") << QStringList{"GRANT ROLE DATA_ENGINEER TO ROLE LOADER"};
        QTest::newRow("two levels") << QStringList{"CREATE ROLE \"wh.users\"",
                                                   "GRANT ROLE ANALYST TO ROLE LOADER",
                                                   "GRANT ROLE \"wh.users\" TO ROLE ANALYST",
                                                   "GRANT USAGE ON WAREHOUSE WH_SATS TO ROLE \"wh.users\""};
    }

    void anInheritedGrantCounts()
    {
        QFETCH(QStringList, grants);
        inAccount(grants);
        cli({"assign", "FEED", "WH_SATS"});
        QVERIFY(!column(cli({"plan"})["steps"], "reason").contains("unknown"));
        push();
        QCOMPARE(task("FEED"), "started WH_SATS");
    }

    void aGraphThatCouldNotBeResumedIsNotSuspended_data()
    {
        QTest::addColumn<QString>("privilege");
        QTest::newRow("execute task") << "EXECUTE TASK ON ACCOUNT";
        QTest::newRow("the root's warehouse") << "USAGE ON WAREHOUSE WH_HUBS";
    }

    void aGraphThatCouldNotBeResumedIsNotSuspended()
    {
        QFETCH(QString, privilege);
        inAccount(
            {"GRANT USAGE ON WAREHOUSE WH_SATS TO ROLE LOADER", "REVOKE " + privilege + " FROM ROLE LOADER"});
        cli({"assign", "FEED_NEXT", "WH_SATS"});
        push(1);
        QCOMPARE(task("FEED"), "started WH_HUBS");
        VERIFY_CONTAINS(findings(1), "GRANT " + privilege + " TO ROLE LOADER");
    }

    void aRefusedResumePutsTheWarehouseBack()
    {
        hideGrants();
        cli({"assign", "FEED*", "WH_SATS"});
        const QString reasons = column(cli({"plan"})["steps"], "reason");
        const Json steps = cli({"push", "--yes"}, 1)["steps"];
        QCOMPARE(task("FEED") + ", " + task("FEED_NEXT"), "started WH_HUBS, started WH_HUBS");
        QCOMPARE(column(steps, "outcome"), "done failed failed done");
        VERIFY_CONTAINS(column(steps, "message"),
                        "put back, because the resume of ANALYTICS.OPS.FEED was refused");
        VERIFY_CONTAINS(reasons, "USAGE on WH_SATS is unknown");
    }

    void anUndoWhoseResumeIsRefusedIsPutBack()
    {
        m_sandbox->sql("GRANT USAGE ON WAREHOUSE WH_SATS TO ROLE LOADER");
        cli({"assign", "FEED", "WH_SATS"});
        push();
        m_sandbox->sql("REVOKE USAGE ON WAREHOUSE WH_HUBS FROM ROLE LOADER");
        hideGrants();
        QCOMPARE(column(cli({"undo", "--yes"}, 1)["steps"], "outcome"), "done failed done");
        QCOMPARE(task("FEED"), "started WH_SATS");
        m_sandbox->sql("GRANT USAGE ON WAREHOUSE WH_HUBS TO ROLE LOADER");
        cli({"undo", "--yes"});
        QCOMPARE(task("FEED"), "started WH_HUBS");
    }

    void anUndoChecksTheOwnersGrantsToo()
    {
        m_sandbox->sql("GRANT USAGE ON WAREHOUSE WH_SATS TO ROLE LOADER");
        cli({"assign", "FE*", "WH_SATS"});
        cli({"assign", "NIGHTLY_PUBLISH", "WH_SATS"});
        push();
        m_sandbox->sql("REVOKE USAGE ON WAREHOUSE WH_HUBS FROM ROLE LOADER");
        Json undo = cli({"undo", "--yes"}, 1);
        QCOMPARE(column(undo["diagnostics"], "message").count("lacks USAGE ON WAREHOUSE WH_HUBS"), 3);
        QVERIFY(!column(undo["steps"], "object").contains(".FE"));
        QCOMPARE(task("NIGHTLY_PUBLISH"), "started WH_REPORTING");

        inAccount({"GRANT USAGE ON WAREHOUSE WH_HUBS TO ROLE LOADER",
                   "REVOKE EXECUTE TASK ON ACCOUNT FROM ROLE LOADER"});
        undo = cli({"undo", "--yes"}, 1);
        VERIFY_CONTAINS(column(undo["diagnostics"], "message"), "lacks EXECUTE TASK");
        QCOMPARE(column(undo["steps"], "object"), "ANALYTICS.OPS.FED");
        QCOMPARE(task("FEED"), "started WH_SATS");
    }

    void recoveryAfterAKillPutsTheWarehouseBack_data()
    {
        QTest::addColumn<QByteArray>("hang");
        QTest::newRow("in the move") << QByteArray(R"({"match": "= WH_SATS", "when": "after"})");
        QTest::newRow("before the resume") << QByteArray(R"({"match": "RESUME$", "when": "before"})");
        QTest::newRow("before putting back") << QByteArray(R"({"match": "= WH_HUBS", "when": "before"})");
        QTest::newRow("after putting back") << QByteArray(R"({"match": "= WH_HUBS", "when": "after"})");
    }

    void recoveryAfterAKillPutsTheWarehouseBack()
    {
        QFETCH(QByteArray, hang);
        hideGrants();
        cli({"assign", "FEED", "WH_SATS"});
        m_sandbox->control("hang", hang);
        QProcess pushing;
        pushing.start(SNOWDESK_BIN_DIR "/snowdesk-cli", {"push", "--yes", "-p", m_project->path()});
        QTRY_COMPARE(m_sandbox->counter("hanging"), 1);
        pushing.kill();
        pushing.waitForFinished();
        QTRY_COMPARE(m_sandbox->counter("hanging"), 0);
        VERIFY_CONTAINS(task("FEED"), "suspended");

        cli({"assign", "FEED", ""});
        push();
        QCOMPARE(task("FEED"), "started WH_HUBS");
    }

    void grantsAreReadOnceAndOnlyForWhatMoves()
    {
        const auto connection = signIn();
        AccountSnapshot snapshot;
        const auto grantsRead = [&](const QString& warehouse) {
            cli({"assign", "FEED*", warehouse});
            std::ignore =
                readAndPlan(Project::open(m_project->path()).value(), *connection, snapshot).value();
            return m_sandbox->control("log", R"({"clear": true})").count("SHOW GRANTS");
        };
        QCOMPARE(grantsRead("WH_HUBS"), 0);
        QCOMPARE(grantsRead("WH_SATS"), 2);
        QCOMPARE(grantsRead("WH_LINKS"), 0);
    }

    void membersOfATaskGraphObjectAreRefused()
    {
        inAccount({"CREATE TASK ANALYTICS.OPS.G_ROOT WAREHOUSE = WH_HUBS AS SELECT 1",
                   "CREATE TASK ANALYTICS.OPS.G_CHILD AFTER ANALYTICS.OPS.G_ROOT AS SELECT 1",
                   "CREATE TASK ANALYTICS.OPS.G_LAST WAREHOUSE = WH_HUBS AS SELECT 1",
                   "CREATE TASK GRAPH ANALYTICS.OPS.PIPELINE ROOTS = (G_ROOT) FINALIZER = G_LAST"});
        cli({"assign", "G_*", "WH_SATS"});
        QCOMPARE(findings(1).count("task graph object ANALYTICS.OPS.PIPELINE"), 3);
        QVERIFY(cli({"plan"}, 1)["steps"].empty());

        cli({"assign", "G_*", ""});
        cli({"assign", "G_ROOT", "WH_HUBS"});
        VERIFY_CONTAINS(findings(0), "SHOW COMMITTED TASKS");
        QVERIFY(cli({"plan"})["unchanged"] == 0);
    }

    void aServerlessTaskMovesAndReturnsWithItsSettings()
    {
        startServerlessTask();
        const QString settings = serverlessSettings();
        QCOMPARE(settings, "LARGE XSMALL SMALL, TASK TASK, 10 MINUTES");
        m_sandbox->control("fail", R"({"match": "^ALTER TASK.*SET WAREHOUSE"})");
        push(1);
        QCOMPARE(task("LIGHT") + serverlessSettings(), "started " + settings);
        push();
        QCOMPARE(task("LIGHT"), "started WH_SATS");
        QCOMPARE(planned(), "");
        cli({"undo", "--yes"});
        QCOMPARE(task("LIGHT") + serverlessSettings(), "started " + settings);

        m_sandbox->control("fail", R"({"match": "RESUME$"})");
        push(1);
        QCOMPARE(task("LIGHT") + serverlessSettings(), "started " + settings);
    }

    void serverlessSettingsThatCouldNotBeRestoredStopTheMove()
    {
        startServerlessTask();
        m_sandbox->control("fail", R"({"match": "^SHOW PARAMETERS", "code": 3001})");
        VERIFY_CONTAINS(findings(1), "hidden-parameters");

        const auto connection = signIn();
        const Plan reviewed = plan(*connection);
        inAccount({"ALTER TASK ANALYTICS.OPS.LIGHT SUSPEND",
                   "ALTER TASK ANALYTICS.OPS.LIGHT SET TARGET_COMPLETION_INTERVAL = '2 MINUTES'",
                   "ALTER TASK ANALYTICS.OPS.LIGHT RESUME"});
        QCOMPARE(summarize(snowdesk::push(m_project->path(), reviewed, *connection, {}).value()),
                 "2 done, 1 refused");
    }

    void aLoadUnderAServerlessTaskSucceedsOrFailsByItself()
    {
        cli({"load", "define", "H_STORES"});
        cli({"assign", "H_STORES", "WH_HUBS"});
        push();
        m_sandbox->sql("CREATE TASK ANALYTICS.OPS.LOADING AS CALL ANALYTICS.RAW_VAULT.LOAD_H_STORES()");
        const auto errorOfARun = [&] {
            m_sandbox->control("log", R"({"clear": true})");
            m_sandbox->sql("EXECUTE TASK ANALYTICS.OPS.LOADING");
            const Json run =
                parseJson(m_sandbox->control("log", R"({"nested": true})")).value()["statements"].back();
            return textAt(run, "text").left(5) + QString::number(run["error"].get<int>());
        };
        QCOMPARE(errorOfARun(), "CALL 0");
        m_sandbox->control("fail", R"({"match": "^INSERT", "code": 1234})");
        QCOMPARE(errorOfARun(), "CALL 1234");
    }
};

SNOWDESK_TEST(TaskMovesTest);
#include "TaskMovesTest.moc"
