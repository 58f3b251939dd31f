#include "core/base/Files.h"
#include "tests/core/warehouse/EmptyProject.h"
#include "tests/support/Stores.h"

#include <QDir>

#include <csignal>

using namespace snowdesk;

class NothingLostTest : public QObject, test::EmptyProject {
    Q_OBJECT

    static inline const QString alterRoot = "ALTER TASK ANALYTICS.OPS.NIGHTLY_START ";

    QString rootState() const
    {
        return shown("SHOW TASKS LIKE 'NIGHTLY_START' IN SCHEMA ANALYTICS.OPS", "state");
    }

    void launch(QProcess& process, const QStringList& arguments) const
    {
        process.start(SNOWDESK_BIN_DIR "/snowdesk-cli", arguments + QStringList{"-p", m_project->path()});
    }

    void pushUntilItHangs(QProcess& process, const QString& statement, const char* when = "before") const
    {
        cli({"assign", "NIGHTLY_PUBLISH", "WH_HUBS"});
        m_sandbox->control("hang", toBytes({{"match", statement}, {"when", when}}));
        launch(process, {"push", "--yes"});
        QTRY_COMPARE(m_sandbox->counter("hanging"), 1);
    }

    void leaveAResumeOwed(const QString& killedAt = "SET WAREHOUSE", const char* when = "before") const
    {
        QProcess pushing;
        pushUntilItHangs(pushing, killedAt, when);
        pushing.kill();
        pushing.waitForFinished();
        QTRY_COMPARE(m_sandbox->counter("hanging"), 0);
        QCOMPARE(rootState(), "suspended");
    }

    QString toldBy(const QStringList& arguments) const { return test::cli(m_project->path(), arguments).err; }

private slots:
    void init() { start(); }
    void cleanup() { m_sandbox.reset(); }

    void editsAtOnceAllLand()
    {
        const QStringList tables = {"H_CATEGORIES", "H_CUSTOMERS", "H_ORDERS",    "H_PRODUCTS",
                                    "H_STORES",     "H_SUPPLIERS", "H_EMPLOYEES", "H_PAYMENTS"};
        std::array<QProcess, 16> commands;
        for (size_t index = 0; index < 8; ++index) {
            launch(commands.at(index), {"assign", tables[qsizetype(index)], "WH_HUBS"});
            launch(commands.at(index + 8), {"parameter", "set", QString("p%1").arg(index), "kept"});
        }
        for (QProcess& command : commands) {
            QVERIFY(command.waitForFinished(120'000));
            QVERIFY2(command.exitCode() == 0, command.readAllStandardError());
        }
        QCOMPARE(m_project->read("snowdesk.json").count("WH_HUBS"), 8);
        QCOMPARE(m_project->read("snowdesk.json").count("kept"), 8);
        QCOMPARE(test::contentsOf(m_project->path()).keys(), QStringList{"snowdesk.json"});
    }

    void aClosedTerminalStillResumes()
    {
        std::signal(SIGHUP, SIG_DFL); // the tests may run under nohup
        QProcess pushing;
        pushUntilItHangs(pushing, "SET WAREHOUSE");
        m_sandbox->control("hang", R"({"match": "RESUME", "when": "before"})");
        kill(pid_t(pushing.processId()), SIGHUP);
        QString told;
        QTRY_VERIFY(told.append(pushing.readAllStandardError()).contains("Stopping"));
        QTRY_COMPARE(test::inStore("history.sqlite", "SELECT state FROM outcomes WHERE position = 2"),
                     "running");
        QTRY_COMPARE(m_sandbox->counter("hanging"), 1);
        kill(pid_t(pushing.processId()), SIGHUP);
        m_sandbox->control("release");
        QVERIFY(pushing.waitForFinished());
        QCOMPARE(pushing.exitStatus(), QProcess::NormalExit);
        QCOMPARE(rootState(), "started");
    }

    void aClosedPipeStopsNothing()
    {
        cli({"assign", "NIGHTLY_PUBLISH", "WH_HUBS"});
        QProcess::execute("sh", {"-c", "\"$0\" push --yes -p \"$1\" 2>&1 | true",
                                 SNOWDESK_BIN_DIR "/snowdesk-cli", m_project->path()});
        QCOMPARE(column(cli({"history"})["pushes"], "result"), "3 done");
    }

    void aHungResumeAnswersTheFirstInterruptAndEnds()
    {
        QProcess pushing;
        pushUntilItHangs(pushing, "RESUME");
        kill(pid_t(pushing.processId()), SIGINT);
        QString told;
        QTRY_VERIFY(
            told.append(pushing.readAllStandardError()).contains("seconds for: " + alterRoot + "RESUME"));
        QCOMPARE(m_sandbox->counter("hanging"), 1);
        QVERIFY(pushing.waitForFinished(45'000));
        QCOMPARE(pushing.exitCode(), 1);
        VERIFY_CONTAINS(pushing.readAllStandardOutput(), "stays stopped until the next push");
        push();
        QCOMPARE(rootState(), "started");
    }

    void onlyTheConnectionThatPushedRecovers()
    {
        const QString profiles = m_sandbox->dir() + "/connections.toml";
        const QByteArray own = test::bytesOf(profiles);
        VERIFY_OK(
            writeFile(profiles, own + own.sliced(own.indexOf("[sandbox]")).replace("[sandbox]", "\n[dev]")));
        qputenv("SNOWFLAKE_DEFAULT_CONNECTION_NAME", "sandbox");
        leaveAResumeOwed();
        VERIFY_CONTAINS(toldBy({"push", "--yes", "-c", "dev"}),
                        "connection sandbox still owes: " + alterRoot + "RESUME");
        QCOMPARE(rootState(), "suspended");
        push();
        QCOMPARE(rootState(), "started");
    }

    void aTaskSuspendedOnPurposeStaysSo()
    {
        leaveAResumeOwed();
        inAccount({alterRoot + "RESUME", alterRoot + "SUSPEND"});
        VERIFY_CONTAINS(toldBy({"push", "--yes"}), "it is left suspended");
        QCOMPARE(rootState(), "suspended");
        QVERIFY(!toldBy({"push", "--yes"}).contains("suspended"));
    }

    void withoutAMarkALaterSuspensionIsToldByItsAge()
    {
        leaveAResumeOwed("SUSPEND", "after");
        test::inStore("history.sqlite", "UPDATE pushes SET started_at = started_at - 3600000");
        VERIFY_CONTAINS(toldBy({"push", "--yes"}), "it is left suspended");
        QCOMPARE(rootState(), "suspended");
    }

    void historyAndAnOwedResumeFollowARename()
    {
        leaveAResumeOwed();
        const test::Folder parent;
        QVERIFY(QDir().rename(m_project->path(), parent.path("renamed")));
        VERIFY_CONTAINS(test::cli(parent.path("renamed"), {"history"}).out, "unfinished");
        VERIFY_CONTAINS(test::cli(parent.path("renamed"), {"push", "--yes"}).err, "Ran what it still owed");
        QCOMPARE(rootState(), "started");

        m_project->write("snowdesk.json", "");
        QVERIFY(cli({"history"})["pushes"].empty());
    }

    void anUndoSuspendsARootThatWasStartedSince()
    {
        m_sandbox->sql(alterRoot + "SUSPEND");
        cli({"assign", "NIGHTLY_PUBLISH", "WH_HUBS"});
        QCOMPARE(planned(), "alter");
        push();
        m_sandbox->sql(alterRoot + "RESUME");
        QCOMPARE(column(cli({"undo", "--yes"})["steps"], "action"), "suspend alter resume");
        QCOMPARE(shown("SHOW TASKS LIKE 'NIGHTLY_PUBLISH' IN SCHEMA ANALYTICS.OPS", "warehouse"),
                 "WH_REPORTING");
        QCOMPARE(rootState(), "started");
        VERIFY_CONTAINS(column(cli({"history"})["pushes"], "result"), "since undone");
    }

    void aDamagedStoreHoldsUpNoPlan_data()
    {
        QTest::addColumn<QString>("store");
        QTest::newRow("history") << "history.sqlite";
        QTest::newRow("checkouts") << "checkouts.sqlite";
    }

    void aDamagedStoreHoldsUpNoPlan()
    {
        QFETCH(QString, store);
        const QByteArray damaged(9000, 'z');
        VERIFY_OK(writeFile(dataPath(store), damaged));
        const test::CliRun run = test::cli(m_project->path(), {"plan"});
        QCOMPARE(run.exit, 0);
        const QString kept = QDir(dataPath({})).entryList({store + ".damaged-*"}).value(0);
        VERIFY_CONTAINS(run.err, "kept as " + kept);
        QCOMPARE(test::bytesOf(dataPath(kept)), damaged);
        QCOMPARE(toldBy({"plan"}), "");
    }

    void aFailedRunFailsVerify()
    {
        cli({"load", "define", "H_STORES"});
        push();
        QCOMPARE(ran("H_STORES"), "confirmed WH_DEFAULT");
        m_sandbox->control("fail", R"({"match": "^INSERT"})");
        cli({"run", "H_STORES"}, 1);
        QCOMPARE(column(cli({"verify"}, 1)["objects"], "verdict"), "failed");

        QCOMPARE(cli({"history"})["pushes"].size(), 1);
        QCOMPARE(column(cli({"history", "--runs"})["runs"], "result"), "1 failed 1 done");
        VERIFY_CONTAINS(toldBy({"undo", "--push", "2", "--yes"}), "is a run");
    }

    void onlyTheProjectsProcedureRuns()
    {
        const QString load = "PROCEDURE ANALYTICS.RAW_VAULT.LOAD_H_STORES()";
        const auto refusal = [&] { return column(cli({"run", "H_STORES"}, 1)["diagnostics"], "message"); };
        cli({"load", "define", "H_STORES"});
        const QString generated = column(cli({"plan"})["steps"], "sql");
        VERIFY_CONTAINS(refusal(), "does not have it");
        m_sandbox->sql("CREATE " + load + " RETURNS VARCHAR AS $$ BEGIN RETURN 'theirs'; END $$");
        VERIFY_CONTAINS(refusal(), "did not make it");
        inAccount({"DROP " + load, QString(generated).replace("INSERT INTO", "INSERT  INTO")});
        VERIFY_CONTAINS(refusal(), "someone changed it");
        inAccount({"DROP " + load, generated});
        cli({"assign", "H_STORES", "WH_HUBS"});
        VERIFY_CONTAINS(refusal(), "another version");
        QVERIFY(!m_sandbox->control("log").contains("CALL ANALYTICS"));
    }
};

SNOWDESK_TEST(NothingLostTest);
#include "NothingLostTest.moc"
