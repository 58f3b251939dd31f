#include "ui/migration/MigrationPage.h"

#include "tests/support/Folder.h"
#include "tests/support/Sandbox.h"
#include "tests/ui/support/HeldJobs.h"
#include "tests/ui/support/TestWindow.h"

#include <QSettings>
#include <QTabWidget>

using namespace snowdesk;

class MigrationPageTest : public QObject {
    Q_OBJECT

    std::unique_ptr<test::Sandbox> m_sandbox;
    std::unique_ptr<test::Folder> m_project;
    std::unique_ptr<test::TestWindow> m_window;

    void start()
    {
        m_window.reset();
        m_window = std::make_unique<test::TestWindow>();
        m_window->resize(1280, 720);
        m_window->openProject(m_project->path(), "sandbox");
        m_window->settle();
        m_window->goTo("Migration");
    }

    QString gate() const { return m_window->text("gateTitle") + ". " + m_window->text("gateText"); }
    QString rows(const QString& name) const { return m_window->rows(name).join('\n'); }

    void enter(const QString& field, const QString& text)
    {
        QWidget* widget = m_window->find(field);
        widget->setFocus();
        QTest::keySequence(widget, QKeySequence::SelectAll);
        QTest::keyClicks(widget, text + '\r');
    }

    void passWhen(const QString& evidence)
    {
        TRY_CONTAINS(gate(), evidence);
        const QString before = m_project->read("snowdesk-migration.json");
        m_window->click("passGate");
        QTRY_VERIFY_WITH_TIMEOUT(m_project->read("snowdesk-migration.json").count("\"passed\"") >
                                     before.count("\"passed\""),
                                 30000);
        m_window->settle();
    }

    void reachStop(const QString& table)
    {
        m_window->clickRow("migrationTable", table);
        passWhen("to review");
        m_window->click("savePipe");
        passWhen("appears at its first use");
        enter("settleSeconds", "1");
    }

    void paste(const QString& records)
    {
        m_window->click("pasteRecords");
        QCOMPARE(m_window->find("paste")->focusWidget(), m_window->find("pastedRecords"));
        m_window->type("pastedRecords", "channel,offset\n" + records);
        m_window->click("pasteAccept");
    }

    void force(const QString& reason)
    {
        m_window->click("forceGate");
        QVERIFY(!m_window->find("forceAccept")->isEnabled());
        m_window->type("forceReason", reason);
        m_window->photograph("migration-force");
        m_window->click("forceAccept");
        QTRY_VERIFY(!m_window->shows("force"));
    }

    void channel(const QByteArray& members) { m_sandbox->control("channel", '{' + members + '}'); }

    QString exported(const QString& button, const QString& file)
    {
        m_window->click(button);
        m_window->pickFile(m_project->path(file));
        std::ignore = QTest::qWaitFor([&] { return m_window->text("migrationNotice").contains(file); });
        return m_project->read(file);
    }

private slots:
    void init()
    {
        QSettings().setValue("channels/listingIntervalMs", 300);
        m_sandbox = std::make_unique<test::Sandbox>();
        m_project = std::make_unique<test::Folder>(test::FileContents{{"snowdesk.json", R"({"format": 1})"}});
        start();
        TRY_CONTAINS(m_window->text("migrationStateRemedy"), "Watch channels");
        m_window->click("migrationStateRemedy");
    }

    void cleanup()
    {
        m_window.reset();
        QCOMPARE(m_sandbox->counter("channelWrites"), 0);
        m_sandbox.reset();
    }

    void aWholeMigration()
    {
        channel(R"("table": "INGEST.LEGACY.FRIDGE_SENSORS", "offset": "00000000000000000950")");
        m_window->find<ui::MigrationPage>("migrationPage")->reveal("INGEST.LEGACY.FRIDGE_SENSORS");
        TRY_CONTAINS(rows("hazardTable"), "FIRMWARE_HASH");
        m_window->photograph("migration-assess");
        m_window->find<QTabWidget>("assessTabs")->setCurrentIndex(2);
        enter("costVolume", "5000");
        QTRY_COMPARE(m_window->text("costEstimate"),
                     "High-performance: 18.50 credits a month. Classic: 7.30.");
        m_window->photograph("migration-cost");
        passWhen("4 classic channels");

        m_window->choose("pipeKind", "New, with transforms");
        m_window->type("pipeRole", "stream_writer");
        m_window->click("pipeCluster");
        TRY_CONTAINS(m_window->text("pipeSql"), "PARSE_JSON(NVL(GET($1, 'READING'), ");
        m_window->click("savePipe");
        TRY_CONTAINS(gate(), "closed. 5 changes to push first.");
        m_window->settle();
        m_window->photograph("migration-pipe");
        m_window->click("review");
        m_window->click("push");
        TRY_CONTAINS(m_window->text("pushReport"), "Pushed ");
        VERIFY_CONTAINS(m_sandbox->sql("SHOW PIPES IN SCHEMA INGEST.LEGACY"),
                        "CLUSTER_AT_INGEST_TIME = TRUE");
        m_window->goTo("Migration");
        passWhen("STREAM_WRITER has the grants");

        enter("settleSeconds", "1");
        passWhen("4 channels held still for 1 s");

        m_project->write("records.csv",
                         "channel,offset\nfridges_1,950\nfridges_2,950\nfridges_3,950\nfridges_0,950");
        m_window->click("importRecords");
        m_window->pickFile(m_project->path("records.csv"));
        TRY_CONTAINS(gate(), "match on 4 channels");
        VERIFY_CONTAINS(exported("exportJson", "handover.json"), R"("offset": "00000000000000000950")");
        passWhen("match on 4 channels");

        m_project->write("src/Old.java",
                         "import net.snowflake.ingest.streaming.*;\n"
                         "class Old { void f(SnowflakeStreamingIngestChannel c) {\nc.insertRow(r, t); } }");
        m_window->click("scanFolder");
        m_window->pickFile(m_project->path("src"));
        TRY_CONTAINS(gate(), "closed. 2 findings");
        TRY_CONTAINS(rows("findingTable"), "Old.java:3");
        m_window->photograph("migration-code");
        QVERIFY(QFile::remove(m_project->path("src/Old.java")));
        m_window->click("saveStarters");
        m_window->pickFile(m_project->path("src"));
        TRY_CONTAINS(m_window->text("migrationNotice"), "Saved the starters");
        m_window->click("scanAgain");
        passWhen("No use of the classic SDK in 1 file");

        TRY_CONTAINS(gate(), "Not opened: fridges_0");
        const QByteArray pipe = R"("pipe": "INGEST.LEGACY.FRIDGE_SENSORS_PIPE", )";
        for (const QString name : {"FRIDGES_1", "FRIDGES_2", "FRIDGES_3", "FRIDGES_0"}) {
            channel(pipe + QString(R"("offset": "950", "name": "%1")").arg(name).toUtf8());
        }
        channel(pipe + R"("offset": "951", "name": "FRIDGES_1")");
        TRY_CONTAINS(gate(), "closed. Waiting: fridges_0, fridges_2, fridges_3.");
        TRY_CONTAINS(gate(), "has committed nothing new yet");
        m_window->photograph("migration-resume");
        channel(pipe + R"("offset": "1000")");
        passWhen("4 channels committed beyond");
        TRY_CONTAINS(m_window->text("migrationPageSubtitle"), "1 of 3 tables");
        VERIFY_CONTAINS(exported("exportReport", "report.md"), "Finished, with 0 forced gates and 0 alarms.");
    }

    void aWriterThatNeverStops()
    {
        channel(R"("table": "INGEST.LEGACY.DELIVERY_PINGS", "rate": 1000, "commitMs": 5)");
        channel(R"("table": "INGEST.LEGACY.DELIVERY_PINGS", "name": "vans_2", "stopped": true)");
        reachStop("DELIVERY_PINGS");
        TRY_CONTAINS(gate(), "closed. Moving: vans_0, vans_1. Still for 0 of 1 s.");
        TRY_CONTAINS(rows("stopTable"), "| still");
        QVERIFY(!m_window->find("passGate")->isEnabled());
        m_window->photograph("migration-stop");

        force("The vans cannot be reached");
        TRY_CONTAINS(m_window->text("migrationAlarms"), "The classic channel vans_1 moved again");
        TRY_CONTAINS(m_project->read("snowdesk-migration.json"), "vans_0 moved again");
        TRY_CONTAINS(gate(), "go back to Stop");
        m_window->photograph("migration-alarm");
        VERIFY_CONTAINS(exported("exportReport", "report.md"), "| The vans cannot be reached |");

        m_window->click("stepStop");
        m_window->click("goBack");
        m_window->click("confirmAccept");
        TRY_CONTAINS(gate(), "closed. Moving");
        QVERIFY(!m_window->shows("migrationAlarms"));
    }

    void aMismatchAndARestart()
    {
        reachStop("LOYALTY_SCANS");
        passWhen("held still");
        paste("SCANS_EAST,48213380\nSCANS_WEST,39120000\nSCANS_NORTH,1");
        const QString mismatch =
            "closed. Behind: SCANS_EAST. Ahead: SCANS_WEST. Missing channel: SCANS_NORTH.";
        TRY_CONTAINS(gate(), mismatch);
        TRY_CONTAINS(gate(), "Send them again, from Snowflake's offset.");
        m_window->photograph("migration-confirm");
        paste("SCANS_EAST,1\nSCANS_WEST,3.91205E+07");
        TRY_CONTAINS(m_window->text("pasteProblem"), "Pasted text:3");
        m_window->click("pasteCancel");

        start();
        m_window->clickRow("migrationTable", "LOYALTY_SCANS");
        TRY_CONTAINS(gate(), mismatch);
        TRY_CONTAINS(rows("confirmTable"), "00000000000048213377 | 48213380 | behind");
        force("Replaying the east");
        TRY_CONTAINS(gate(), "Scan the writer");
        force("The writer is Python");

        const QByteArray pipe = R"("pipe": "INGEST.LEGACY.\u0022LOYALTY_SCANS-STREAMING\u0022", )";
        channel(pipe + R"("name": "SCANS_EAST", "offset": "12")");
        channel(
            pipe +
            R"("name": "SCANS_WEST", "offset": "39120500", "rowsRejected": 2, "errorMessage": "Bad date")");
        TRY_CONTAINS(m_project->read("snowdesk-migration.json"), "below its hand-over");
        TRY_CONTAINS(rows("resumeTable"), "2 new rejected rows: Bad date");
        channel(pipe + R"("name": "SCANS_EAST", "offset": "48213999")");
        start();
        TRY_CONTAINS(m_window->text("migrationAlarms"), "SCANS_EAST committed 12, below its hand-over");
    }

    void oneListingServesEveryTableAndNoneIsSentUnwatched()
    {
        m_window->clickRow("migrationTable", "FRIDGE_SENSORS");
        m_window->clickRow("migrationTable", "LOYALTY_SCANS", Qt::ShiftModifier);
        passWhen("open for 2 of 2 tables");
        m_window->click("savePipe");
        passWhen("open for 2 of 2 tables");
        enter("settleSeconds", "1");
        passWhen("open for 2 of 2 tables");
        m_sandbox->control("log", R"({"clear": true})");
        channel(R"("table": "INGEST.LEGACY.LOYALTY_SCANS", "name": "SCANS_EAST", "offset": "99999999")");
        TRY_CONTAINS(m_window->text("migrationAlarms"), "SCANS_EAST moved again");
        const QByteArray log = m_sandbox->control("log");
        QVERIFY2(!log.contains("CHANNELS IN TABLE") && !log.contains("CHANNELS IN PIPE"), log);

        m_window->goTo("Channels");
        m_window->click("stopWatching");
        start();
        TRY_CONTAINS(m_window->text("migrationProblem"), "until channels are watched");
        QTRY_COMPARE(m_window->find("goToMigration")->accessibleDescription(), "2"); // with the saved alarm
        m_window->photograph("migration-unwatched");
        TRY_CONTAINS(gate(), "The account has not been read");
        m_window->click("migrationProblemRemedy");
        TRY_CONTAINS(gate(), "Give the client's own records");

        // From another page it raises alarms, and leaves the columns until they are to be shown.
        m_window->goTo("Overview");
        m_window.reset();
        QVERIFY(jobPool().waitForDone(30000));
        m_sandbox->control("log", R"({"clear": true})");
        channel(R"("table": "INGEST.LEGACY.FRIDGE_SENSORS", "name": "fridges_0", "offset": "99999999")");
        m_window = std::make_unique<test::TestWindow>();
        m_window->openProject(m_project->path(), "sandbox");
        TRY_CONTAINS(m_project->read("snowdesk-migration.json"), "fridges_0 moved again");
        QVERIFY(!m_sandbox->control("log").contains("DESC TABLE"));
        m_window->goTo("Migration");
        m_window->clickRow("migrationTable", "FRIDGE_SENSORS");
        m_window->click("stepAssess");
        TRY_CONTAINS(rows("hazardTable"), "FIRMWARE_HASH");
    }

    void theLocatorAndTheArrowKeysMoveAbout()
    {
        m_window->goTo("Channels");
        TRY_CONTAINS(rows("channelTable"), "LOYALTY_SCANS");
        m_window->activateWindow();
        QTRY_VERIFY(m_window->isActiveWindow());
        QTest::keySequence(m_window.get(), QKeySequence("Ctrl+K"));
        m_window->type("locatorField", "loyalty migration");
        QTest::keyClick(m_window->find("locatorField"), Qt::Key_Return);
        TRY_CONTAINS(m_window->text("guideTitle"), "LOYALTY_SCANS");

        m_window->activateWindow();
        QTRY_VERIFY(m_window->isActiveWindow());
        m_window->find("stepAssess")->setFocus();
        QTest::keyClick(m_window->find("stepAssess"), Qt::Key_Right);
        QTRY_COMPARE(gate(), "Not yet. Finish Assess first.");
    }

    void slowReadingsCanBeCancelled()
    {
        TRY_CONTAINS(gate(), "to review");
        m_sandbox->control("hang", R"({"match": "DESC TABLE INGEST.LEGACY.DELIVERY"})");
        m_window->document().account.refresh();
        QTRY_COMPARE_WITH_TIMEOUT(m_sandbox->counter("hanging"), 1, 30000);
        m_window->click("surveyWorkCancel");
        QTRY_COMPARE(m_sandbox->counter("hanging"), 0);
        TRY_CONTAINS(m_window->text("migrationProblem"), "cancelled, so no channel is watched");
        m_window->click("migrationProblemRemedy");
        passWhen("to review");

        m_window->choose("pipeKind", "New, by column name");
        m_window->click("savePipe");
        TRY_CONTAINS(gate(), "1 change to push");
        m_window->settle();
        m_sandbox->control("hang", R"({"match": "SHOW PIPES IN SCHEMA"})");
        m_window->click("forceGate");
        m_window->type("forceReason", "In a hurry");
        m_window->click("forceAccept");
        QTRY_COMPARE(m_sandbox->counter("hanging"), 1);
        QVERIFY(m_window->find("gateWork"));
        QVERIFY(!m_window->document().project.busy());
        m_window->click("forceCancel");
        QTRY_COMPARE(m_sandbox->counter("hanging"), 0);
        QVERIFY(!m_project->read("snowdesk-migration.json").contains("In a hurry"));
    }

    void aScanIsShownOnlyForItsTable()
    {
        m_project->write("src/New.java", "class New {}");
        m_window->click("stepCode");
        m_window->click("scanFolder");
        m_window->pickFile(m_project->path("src"));
        TRY_CONTAINS(m_window->text("findingState"), "No use of the classic SDK");
        m_window->clickRow("migrationTable", "LOYALTY_SCANS");
        m_window->click("stepCode");
        TRY_CONTAINS(m_window->text("findingState"), "No scan to show");
        QVERIFY(!m_window->find("scanAgain")->isEnabled());
    }

    void aCancelledScanShowsNothing()
    {
        m_project->write("src/New.java", "class New {}");
        m_window->click("stepCode");
        m_window->click("scanFolder");
        m_window->settle();
        {
            const test::HeldJobs held;
            m_window->pickFile(m_project->path("src"));
            m_window->click("scanWorkCancel");
        }
        jobPool().waitForDone();
        QCoreApplication::processEvents();
        TRY_CONTAINS(m_window->text("findingState"), "No scan to show");
    }

    void longNamesAreShortenedToFit()
    {
        const QString name(255, 'W');
        m_sandbox->sql("CREATE TABLE INGEST.LEGACY." + name + " (A DATE)");
        channel(QString(R"("table": "INGEST.LEGACY.%1", "name": "A")").arg(name).toUtf8());
        start();
        m_window->clickRow("migrationTable", name);
        passWhen("1 classic channel");
        TRY_CONTAINS(m_window->text("pipeExplanation"), "too long to name a pipe after it");
        m_window->click("stepResume");
        TRY_CONTAINS(m_window->text("resumeGuide"),
                     R"(on INGEST.LEGACY."WWWWWWWWW…WWWWWWWWWWWW-STREAMING". )");
    }

    void manyTablesTogether()
    {
        m_window->clickRow("migrationTable", "DELIVERY_PINGS");
        m_window->clickRow("migrationTable", "LOYALTY_SCANS", Qt::ShiftModifier);
        passWhen("open for 3 of 3 tables");
        m_window->choose("pipeKind", "New, by column name");
        QVERIFY(!m_window->shows("pipeCluster"));
        m_window->click("savePipe");
        TRY_CONTAINS(m_window->text("pendingSummary"), "3 changes");
        m_window->type("migrationSearch", "loyal");
        QTRY_COMPARE(m_window->rows("migrationTable").size(), 1);
    }
};

SNOWDESK_TEST(MigrationPageTest);
#include "MigrationPageTest.moc"
