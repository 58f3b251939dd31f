#include "tests/core/connector/DemoConnector.h"
#include "tests/core/connector/TestApp.h"
#include "tests/support/Cli.h"

using namespace snowdesk;
using namespace snowdesk::test;

class CommandsTest : public QObject {
    Q_OBJECT

    static QString status(const DemoConnector& demo)
    {
        const Json state = demo.run({"app", "status"});
        return textAt(state, "status") + ' ' + textAt(state, "warehouse");
    }

    static QStringList moveTo(const DemoConnector& demo, const QString& warehouse, int exit = 0)
    {
        return demo.list({"app", "warehouse", warehouse, "--yes"}, "steps", {"action", "outcome"}, exit);
    }

private slots:
    void everyKindOfOverrideSetsAndResets()
    {
        const DemoConnector demo;
        const Folder folder({{"body.sql", "\xEF\xBB\xBF" + QByteArray(okBody).replace("\n", "\r\n")}});
        const FileContents before = contentsOf(demo.project());
        demo.run({"override", "set", "CONFIGURE_CONNECTOR_INTERNAL", "--sql", folder.path("body.sql")});
        demo.run({"override", "set", "TEST_DRAFT_CONNECTION", "--handler",
                  "com.example.shop.ShopConnectionHandler.setConnectionConfiguration", "--import",
                  "shop-connector.jar"});
        demo.run({"check"});
        QCOMPARE(demo.run({"override", "set", "PUBLIC.ENABLE_RESOURCE(STRING)", "--slot", "withErrorHelper",
                           "withEnableResourceValidator"})["files"]
                     .size(),
                 4U);
        QCOMPARE(demo.list({"flow", "ENABLE_RESOURCE"}, "slots", {"runs"}),
                 (QStringList{"Java", "SQL hook", "SQL hook", "Java"}));
        QCOMPARE(demo.list({"check"}, "diagnostics", {"code"}, 1).filter("stale-build").isEmpty(), false);
        demo.run({"override", "set", "ENABLE_RESOURCE"}, 2);
        for (const char* name :
             {"CONFIGURE_CONNECTOR_INTERNAL", "ENABLE_RESOURCE", "TEST_DRAFT_CONNECTION"}) {
            demo.run({"override", "reset", name});
        }
        demo.run({"components", "--off", "reset_configuration"});
        QCOMPARE(demo.list({"components"}, "components", {"on", "file"}).filter("false"),
                 QStringList{"false configuration/reset_configuration.sql"});
        demo.run({"components", "--on", "reset_configuration"});
        demo.replace("app/setup.sql", grantToAdmin("PAUSE_CONNECTOR()"), "");
        demo.run({"fix", "lost-grant"});
        QCOMPARE(contentsOf(demo.project()), before);
        demo.run({"check"});
    }

    void whatARoleCannotSeeIsHidden()
    {
        const DemoConnector demo;
        const QStringList procedures =
            demo.list({"app", "procedures"}, "procedures", {"hidden", "signature"});
        QCOMPARE(procedures.size(), demo.list({"procedures"}, "procedures", {"signature"}).size());
        QVERIFY(procedures.contains("true PUBLIC.PAUSE_CONNECTOR_INTERNAL()"));
        QVERIFY(procedures.contains(
            "false PUBLIC.CREATE_RESOURCE(VARCHAR, VARIANT, VARIANT, VARCHAR, BOOLEAN, VARIANT)"));

        QCOMPARE(demo.run({"app", "status"})["ingestion"].size(), 48U);
        demo.control("fail", R"({"match": "AGGREGATED", "code": 2003, "message": "Not authorized."})");
        QCOMPARE(textAt(demo.run({"app", "status"}), "ingestion"), "hidden");
    }

    void aWarehouseChangeResumesOnlyWhatWasRunning()
    {
        const DemoConnector demo;
        demo.run({"app", "pause"}, 2);
        QCOMPARE(moveTo(demo, "wh_hubs"), (QStringList{"suspend done", "call done", "resume done"}));
        QCOMPARE(status(demo), "STARTED WH_HUBS");
        QCOMPARE(moveTo(demo, "WH_HEAVY", 1), (QStringList{"suspend done", "call failed", "resume done"}));
        QCOMPARE(status(demo), "STARTED WH_HUBS");
        demo.run({"app", "pause", "--yes"});
        QCOMPARE(moveTo(demo, "WH_SATS"), QStringList{"call done"});
        QCOMPARE(status(demo), "PAUSED WH_SATS");
    }

    void aTemplateConnectorUsesItsWarehouseReference()
    {
        const DemoConnector demo;
        demo.replace("app/manifest.yml", "references:\n",
                     "references:\n  - WAREHOUSE_REFERENCE:\n      object_type: WAREHOUSE\n");
        demo.push();
        demo.control("connector", R"({"application": "SHOP_CONNECTOR", "warehouse": ""})");
        demo.sql("CALL SHOP_CONNECTOR.PUBLIC.REGISTER_REFERENCE('WAREHOUSE_REFERENCE', 'ADD', "
                 "SYSTEM$REFERENCE('WAREHOUSE', 'WH_HUBS', 'PERSISTENT', 'USAGE'))");
        QCOMPARE(status(demo), "STARTED WH_HUBS");

        // The application has no grant on this one.
        demo.sql("CREATE WAREHOUSE \"elt_small\"");
        QCOMPARE(moveTo(demo, "elt_small"), (QStringList{"suspend done", "call done", "resume done"}));
        QCOMPARE(status(demo), "STARTED \"elt_small\"");
        VERIFY_CONTAINS(demo.sql("SHOW TASKS IN APPLICATION SHOP_CONNECTOR"), "elt_small");

        demo.control("fail", R"({"match": "SHOW REFERENCES", "code": 3001})");
        QCOMPARE(status(demo), "STARTED hidden");
        demo.control("fail", R"({"match": "SHOW REFERENCES", "code": 3001})");
        VERIFY_CONTAINS(test::cli(demo.project(), {"app", "warehouse", "WH_SATS", "--yes"}).err,
                        "may run SHOW REFERENCES");
        QCOMPARE(status(demo), "STARTED \"elt_small\"");
    }

    void aResumeThatTheConnectorRefusesStaysOwed()
    {
        const DemoConnector demo;
        demo.control("fail", R"({"match": "RESUME_CONNECTOR"})");
        QCOMPARE(moveTo(demo, "WH_HUBS", 1).last(), "resume failed");
        demo.control("connector", R"({"application": "SHOP_CONNECTOR", "executeTask": false})");
        demo.push(1);
        QCOMPARE(status(demo), "PAUSED WH_HUBS");
        demo.control("connector", R"({"application": "SHOP_CONNECTOR", "executeTask": true})");
        demo.push();
        QCOMPARE(status(demo), "STARTED WH_HUBS");
    }

    void movingAgainFinishesAMoveThatWasKilled()
    {
        const DemoConnector demo;
        demo.control("hang", R"({"match": "UPDATE_WAREHOUSE"})");
        QProcess moving;
        moving.start(SNOWDESK_BIN_DIR "/snowdesk-cli",
                     {"app", "warehouse", "WH_HUBS", "--yes", "-p", demo.project()});
        QTRY_COMPARE(demo.counter("hanging"), 1);
        moving.kill();
        moving.waitForFinished();
        QTRY_COMPARE(demo.counter("hanging"), 0);
        QCOMPARE(status(demo), "PAUSED WH_DEFAULT");
        VERIFY_CONTAINS(test::cli(demo.project(), {"app", "warehouse", "WH_HUBS"}).err, "RESUME_CONNECTOR");
        QCOMPARE(moveTo(demo, "WH_HUBS"), (QStringList{"suspend done", "call done", "resume done"}));
        QCOMPARE(status(demo), "STARTED WH_HUBS");
    }

    void aResumeThatWasOwedRunsOnce()
    {
        const DemoConnector demo;
        demo.control("fail", R"({"match": "RESUME_CONNECTOR"})");
        moveTo(demo, "WH_HUBS", 1);
        demo.run({"app", "resume", "--yes"});
        QCOMPARE(status(demo), "STARTED WH_HUBS");
    }

    void theStatusCanBeReadOnAReadOnlyConnection()
    {
        const DemoConnector demo;
        qputenv("SNOWFLAKE_CONNECTIONS_SANDBOX_READ_ONLY", "true");
        const QString seen = status(demo);
        moveTo(demo, "WH_HUBS", 1);
        qunsetenv("SNOWFLAKE_CONNECTIONS_SANDBOX_READ_ONLY");
        QCOMPARE(seen, "STARTED WH_DEFAULT");
        QCOMPARE(status(demo), seen);
    }

    void aCodeOtherThanOkIsAFailure()
    {
        const DemoConnector demo;
        VERIFY_CONTAINS(demo.list({"app", "resume", "--yes"}, "steps", {"outcome", "message"}, 1).join(""),
                        "failed The connector answered INVALID_CONNECTOR_STATUS");
    }
};

SNOWDESK_TEST(CommandsTest);
#include "CommandsTest.moc"
