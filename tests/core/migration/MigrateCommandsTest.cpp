#include "core/account/Profiles.h"
#include "core/base/Files.h"
#include "core/base/Json.h"
#include "core/workspace/Migrating.h"
#include "core/workspace/Planning.h"
#include "tests/support/Cli.h"
#include "tests/support/Folder.h"
#include "tests/support/Sandbox.h"
#include "tests/support/Test.h"

using namespace snowdesk;

class MigrateCommandsTest : public QObject {
    Q_OBJECT

    std::unique_ptr<test::Sandbox> m_sandbox;
    std::unique_ptr<test::Folder> m_project;

    // "exit N", and then all that it printed.
    QString run(const QString& words, const QStringList& more = {})
    {
        const test::CliRun ran = test::cli(m_project->path(), words.split(' ') + more);
        return "exit " + QString::number(ran.exit) + '\n' + ran.out + ran.err;
    }

    QString fridges(const QString& words, const QStringList& more = {})
    {
        return run("migrate " + words, more + QStringList{"--table", "fridge*"});
    }

    void newChannel(const char* name, const char* offset)
    {
        const char* pipe = "INGEST.LEGACY.\"LOYALTY_SCANS-STREAMING\"";
        m_sandbox->control("channel", toBytes({{"pipe", pipe}, {"name", name}, {"offset", offset}}));
    }

private slots:
    void init()
    {
        m_sandbox = std::make_unique<test::Sandbox>();
        m_project = std::make_unique<test::Folder>(test::FileContents{{"snowdesk.json", R"({"format": 1})"}});
    }

    void cleanup()
    {
        QCOMPARE(m_sandbox->counter("channelWrites"), 0);
        QCOMPARE(m_sandbox->counter("warehouseStatements"), 0);
        m_sandbox.reset();
    }

    void aWrongCallWritesNothing()
    {
        VERIFY_CONTAINS(run("migrate stop --settle 5 --force", {""}), "exit 2");
        VERIFY_CONTAINS(run("migrate assess --gigabytes 5 --force --json"), "exit 2");
        VERIFY_CONTAINS(run("migrate stop --settle 5 --wait soon"),
                        "It takes a number from 0 to 1000000000.");
        QVERIFY(!QFile::exists(m_project->path("snowdesk-migration.json")));
        QCOMPARE(m_sandbox->counter("logins"), 0);
    }

    void planningIsFreeWithoutAMigration()
    {
        const auto profile = Profiles::read(m_sandbox->dir())->find("sandbox");
        const auto connection = Connection::open(*profile);
        VERIFY_OK(connection);
        const qint64 before = m_sandbox->counter("statements");
        AccountSnapshot snapshot;
        VERIFY_OK(readAndPlan(*Project::open(m_project->path()), **connection, snapshot));
        QCOMPARE(m_sandbox->counter("statements"), before);
    }

    void assessFlagsTheTablesOwnColumns()
    {
        const Json result =
            Json::parse(test::cli(m_project->path(),
                                  {"migrate", "assess", "--json", "--gigabytes", "2000", "--clients", "10"})
                            .out.toStdString());
        QStringList codes;
        for (const Json& hazard : result["tables"][1]["hazards"]) {
            codes.append(textAt(hazard, "column") + ' ' + textAt(hazard, "code"));
        }
        QCOMPARE(codes, QStringList({"DOOR_OPEN boolean-number", "ALARMS array-text", "READING variant-text",
                                     "READING variant-null", "FIRMWARE_HASH binary-text",
                                     "MEASURED_AT timestamp-epoch", "RECEIVED_AT timestamp-zone",
                                     "RECEIVED_AT default-clock"}));
        QCOMPARE(result["tables"].size(), 3U);
        QCOMPARE(result["monthly_credits"]["high_performance"].get<double>(), 7.4);
        QCOMPARE(result["monthly_credits"]["classic"].get<double>(), 73.0);
        VERIFY_CONTAINS(run("migrate assess --rate 0,5"), "exit 2");
    }

    void pipesArePushedOnceAndNeverReplaced()
    {
        run("migrate assess --pass");
        VERIFY_CONTAINS(run("migrate pipe --kind by-name --cluster"), "DELIVERY_PINGS has no clustering key");
        VERIFY_CONTAINS(run("migrate pipe --kind by-name --role stream_writer --pass"), "exit 1");
        VERIFY_CONTAINS(fridges("pipe --kind transform --cluster --role stream_writer"),
                        "CLUSTER_AT_INGEST_TIME = TRUE");
        const QString plan = run("plan --json");
        QCOMPARE(plan.count("CREATE PIPE "), 3);
        QCOMPARE(plan.count("GRANT USAGE ON SCHEMA"), 1);
        VERIFY_CONTAINS(run("push --yes"), "exit 0");
        VERIFY_CONTAINS(run("plan"), "Nothing to do");

        VERIFY_CONTAINS(fridges("pipe --kind by-name --pass"), "Replacing it would lose its offsets");
        QVERIFY(!run("plan --json").contains("CREATE"));
        VERIFY_CONTAINS(fridges("pipe --kind existing --name LOYALTY_SCANS_PIPE"),
                        "is not a streaming pipe into");
        VERIFY_CONTAINS(fridges("pipe --kind existing --name NOPE"), "does not exist");
        VERIFY_CONTAINS(fridges("pipe --kind existing --pass"), "FRIDGE_SENSORS: stop");
    }

    void aTransformThatAnEarlierVersionPushedStillFits()
    {
        // The sandbox would refuse this now, so it goes straight into the journal.
        const char* copy = "COPY INTO INGEST.LEGACY.OLD (A) FROM (SELECT GET_IGNORE_CASE($1, 'A')::DATE FROM "
                           "TABLE(DATA_SOURCE(TYPE => 'STREAMING')))";
        m_sandbox->sql("CREATE TABLE INGEST.LEGACY.OLD (A DATE)");
        m_sandbox->control("channel", R"({"table": "INGEST.LEGACY.OLD", "name": "C", "offset": "1"})");
        Json pipe = Json::parse(
            R"([{"kind": 8, "path": ["INGEST", "LEGACY", "OLD_PIPE"], "created": 1, "dropped": false}])");
        pipe[0]["properties"] = {{"definition", copy}, {"table", "INGEST.LEGACY.OLD"}};
        const QString journal = m_sandbox->dir() + "/state/journal.jsonl";
        VERIFY_OK(writeFile(journal, test::bytesOf(journal) + toBytes(pipe) + '\n'));
        m_sandbox->restart();

        run("migrate assess --pass");
        VERIFY_CONTAINS(run("migrate pipe --kind transform --table OLD --pass"), "OLD: stop");
    }

    void progressKeepsToItsAccount()
    {
        fridges("assess --pass");
        fridges("pipe --kind by-name --force later");
        VERIFY_CONTAINS(run("plan --json"), "CREATE PIPE");
        const QByteArray elsewhere = m_project->read("snowdesk-migration.json").replace("NW12345", "PROD");
        m_project->write("snowdesk-migration.json", elsewhere);
        VERIFY_CONTAINS(fridges("stop --force hurry"), "Its migration is in the account PROD");
        QCOMPARE(m_project->read("snowdesk-migration.json"), elsewhere);
        QVERIFY(!run("plan --json").contains("CREATE PIPE"));
        fridges("back assess");
        VERIFY_CONTAINS(fridges("assess --pass"), "exit 0");
    }

    void aHandoverThatIsKnownToBeWrongIsNotWritten()
    {
        for (const char* step : {"assess --pass", "pipe --kind default --pass", "stop --settle 1 --pass"}) {
            VERIFY_CONTAINS(fridges(step), "exit 0");
        }
        m_sandbox->control("channel", R"({"table": "INGEST.LEGACY.FRIDGE_SENSORS", "offset": "9999999"})");
        fridges("confirm");
        VERIFY_CONTAINS(fridges("handover", {m_project->path("handover.json")}), "is out of date");
        VERIFY_CONTAINS(fridges("starters", {m_project->path("src")}), "is out of date");
        fridges("confirm --force known");
        VERIFY_CONTAINS(fridges("handover", {m_project->path("handover.json")}), "exit 0");
    }

    void recordingAgainKeepsADroppedChannel()
    {
        for (const char* step :
             {"assess --pass", "pipe --kind default --pass", "stop --settle 1 --pass", "back stop"}) {
            fridges(step);
        }
        m_sandbox->control(
            "channel", R"({"table": "INGEST.LEGACY.FRIDGE_SENSORS", "name": "fridges_0", "remove": true})");
        VERIFY_CONTAINS(fridges("stop --pass"), "exit 0");
        VERIFY_CONTAINS(m_project->read("snowdesk-migration.json"), "taken as last seen: fridges_0");
    }

    void everyStepRuns()
    {
        run("migrate assess --pass");
        VERIFY_CONTAINS(run("migrate pipe --kind default --pass"), "exit 0");
        const QString stopped = run("migrate stop --settle 2 --wait 3 --pass");
        VERIFY_CONTAINS(stopped, "exit 1\nINGEST.LEGACY.DELIVERY_PINGS: stop, gate closed. Moving: vans_0");
        VERIFY_CONTAINS(stopped, "LOYALTY_SCANS: confirm");

        const QString records = m_project->path("records.csv");
        m_project->write("records.csv", "channel,offset\nSCANS_EAST,00000000000048213377\nSCANS_WEST,\"4");
        const QByteArray saved = m_project->read("snowdesk-migration.json");
        VERIFY_CONTAINS(run("migrate confirm --records", {records}), "records.csv:3");
        QCOMPARE(m_project->read("snowdesk-migration.json"), saved);
        m_project->write("records.csv",
                         "channel,offset\nSCANS_EAST,00000000000048213377\nSCANS_WEST,39120458");
        VERIFY_CONTAINS(run("migrate confirm --table LOYALTY_SCANS --pass --records", {records}), "exit 0");
        VERIFY_CONTAINS(fridges("confirm --kafka sink --force", {" "}), "--force needs a reason");
        VERIFY_CONTAINS(fridges("confirm --force --json"), "--force needs a reason");
        VERIFY_CONTAINS(fridges("confirm --kafka sink --force", {"Kafka has the offsets"}), "exit 0");
        run("migrate handover", {m_project->path("out.csv")});
        VERIFY_CONTAINS(m_project->read("out.csv"), "fridges_1,SINK_fridges_1,");
        VERIFY_CONTAINS(m_project->read("out.csv"), "SCANS_WEST,SCANS_WEST,00000000000039120458\n");

        VERIFY_CONTAINS(run("migrate starters", {m_project->path("src")}), "exit 0");
        VERIFY_CONTAINS(run("migrate starters", {m_project->path("src")}), "exit 0");
        const QString starter = "src/ingest_legacy_loyalty_scans_writer.py";
        m_project->write(starter, m_project->read(starter) + "mine = 1\n");
        VERIFY_CONTAINS(run("migrate starters", {m_project->path("src")}), "someone's own work");
        VERIFY_CONTAINS(run("migrate code --pass", {m_project->path("src")}), "LOYALTY_SCANS: resume");

        newChannel("SCANS_EAST", "48213378");
        newChannel("SCANS_WEST", "39120459");
        m_sandbox->control("variants", R"({"errorCountKey": "absent"})");
        VERIFY_CONTAINS(run("migrate resume --pass --table LOYALTY_SCANS"), "Rejects unknown: SCANS_EAST");
        m_sandbox->control("reset");
        VERIFY_CONTAINS(run("migrate resume --pass --table LOYALTY_SCANS"), "exit 0");
        m_sandbox->control(
            "channel", R"({"table": "INGEST.LEGACY.LOYALTY_SCANS", "name": "SCANS_WEST", "offset": "5"})");
        VERIFY_CONTAINS(run("migrate status"), "ALARM: The classic channel SCANS_WEST moved again");
        VERIFY_CONTAINS(fridges("back stop"), "FRIDGE_SENSORS: stop");
        const QString report = run("migrate report");
        VERIFY_CONTAINS(report, "1 of 3 tables finished");
        VERIFY_CONTAINS(report, "Finished, with 0 forced gates and 1 alarm.");
        VERIFY_CONTAINS(report, "| Kafka has the offsets |");
    }
};

SNOWDESK_TEST(MigrateCommandsTest);
#include "MigrateCommandsTest.moc"
