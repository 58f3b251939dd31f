#include "core/base/Files.h"
#include "core/workspace/Writing.h"
#include "tests/core/warehouse/EmptyProject.h"

using namespace snowdesk;

// Production and development share the sandbox's account, as they often do a real one.
class EnvironmentsTest : public QObject, test::EmptyProject {
    Q_OBJECT

    // The exit code and all that the command printed.
    QString run(const QStringList& arguments, const QString& project = {}) const
    {
        const test::CliRun ran = test::cli(project.isEmpty() ? m_project->path() : project, arguments);
        return QString("exit %1\n").arg(ran.exit) + ran.out + ran.err;
    }

    void dev(const QStringList& options) const
    {
        cli(QStringList{"environment", "define", "dev", "sandbox"} + options);
    }

    void useTemplate(const QByteArray& text) const
    {
        m_project->write("own.sql", text);
        cli({"template", "set", "append", m_project->path("own.sql")});
    }

    QString loadsIn(const QString& database) const
    {
        return shown("SHOW USER PROCEDURES LIKE 'LOAD%' IN DATABASE " + database, "name");
    }

    void refusesEverything(const QString& why) const
    {
        for (const QStringList& command :
             QList<QStringList>{{"check"}, {"plan"}, {"push", "--yes"}, {"regenerate"}}) {
            const QString said = run(command);
            VERIFY_CONTAINS(said, "exit 1");
            VERIFY_CONTAINS(said, why);
        }
        QCOMPARE(loadsIn("SALES") + loadsIn("SALES_DEV"), "");
    }

private slots:
    void init()
    {
        start();
        const QString path = m_sandbox->dir() + "/connections.toml";
        const QByteArray one = test::bytesOf(path);
        const QByteArray settings = one.sliced(one.indexOf("[sandbox]") + 9);
        VERIFY_OK(
            writeFile(path, one + "\n[live]" + settings + "\n[LIVE]" + settings + "\n[other]" + settings));
        qputenv("SNOWFLAKE_DEFAULT_CONNECTION_NAME", "sandbox");
        for (const QString database : {"SALES", "SALES_DEV"}) {
            inAccount({"CREATE DATABASE " + database, "CREATE SCHEMA " + database + ".S",
                       "CREATE TABLE " + database + ".S.FACT (A INT)",
                       "CREATE TABLE " + database + ".S.STG (A INT)"});
        }
        cli({"databases", "sales"});
        cli({"load", "define", "FACT"});
    }

    void cleanup() { m_sandbox.reset(); }

    void eachEnvironmentGetsItsOwn()
    {
        cli({"environment", "define", "prod", "live", "--production"});
        dev({"--databases", "sales = sales_dev"});
        VERIFY_CONTAINS(run({"check"}), "No problems found");
        cli({"push", "--yes", "--environment", "DEV"});
        QCOMPARE(loadsIn("SALES") + '|' + loadsIn("SALES_DEV"), "|LOAD_FACT");
        VERIFY_CONTAINS(run({"push", "--yes", "-e", "prod"}), "to prod (production)");
        QCOMPARE(loadsIn("SALES"), "LOAD_FACT");
        VERIFY_CONTAINS(run({"plan", "-e", "prdo"}), "Choose one of: prod, dev.");
        VERIFY_CONTAINS(run({"push", "--yes", "-e", "dev", "-c", "live"}),
                        "uses the connection sandbox, not live");
    }

    void aConnectionWithoutAnEnvironmentIsRefused()
    {
        cli({"environment", "define", "prod", "live", "--production"});
        const qint64 logins = m_sandbox->counter("logins");
        VERIFY_CONTAINS(run({"push", "--yes", "-c", "other"}), "environment define NAME other");
        VERIFY_CONTAINS(run({"run", "FACT", "-c", "LIVE"}), "Letter case matters: prod uses live");
        VERIFY_CONTAINS(run({"regenerate", "-c", "LIVE"}), "exit 1");
        QCOMPARE(m_sandbox->counter("logins"), logins);
        VERIFY_CONTAINS(run({"doctor", "-c", "other"}), "failed   Environment");
        VERIFY_CONTAINS(run({"channels", "-c", "other", "--readings", "1"}), "INGEST");

        const auto nothing = [](const Diagnostics&) { return Plan(); };
        VERIFY_FAILS(writeToAccount(*Project::open(m_project->path()), *signIn(), {nothing}),
                     "No environment uses the connection sandbox");
    }

    void aDatabaseThatIsLeftOutStopsThePlan()
    {
        dev({});
        refusesEverything("neither maps nor shares SALES, which the project names");
        dev({"--databases", "slaes = sales_dev"});
        refusesEverything("maps nor shares SALES");
        VERIFY_CONTAINS(run({"check"}), "maps SLAES, a database that the project does not name");
        dev({"--databases", "sales = sales_dve", "--warehouses", "wh_hbus = wh_default"});
        VERIFY_CONTAINS(findings(1), "SALES_DVE, which the account lacks");
        VERIFY_CONTAINS(findings(1), "WH_HBUS, a warehouse that nothing is assigned to");
        QCOMPARE(cli({"plan"}, 1)["steps"].size(), 0U);
        dev({"--databases", "", "--shared", "sales"});
        push();
        QCOMPARE(loadsIn("SALES"), "LOAD_FACT");
    }

    void aMapThatLeadsToProductionIsRefused()
    {
        cli({"environment", "define", "prod", "live", "--production", "--databases", "sales = analytics"});
        dev({"--databases", "sales = analytics"});
        refusesEverything("maps SALES to ANALYTICS, which is production's");
    }

    void aSourceNeedsItsDatabaseToo()
    {
        inAccount({"CREATE TABLE INGEST.EVENTS.RAW (A INT)"});
        cli({"load", "define", "FACT", "--source", "INGEST.EVENTS.RAW", "--columns", "A"});
        dev({"--databases", "sales = sales_dev"});
        refusesEverything("INGEST, which the load of SALES.S.FACT names");
        dev({"--shared", "ingest"});
        push();
        QCOMPARE(ran("FACT"), "confirmed WH_DEFAULT");
    }

    void namesInTemplatesAndParametersAreMapped()
    {
        cli({"parameter", "set", "log", "sales.s.stg"});
        useTemplate(
            "DELETE FROM sales.s.stg; DELETE FROM IDENTIFIER({{parameters.log}}); DELETE FROM {{target}};");
        dev({"--databases", "sales = sales_dev"});
        VERIFY_CONTAINS(column(cli({"plan"})["steps"], "sql"),
                        "DELETE FROM SALES_DEV.s.stg; DELETE FROM IDENTIFIER('SALES_DEV.s.stg'); DELETE FROM "
                        "SALES_DEV.S.FACT;");
        cli({"parameter", "set", "log", "analytics.ops.run_log"});
        refusesEverything("neither maps nor shares ANALYTICS");
        useTemplate("LET name := (SELECT MAX(A) FROM {{source}}); DELETE FROM IDENTIFIER(:name);");
        VERIFY_CONTAINS(findings(0), "unknown-database");
    }

    void aLoadThatWasPushedUnmappedDoesNotRun()
    {
        dev({"--databases", "sales = sales_dev"});
        inAccount({"CREATE PROCEDURE SALES_DEV.S.LOAD_FACT() RETURNS INT EXECUTE AS CALLER AS 'BEGIN DELETE "
                   "FROM SALES.S.STG; END'"});
        const auto connection = signIn();
        const auto write = [&](const Step& step) {
            const auto plan = [&](const Diagnostics&) {
                return Plan{.steps = {step}, .madeFor = connection->identity()};
            };
            return writeToAccount(*Project::open(m_project->path()), *connection, {plan});
        };
        VERIFY_FAILS(write({.object = "SALES_DEV.S.LOAD_FACT()",
                            .sql = "CALL SALES_DEV.S.LOAD_FACT()",
                            .runsLoad = true}),
                     "reaches SALES, which is outside the environment dev");
        VERIFY_FAILS(write({.object = "SALES_DEV.S.T", .sql = "DROP TABLE SALES.S.STG"}), "reaches SALES,");
        QCOMPARE(shown("SHOW TABLES LIKE 'STG' IN DATABASE SALES", "name"), "STG");
    }

    void rulesAloneKeepToTheEnvironment()
    {
        m_project->write("snowdesk.json", "");
        cli({"rule", "add", "WH_HEAVY", "--type", "task"});
        dev({});
        VERIFY_CONTAINS(findings(1), "has no database for the project's rules");
        inAccount({"CREATE TASK SALES_DEV.S.T WAREHOUSE = WH_HUBS AS SELECT 1"});
        dev({"--databases", "sales = sales_dev"});
        QCOMPARE(column(cli({"plan"})["steps"], "object"), "SALES_DEV.S.T");
    }

    void aMigrationStaysInItsEnvironment()
    {
        migration::Progress progress;
        migration::TableProgress& table = progress.of({"SALES", "S", "FACT"});
        table.phase = migration::Phase::Pipe;
        table.pipe = migration::PipeChoice{.role = "STREAM_WRITER"};
        m_project->write(migration::Progress::fileName, progress.serialize());
        cli({"environment", "define", "prod", "live", "--production"});
        dev({"--databases", "sales = sales_dev"});
        QCOMPARE(planned(), "create");
        VERIFY_CONTAINS(findings(0), "the migration's pipes and grants there are left out");
        QCOMPARE(column(cli({"plan", "-e", "prod"})["steps"], "action"), "create grant grant grant");
    }

    void theConnectorIsNotProductionsByOmission()
    {
        const auto demo = [&](const QString& words) { return run(words.split(' '), m_sandbox->project()); };
        VERIFY_OK(writeFile(m_sandbox->project() + "/snowdesk.json", ""));
        demo("environment define prod live --production");
        demo("environment define dev sandbox");
        for (const char* words : {"check", "push --yes", "app pause --yes"}) {
            VERIFY_CONTAINS(demo(words), "has no package of its own");
        }
        demo("environment define dev sandbox --package shop_dev_pkg");
        VERIFY_CONTAINS(demo("push --yes"), "SHOP_CONNECTOR may be production's");

        demo("environment define dev sandbox --application shop_dev");
        QVERIFY(!demo("plan --sql").contains("SHOP_CONNECTOR"));
        VERIFY_CONTAINS(demo("push --yes"), "exit 0");
        QCOMPARE(shown("SHOW APPLICATIONS LIKE 'SHOP_DEV'", "source"), "SHOP_DEV_PKG");
        VERIFY_CONTAINS(demo("app pause"), "SHOP_DEV");
        VERIFY_CONTAINS(demo("app pause --yes --app shop_connector"),
                        "reaches SHOP_CONNECTOR, which is outside");
        VERIFY_CONTAINS(demo("app status -e prod"), "STARTED");
        VERIFY_CONTAINS(demo("app pause --yes -e prod"), "exit 0");

        const QString path = m_sandbox->project() + "/snowdesk.json";
        VERIFY_OK(writeFile(path, "<<<<<<< HEAD\n" + test::bytesOf(path)));
        VERIFY_CONTAINS(demo("app resume --yes"), "the environment of sandbox is unknown");
    }
};

SNOWDESK_TEST(EnvironmentsTest);
#include "EnvironmentsTest.moc"
