#include "core/account/Session.h"
#include "core/plan/Push.h"
#include "core/workspace/Objects.h"
#include "tests/core/warehouse/EmptyProject.h"
#include "tests/support/Writer.h"

using namespace snowdesk;

class RoutingTest : public QObject, test::EmptyProject {
    Q_OBJECT

private slots:
    void init() { start(); }
    void cleanup() { m_sandbox.reset(); }

    void goesFromAnEmptyFileToVerifiedLoads()
    {
        QCOMPARE(cli({"load", "define", "RAW_VAULT.*"})["objects"].size(), 40);
        const auto proposed = Project::open(m_project->path())->settings.objects;
        const auto demo = Project::open(m_sandbox->project())->settings.objects;
        for (const auto& [name, settings] : demo.asKeyValueRange()) {
            QVERIFY2(proposed[name].load == settings.load, qPrintable(name));
        }
        cli({"rule", "add", "WH_HEAVY", "--min-rows", "100M"});
        cli({"rule", "add", "WH_HUBS", "--name", "H_*"});
        QVERIFY(cli({"regenerate"})["written"] == 40);
        push();
        QCOMPARE(planned(), "");
        QCOMPARE(ran("h_orders"), "confirmed WH_HUBS");
        QCOMPARE(ran("S_INVENTORY"), "confirmed WH_HEAVY");
        QCOMPARE(ran("S_STORES"), "confirmed WH_DEFAULT");

        m_sandbox->sql("GRANT USAGE ON PROCEDURE ANALYTICS.RAW_VAULT.LOAD_H_ORDERS() TO ROLE LOADER");
        cli({"assign", "H_ORDERS", "WH_SATS"});
        QCOMPARE(column(cli({"verify", "H_*R*RS"}, 1)["objects"], "verdict"), "mismatch");
        QCOMPARE(column(cli({"verify", "H_STORES"})["objects"], "verdict"), "no evidence");
        push();
        QCOMPARE(ran("H_ORDERS"), "confirmed WH_SATS");
        VERIFY_CONTAINS(shown("SHOW GRANTS ON PROCEDURE ANALYTICS.RAW_VAULT.LOAD_H_ORDERS()", "grantee_name"),
                        "LOADER");
        cli({"undo", "--yes"});
        VERIFY_OK(test::Writer::write(*signIn(), "CALL ANALYTICS.RAW_VAULT.LOAD_H_ORDERS()"));
        QCOMPARE(column(cli({"verify", "H_ORDERS"}, 1)["objects"], "observed"), "WH_HUBS");
    }

    void restoresTheCallersWarehouseWhateverHappens()
    {
        m_project->write("own.sql", "DELETE FROM {{target}};\nEXCEPTION WHEN OTHER THEN RAISE;");
        cli({"template", "set", "own", m_project->path("own.sql")});
        cli({"assign", "H_STORES", "WH_HUBS"});
        const auto connection = signIn();
        for (const char* name : {"hub", "merge", "append", "replace", "own"}) {
            cli({"load", "define", "H_STORES", "--template", name});
            push();
            StatementLog log;
            const auto session = Session::open(connection->profile(), log).value();
            VERIFY_OK(session->run("CALL ANALYTICS.RAW_VAULT.LOAD_H_STORES()"));
            m_sandbox->control("fail", R"({"match": "^INSERT|^MERGE|^DELETE", "message": "Disk on fire"})");
            VERIFY_FAILS(session->run("CALL ANALYTICS.RAW_VAULT.LOAD_H_STORES()"), "Disk on fire");
            QCOMPARE(session->run("SELECT CURRENT_WAREHOUSE()")->firstValue(), "WH_DEFAULT");
        }
    }

    void wrapsAProcedureAndDropsTheOrphan()
    {
        const QString original = shown("DESC PROCEDURE ANALYTICS.MARTS.SCORE_CUSTOMERS()", "value");
        cli({"rule", "add", "WH_HEAVY", "--type", "procedure"});
        push();
        QCOMPARE(planned(), "");
        QCOMPARE(ran("SCORE_CUSTOMERS"), "confirmed WH_HEAVY");
        QCOMPARE(shown("DESC PROCEDURE ANALYTICS.MARTS.SCORE_CUSTOMERS()", "value"), original);
        const auto connection = signIn();
        QCOMPARE(test::Writer::write(*connection, "CALL ANALYTICS.OPS.LOG_STEP_ROUTED('a')")->firstValue(),
                 "a");

        cli({"rule", "remove", "1"});
        Plan drops = plan(*connection);
        QVERIFY(drops.steps.isEmpty());
        QCOMPARE(drops.orphans.size(), 2);
        QCOMPARE(drops.orphans[1].withText().sql, "DROP PROCEDURE ANALYTICS.OPS.LOG_STEP_ROUTED(VARCHAR)");
        drops.steps = drops.orphans;
        QVERIFY(
            allDone(snowdesk::push(Project::open(m_project->path())->root, drops, *connection, {}).value()));
        QVERIFY(plan(*connection).orphans.isEmpty());
        cli({"undo", "--yes"});
        QCOMPARE(plan(*connection).orphans.size(), 2);
    }

    void aLoadThatFailsToGenerateIsNoOrphan()
    {
        cli({"load", "define", "H_STORES"});
        push();
        m_project->write("bad.sql", "{{nope}}");
        cli({"template", "set", "hub", m_project->path("bad.sql"), "--partial"});
        const Plan broken = plan(*signIn());
        VERIFY_FAILS(requireNoErrors(broken.diagnostics), "template hub:1");
        QVERIFY(broken.orphans.isEmpty());
    }

    void showsAChangeOfRightsAsARisk()
    {
        cli({"load", "define", "H_STORES"});
        push();
        m_sandbox->sql("ALTER PROCEDURE ANALYTICS.RAW_VAULT.LOAD_H_STORES() EXECUTE AS OWNER");
        const Json steps = cli({"plan"})["steps"];
        QCOMPARE(column(steps, "risk"), "destructive");
        VERIFY_CONTAINS(column(steps, "reason"), "changes to caller's rights");
        push(1);
    }

    void resumesExactlyTheStartedRoots()
    {
        const QString tasks = "SHOW TASKS IN SCHEMA ANALYTICS.OPS";
        const QString states = shown(tasks, "state");
        cli({"assign", "NIGHTLY_F*", "WH_SATS"});
        cli({"assign", "DAILY_SALES", "WH_SATS"});
        QCOMPARE(planned(), "alter suspend alter resume");
        m_sandbox->control("fail", R"({"match": "^ALTER TASK.*SET"})");
        push(1);
        QCOMPARE(shown(tasks, "state"), states);
        push();
        QCOMPARE(shown(tasks, "state"), states);
        QCOMPARE(shown(tasks, "warehouse").count("WH_SATS"), 1);
        cli({"assign", "NIGHTLY_F*", ""});
        QCOMPARE(planned(), "");
    }

    void mapsNamesAndOffersAMissingWarehouse()
    {
        const QString table = "\"Dev $$\".VAULT.\"it's \"\"a\"\".表\\\"";
        for (const QString& sql :
             QStringList{"CREATE DATABASE \"Dev $$\"", "CREATE SCHEMA \"Dev $$\".VAULT",
                         "CREATE TABLE " + table + " (\"a b\" INT)",
                         "CREATE TABLE \"Dev $$\".VAULT.STG (\"a b\" INT)",
                         "CREATE TASK \"Dev $$\".VAULT.\"it\\s\" WAREHOUSE = WH_HUBS AS SELECT 1"}) {
            m_sandbox->sql(sql);
        }
        cli({"environment", "define", "dev", "sandbox", "--databases", "analytics = \"Dev $$\"",
             "--warehouses", "WH_BIG = \"wh dev\""});
        cli({"load", "define", "it*"});
        VERIFY_CONTAINS(column(cli({"assign", "it*", "WH_BIG"})["objects"], "name"), "ANALYTICS.VAULT.");
        VERIFY_CONTAINS(column(cli({"plan"}, 1)["diagnostics"], "message"), "The account lacks \"wh dev\"");
        cli({"warehouse", "create", "\"wh dev\"", "--size", "small", "--yes"});
        QCOMPARE(shown("SHOW WAREHOUSES LIKE 'wh dev'", "state"), "SUSPENDED");
        m_sandbox->control("variants", R"({"ddlBackslashes": "single"})");
        push();
        QCOMPARE(planned(), "");
        QCOMPARE(ran(table.section("VAULT.", 1)), "confirmed \"wh dev\"");
    }

    void readsColumnsWithoutTheSchemasDdl()
    {
        m_sandbox->control("fail", R"({"match": "GET_DDL..SCHEMA", "times": -1})");
        cli({"load", "define", "S_ORDERS"});
        cli({"assign", "LOG_STEP", "WH_HUBS"});
        push();
        QCOMPARE(planned(), "");
    }

    void theFirstObjectDoesNotNarrowTheProject()
    {
        m_project->write("snowdesk.json", "");
        const size_t listed = cli({"objects"})["objects"].size();
        cli({"assign", "NIGHTLY_PUBLISH", "WH_HUBS"});
        VERIFY_CONTAINS(m_project->read("snowdesk.json"), "INGEST");
        QCOMPARE(cli({"objects"})["objects"].size(), listed);
    }

    void redefiningAnEnvironmentKeepsWhatIsLeftOut()
    {
        cli({"environment", "define", "prod", "sandbox", "--production", "--databases", "A = B"});
        cli({"environment", "define", "PROD", "sandbox", "--warehouses", "W = V"});
        const auto prod = [&] {
            return Project::open(m_project->path()).value().settings.environments.first();
        };
        QVERIFY(prod() == Environment({"prod", "sandbox", true, {{"A", "B"}}, {{"W", "V"}}}));
        cli({"environment", "define", "prod", "sandbox", "--no-production", "--databases", ""});
        QVERIFY(prod() == Environment({"prod", "sandbox", false, {}, {{"W", "V"}}}));
    }

    void aSchemaThatGoesDuringTheReadingIsNamed()
    {
        m_sandbox->control(
            "fail",
            R"({"match": "^SHOW TABLES IN (DATABASE ANALYTICS|SCHEMA ANALYTICS.MARTS) ", "code": 2043, "times": 2})");
        const test::CliRun run = test::cli(m_project->path(), {"refresh"});
        QCOMPARE(run.exit, 0);
        VERIFY_CONTAINS(run.err, "The schema ANALYTICS.MARTS was dropped");
        VERIFY_CONTAINS(column(cli({"objects"})["objects"], "name"), "H_ORDERS");
    }

    void aLoadWithNoWarehouseNeverBorrowsAnothers()
    {
        cli({"load", "define", "H_STORES"});
        push();
        qputenv("SNOWFLAKE_CONNECTIONS_SANDBOX_WAREHOUSE", "ABSENT");
        const Json refused = cli({"run", "H_STORES"}, 1);
        qunsetenv("SNOWFLAKE_CONNECTIONS_SANDBOX_WAREHOUSE");
        VERIFY_CONTAINS(column(refused["diagnostics"], "message"), "neither has the connection");
    }

    void aConnectionInVariablesKeepsToItsEnvironment()
    {
        cli({"load", "define", "H_STORES"});
        push();
        cli({"environment", "define", "live", "PROD", "--production"});
        const Profile written = Profiles::read(m_sandbox->dir())->find("sandbox").value();
        QVERIFY(QFile::remove(m_sandbox->dir() + "/connections.toml"));
        for (const QString prefix : {"SNOWFLAKE_CONNECTIONS_PROD_", "SNOWFLAKE_"}) {
            for (const auto& [key, value] : written.values.asKeyValueRange()) {
                qputenv(qPrintable(prefix + key.toUpper()), value.toUtf8());
            }
            cli({"run", "H_STORES", "-c", "PROD"}, 2);
            cli({"run", "H_STORES", "-c", "prdo"}, 1);
            cli({"run", "H_STORES", "-c", "PROD", "--yes"});
            for (const QString& key : written.values.keys()) {
                qunsetenv(qPrintable(prefix + key.toUpper()));
            }
        }
    }

    void pagesPastTheRowLimitOfShow()
    {
        const auto connection = signIn();
        VERIFY_OK(test::Writer::write(
            *connection, "EXECUTE IMMEDIATE $$BEGIN\n" + [] {
                QString script;
                for (int number = 0; number < 10001; ++number) {
                    script += QString("CREATE TABLE ANALYTICS.OPS.T%1 (A INT);\n").arg(number);
                }
                return script;
            }() + "END$$"));
        m_sandbox->control("variants", R"({"pageStart": "at"})");
        QCOMPARE(column(cli({"refresh"})["objects"], "name").count("OPS.T"), 10002); // with TRIM_RUN_LOG
        const qint64 statements = m_sandbox->counter("statements");
        QCOMPARE(column(cli({"objects"})["objects"], "name").count("OPS.T"), 10002);
        QCOMPARE(m_sandbox->counter("statements"), statements);
    }

    void listsMoreProceduresThanShowCan()
    {
        QString script;
        for (int number = 0; number < 10001; ++number) {
            script += QString("CREATE PROCEDURE ANALYTICS.OPS.P%1() RETURNS INT AS 'BEGIN RETURN 1; END';\n")
                          .arg(number);
        }
        VERIFY_OK(test::Writer::write(*signIn(), "EXECUTE IMMEDIATE $$BEGIN\n" + script + "END$$"));
        QCOMPARE(column(cli({"refresh"})["objects"], "name").count("OPS.P"), 10001);
        m_sandbox->control("fail", R"({"match": "GET_DDL..SCHEMA", "times": -1})");
        VERIFY_CONTAINS(column(cli({"plan"})["diagnostics"], "message"),
                        "Only the first 10,000 procedures of ANALYTICS.OPS");
    }

    void findsARunBehindAFullPageOfHistory()
    {
        cli({"load", "define", "H_STORES"});
        push();
        QCOMPARE(ran("H_STORES"), "confirmed WH_DEFAULT");
        VERIFY_OK(test::Writer::write(*signIn(), "EXECUTE IMMEDIATE $$BEGIN " +
                                                     QString("SELECT 1;").repeated(10100) + " END$$"));
        QCOMPARE(column(cli({"verify"})["objects"], "verdict"), "confirmed");
        VERIFY_CONTAINS(m_sandbox->control("log").right(3000), "END_TIME_RANGE_END");
    }

    void anUnchangedPlanCostsTripsBySchema()
    {
        QList<qint64> trips;
        for (const char* objects : {"3", "150"}) {
            start({"--objects", objects});
            cli({"load", "define", "?_ITEM_*"});
            push();
            const auto connection = signIn();
            const qint64 before = m_sandbox->counter("statements");
            QCOMPARE(plan(*connection).unchanged.size(), QString(objects).toInt());
            trips.append(m_sandbox->counter("statements") - before);
        }
        QCOMPARE(trips.last(), trips.first());
    }
};

SNOWDESK_TEST(RoutingTest);
#include "RoutingTest.moc"
