#include "core/base/Files.h"
#include "core/plan/History.h"
#include "tests/support/Cli.h"
#include "tests/support/Folder.h"
#include "tests/support/Sandbox.h"
#include "tests/ui/support/TestWindow.h"

#include <QSignalSpy>

using namespace snowdesk;

class ChangesPageTest : public QObject {
    Q_OBJECT

    static inline const QString hubLoad = "ANALYTICS.RAW_VAULT.LOAD_H_CATEGORIES()";

    std::unique_ptr<test::Sandbox> m_sandbox;
    std::unique_ptr<test::TestWindow> m_window;

    void openChanges(const QByteArray& moreSettings = {})
    {
        const QString profile = m_sandbox->dir() + "/connections.toml";
        VERIFY_OK(writeFile(profile, test::bytesOf(profile) + moreSettings));
        m_window = std::make_unique<test::TestWindow>();
        m_window->openProject(m_sandbox->project(), "sandbox");
        m_window->goTo("Changes");
        m_window->settle();
    }

    bool hubLoadExists() const
    {
        return m_sandbox->sql("SHOW PROCEDURES IN SCHEMA ANALYTICS.RAW_VAULT").contains("LOAD_H_CATEGORIES");
    }

private slots:
    void init() { m_sandbox = std::make_unique<test::Sandbox>(); }

    void cleanup()
    {
        m_window.reset();
        m_sandbox.reset();
    }

    void pushesASelectionThenUndoesIt()
    {
        openChanges();
        m_window->clickRow("stepTable", hubLoad);
        m_window->click("pushSelected");
        TRY_CONTAINS(m_window->text("pushReport"), "Pushed 1 change");
        m_window->settle();
        m_window->clickTab("changesTabs", "Unchanged");
        TRY_CONTAINS(m_window->rows("unchangedTable").join('\n'), hubLoad);
        m_window->clickTab("changesTabs", "Log");
        TRY_CONTAINS(m_window->rows("logTable").join('\n'), "CREATE PROCEDURE " + hubLoad);
        m_window->photograph("log");
        m_window->clickTab("changesTabs", "History");
        TRY_CONTAINS(m_window->rows("pushTable").join('\n'), "DEMO as DATA_ENGINEER");
        TRY_CONTAINS(m_window->rows("pushedStepTable").join('\n'), hubLoad + " done");
        m_window->photograph("history");

        m_window->click("reviewUndo");
        TRY_CONTAINS(m_window->text("stepSql"), "DROP PROCEDURE " + hubLoad);
        m_window->click("push");
        QVERIFY(hubLoadExists());
        m_window->click("confirmAccept");
        TRY_CONTAINS(m_window->text("pushReport"), "Pushed 1 change");
        QVERIFY(!hubLoadExists());
    }

    void overwritesOthersWorkOnlyWhenAsked()
    {
        m_sandbox->sql("CREATE PROCEDURE " + hubLoad +
                       " RETURNS VARCHAR AS $$ BEGIN RETURN 'theirs'; END $$");
        openChanges();
        TRY_CONTAINS(m_window->text("pendingSummary"), "1 destructive");
        m_window->clickRow("stepTable", hubLoad);
        TRY_CONTAINS(m_window->text("stepDiff"), "RETURN 'theirs'");
        m_window->photograph("drift");
        m_window->click("push");
        TRY_CONTAINS(m_window->text("pushReport"), "1 refused");
        m_window->settle();
        VERIFY_CONTAINS(m_sandbox->sql("DESC PROCEDURE " + hubLoad), "theirs");

        m_window->click("overwriteDrift");
        m_window->click("push");
        TRY_CONTAINS(m_window->text("changesState"), "Nothing to do");
    }

    void productionAsksForItsName()
    {
        openChanges("production = true\n");
        QTRY_COMPARE(m_window->text("connectionEnvironment"), "Production");
        m_window->click("push");
        m_window->type("productionName", "sand");
        m_window->photograph("production");
        QVERIFY(!m_window->find("productionAccept")->isEnabled());
        QVERIFY(!hubLoadExists());
        m_window->type("productionName", "sandbox");
        m_window->click("productionAccept");
        TRY_CONTAINS(m_window->text("pushReport"), "Pushed");
    }

    void anUnreadableProjectFileMayHideProduction()
    {
        const QString script = m_sandbox->project() + "/app/setup.sql";
        VERIFY_OK(writeFile(script, test::bytesOf(script) + "\nCREATE SCHEMA IF NOT EXISTS MORE;"));
        VERIFY_OK(writeFile(m_sandbox->project() + "/snowdesk.json", "<<<<<<< HEAD"));
        openChanges();
        QTRY_COMPARE(m_window->text("connectionEnvironment"), "May be production");
        m_window->click("push");
        QVERIFY(m_window->shows("productionName"));
    }

    void aReportOutlivesAnUnrelatedFile()
    {
        openChanges();
        m_window->click("push");
        TRY_CONTAINS(m_window->text("pushReport"), "Pushed");
        QSignalSpy reloaded(&m_window->document().project, &ui::ProjectDocument::changed);
        VERIFY_OK(writeFile(m_sandbox->project() + "/notes.txt", "Pushed today"));
        QVERIFY(reloaded.wait(30000));
        TRY_CONTAINS(m_window->text("pushReport"), "Pushed");
    }

    void aReadOnlyConnectionCanPlanAndExportButNotPush()
    {
        openChanges("read_only = true\n");
        QVERIFY(!m_window->find("push")->isEnabled());
        const test::Folder folder;
        m_window->click("exportScript");
        m_window->pickFile(folder.path("plan.sql"));
        TRY_CONTAINS(folder.read("plan.sql"), "CREATE PROCEDURE " + hubLoad);
    }

    void cancelStopsARunningPushAndTheWindowStaysOpen()
    {
        openChanges();
        m_sandbox->control("hang", R"({"match": "^CREATE PROCEDURE", "times": -1, "when": "before"})");
        m_window->click("push");
        TRY_CONTAINS(m_window->rows("stepTable").join('\n'), hubLoad + " running");
        QVERIFY(!m_window->close());
        m_window->click("cancelPush");
        TRY_CONTAINS(m_window->text("pushReport"), "not run");
        QVERIFY(!hubLoadExists());
    }

    void dropsAnOrphanOnlyWhenAsked()
    {
        QCOMPARE(test::cli(m_sandbox->project(), {"push", "--yes"}).exit, 0);
        QCOMPARE(test::cli(m_sandbox->project(), {"load", "remove", "H_CATEGORIES"}).exit, 0);
        openChanges();
        TRY_CONTAINS(m_window->text("changesState"), "Nothing to do");
        m_window->clickTab("changesTabs", "Orphans");
        m_window->clickRow("orphanTable", hubLoad);
        m_window->click("pushSelected");
        QVERIFY(hubLoadExists());
        m_window->click("confirmAccept");
        TRY_CONTAINS(m_window->text("pushReport"), "Pushed 1 change");
        QVERIFY(!hubLoadExists());
    }

    void aDriftedOrphanNeedsItsOwnConsent()
    {
        QCOMPARE(test::cli(m_sandbox->project(), {"push", "--yes"}).exit, 0);
        QCOMPARE(test::cli(m_sandbox->project(), {"load", "remove", "H_CATEGORIES"}).exit, 0);
        for (const QString& name : {hubLoad, QString("ANALYTICS.RAW_VAULT.LOAD_H_ORDERS()")}) {
            m_sandbox->sql("CREATE OR REPLACE PROCEDURE " + name +
                           " RETURNS VARCHAR LANGUAGE SQL COMMENT = 'Generated by Snowdesk' AS $$\n-- "
                           "Generated by Snowdesk. Checksum 000000000000\nBEGIN RETURN 1; END$$");
        }
        openChanges();
        m_window->click("overwriteDrift");
        m_window->clickTab("changesTabs", "Orphans");
        QVERIFY(!m_window->find("overwriteDrift")->property("checked").toBool());
        m_window->clickRow("orphanTable", hubLoad);
        m_window->click("overwriteDrift");
        m_window->click("pushSelected");
        m_window->click("confirmAccept");
        TRY_CONTAINS(m_window->text("pushReport"), "Pushed 1 change");
        QVERIFY(!hubLoadExists());
    }

    void historyShowsTheNewestPush()
    {
        QCOMPARE(test::cli(m_sandbox->project(), {"push", "--yes", "--only", "LOAD_H_ORDERS"}).exit, 0);
        openChanges();
        m_window->clickTab("changesTabs", "History");
        TRY_CONTAINS(m_window->rows("pushedStepTable").join('\n'), "LOAD_H_ORDERS");
        m_window->clickTab("changesTabs", "Pending");
        m_sandbox->control("fail", R"({"match": "^CREATE PROCEDURE"})");
        m_window->click("push");
        m_window->click("pushReportRemedy");
        TRY_CONTAINS(m_window->rows("pushedStepTable").join('\n'), "failed");
    }

    void theNextStartResumesATaskLeftSuspended()
    {
        QCOMPARE(test::cli(m_sandbox->project(), {"assign", "NIGHTLY_PUBLISH", "WH_HUBS"}).exit, 0);
        m_sandbox->control("fail", R"({"match": "RESUME", "times": 2})");
        QCOMPARE(test::cli(m_sandbox->project(), {"push", "--yes"}).exit, 1);
        const auto root = [&] {
            return m_sandbox->sql("SHOW TASKS LIKE 'NIGHTLY_START' IN SCHEMA ANALYTICS.OPS");
        };
        VERIFY_CONTAINS(root(), "\"suspended\"");
        openChanges();
        TRY_CONTAINS(m_window->text("windowBanner"), "Ran what it still owed");
        VERIFY_CONTAINS(root(), "\"started\"");
    }

    void aPushFirstFinishesOneThatWasCutOffMeanwhile()
    {
        openChanges();
        m_window->settle();
        Plan cutOff{.madeFor = m_window->document().account.connection()->identity()};
        cutOff.add({.object = "ROOT", .action = Action::Suspend});
        cutOff.add(
            {.object = "ROOT", .action = Action::Resume, .sql = "CREATE ROLE OWED", .cleansUpAfter = 0});
        History history = History::open(m_window->document().project.current()->root).value();
        VERIFY_OK(history.record(history.begin(cutOff, "sandbox").value(), {{0, {StepState::Done}}}));

        m_sandbox->control("fail", R"({"match": "OWED", "times": 2})");
        m_window->clickRow("stepTable", "ANALYTICS.RAW_VAULT.LOAD_H_STORES");
        m_window->click("pushSelected");
        TRY_CONTAINS(m_window->text("windowBanner"), "This is still owed: CREATE ROLE OWED");
        m_sandbox->control("reset");
        m_window->click("push");
        TRY_CONTAINS(m_window->text("pushReport"), "Ran what it still owed: CREATE ROLE OWED");
        QVERIFY(!hubLoadExists());
        m_window->click("push");
        TRY_CONTAINS(m_window->text("pushReport"), "Pushed ");
    }

    void aFailedPlanCanBeTriedAgain()
    {
        m_sandbox->control("fail", R"({"match": "^LIST", "message": "Stage is busy"})");
        openChanges();
        TRY_CONTAINS(m_window->text("changesState"), "Stage is busy");
        m_window->click("changesStateRemedy");
        TRY_CONTAINS(m_window->rows("stepTable").join('\n'), hubLoad);
    }
};

SNOWDESK_TEST(ChangesPageTest);
#include "ChangesPageTest.moc"
