#include "tests/core/warehouse/EmptyProject.h"

using namespace snowdesk;

// The kinds of table, procedure and name that real accounts have and the demo lacks.
class OrdinaryAccountTest : public QObject, test::EmptyProject {
    Q_OBJECT

    // "template: keys: columns"
    QString defined(const QString& table, const QStringList& options = {}) const
    {
        cli({"load", "remove", table});
        cli(QStringList{"load", "define", table} + options);
        const LoadDefinition load = Project::open(m_project->path())
                                        ->settings.objects.value("ANALYTICS.OPS." + table)
                                        .load.value_or(LoadDefinition());
        return load.templateName + ": " + load.keys.list().join(' ') + ": " + load.columns.list().join(' ');
    }

    static void addWaysOfReading()
    {
        QTest::addColumn<bool>("schemaDdl");
        QTest::newRow("from the schema's DDL") << true;
        QTest::newRow("one by one") << false;
    }

    void chooseWayOfReading() const
    {
        QFETCH(bool, schemaDdl);
        m_sandbox->control("fail", schemaDdl ? R"({"match": "^SHOW COLUMNS", "times": -1})"
                                             : R"({"match": "GET_DDL..SCHEMA", "times": -1})");
    }

private slots:
    void init()
    {
        start();
        m_sandbox->sql("CREATE TABLE ANALYTICS.OPS.STG_SALES (SHOP INT, DAY DATE, INDEX INT, TWICE INT)");
    }

    void cleanup() { m_sandbox.reset(); }

    void everyKindOfTableKeepsItsKey_data() { addWaysOfReading(); }

    void everyKindOfTableKeepsItsKey()
    {
        chooseWayOfReading();
        const QString columns = " (SHOP INT, DAY DATE, INDEX INT, CONSTRAINT PK PRIMARY KEY (DAY, SHOP)";
        inAccount({"CREATE TRANSIENT TABLE ANALYTICS.OPS.BRIEF" + columns + ')',
                   "CREATE HYBRID TABLE ANALYTICS.OPS.MIXED" + columns + ", INDEX BY_DAY(DAY))",
                   "CREATE ICEBERG TABLE ANALYTICS.OPS.OPEN" + columns +
                       ") CATALOG = 'SNOWFLAKE' EXTERNAL_VOLUME = 'LAKE'",
                   "CREATE VIEW ANALYTICS.OPS.SEEN AS SELECT * FROM STG_SALES"});
        for (const char* table : {"BRIEF", "MIXED", "OPEN"}) {
            QCOMPARE(defined(table, {"--source", "ANALYTICS.OPS.SEEN"}), "merge: DAY SHOP: SHOP DAY INDEX");
        }
        push();
        QCOMPARE(ran("MIXED"), "confirmed WH_DEFAULT");
    }

    void aLoadLeavesOutWhatTheTableFillsItself_data() { addWaysOfReading(); }

    void aLoadLeavesOutWhatTheTableFillsItself()
    {
        chooseWayOfReading();
        inAccount({"CREATE TABLE ANALYTICS.OPS.SALES (ID INT AUTOINCREMENT PRIMARY KEY, SHOP INT, DAY DATE, "
                   "INDEX INT, TWICE INT AS (INDEX * 2))",
                   "CREATE TABLE ANALYTICS.MARTS.NUMBERED (ID INT IDENTITY(1, 1), SHOP INT)",
                   "CREATE TABLE ANALYTICS.MARTS.COPIED (ID INT, SHOP INT)",
                   "CREATE VIEW ANALYTICS.OPS.SEEN AS SELECT * FROM STG_SALES"});
        QCOMPARE(defined("SALES"), "append: : SHOP DAY INDEX");
        push();
        QCOMPARE(ran("SALES"), "confirmed WH_DEFAULT");
        cli({"load", "remove", "SALES"});
        for (const char* source : {"ANALYTICS.OPS.SEEN", "NUMBERED"}) {
            VERIFY_CONTAINS(
                column(cli({"load", "define", "SALES", "--source", source}, 1)["diagnostics"], "message"),
                "Its key ID is AUTOINCREMENT");
        }
        QCOMPARE(defined("SALES", {"--source", "NUMBERED", "--columns", "SHOP"}), "append: : SHOP");
        QCOMPARE(defined("SALES", {"--source", "NUMBERED", "--keys", "ID"}), "merge: ID: ID SHOP");
        QCOMPARE(defined("SALES", {"--source", "COPIED"}), "merge: ID: ID SHOP");
        QCOMPARE(defined("SALES", {"--source", "STG_SALES", "--map", "ID = INDEX"}),
                 "merge: ID: ID SHOP DAY INDEX");
        VERIFY_CONTAINS(
            column(cli({"load", "define", "SALES", "--columns", "ID, TWICE"}, 1)["diagnostics"], "message"),
            "TWICE is a virtual column");
    }

    void aStreamlitsOpenQuoteHidesNothing_data()
    {
        QTest::addColumn<QStringList>("apps");
        QTest::newRow("one") << QStringList{"A"};
        QTest::newRow("two") << QStringList{"A", "B"};
    }

    void aStreamlitsOpenQuoteHidesNothing()
    {
        QFETCH(QStringList, apps);
        inAccount({"CREATE STAGE ANALYTICS.OPS.PAGES",
                   "CREATE TABLE ANALYTICS.OPS.SALES (SHOP INT PRIMARY KEY, DAY DATE)"});
        for (const QString& app : apps) {
            m_sandbox->sql("CREATE STREAMLIT ANALYTICS.OPS." + app +
                           " ROOT_LOCATION = '@ANALYTICS.OPS.PAGES' MAIN_FILE = 'app.py'");
        }
        QCOMPARE(defined("SALES"), "merge: SHOP: SHOP DAY");
        push();
        m_sandbox->control("log", R"({"clear": true})");
        QCOMPARE(planned(), "");
        QVERIFY(!m_sandbox->control("log").contains("DESC PROCEDURE"));
    }

    void aWrapperKeepsVectorsAndScales()
    {
        const auto create = [&](const QString& arguments) {
            m_sandbox->sql("CREATE OR REPLACE PROCEDURE ANALYTICS.OPS.NEAR(" + arguments +
                           ") RETURNS NUMBER(6, 3) AS 'BEGIN RETURN 1; END'");
        };
        const QString wrapper =
            "SELECT GET_DDL('PROCEDURE', 'ANALYTICS.OPS.NEAR_ROUTED(VECTOR(FLOAT, 8), NUMBER)') AS DDL";
        create("V VECTOR(float,8), LIMIT_AT NUMBER(10, 2)");
        create("V VECTOR(INT, 3), LIMIT_AT NUMBER(10, 2)");
        QCOMPARE(cli({"assign", "NEAR", "WH_HUBS"})["objects"].size(), 2);
        QVERIFY(cli({"regenerate"})["written"] == 2);
        push();
        QCOMPARE(planned(), "");
        VERIFY_CONTAINS(m_sandbox->sql(wrapper),
                        R"(VECTOR(FLOAT, 8), \"LIMIT_AT\" NUMBER(10,2))\nRETURNS NUMBER(6,3))");

        create("V VECTOR(FLOAT, 8), LIMIT_AT NUMBER(12, 4)");
        QCOMPARE(planned(), "replace");
        push();
        VERIFY_CONTAINS(m_sandbox->sql(wrapper), R"(\"LIMIT_AT\" NUMBER(12,4))");
    }

    void aMoveNamesTheInitializationWarehouseThatItLeaves()
    {
        m_sandbox->sql("CREATE DYNAMIC TABLE ANALYTICS.OPS.DT TARGET_LAG = '1 minute' WAREHOUSE = WH_DEFAULT "
                       "INITIALIZATION_WAREHOUSE = WH_HEAVY AS SELECT SHOP FROM STG_SALES");
        cli({"assign", "DT", "WH_HUBS"});
        VERIFY_CONTAINS(column(cli({"push", "--yes"})["steps"], "reason"),
                        "initializations stay on WH_HEAVY");
        QCOMPARE(planned(), "");
    }

    void aWarehouseIsFoundAsShowListsIt()
    {
        m_sandbox->sql("CREATE WAREHOUSE \"elt_small\"");
        QCOMPARE(column(cli({"assign", "DAILY_SALES", "elt_small"})["objects"], "warehouse"),
                 "\"elt_small\"");
        cli({"rule", "add", "elt_small", "--name", "CURRENT_STOCK"});
        m_project->write("sheet.csv", "object,warehouse\nRETURN_REASONS,elt_small\n");
        cli({"assign", "--import", m_project->path("sheet.csv")});
        push();
        QCOMPARE(shown("SHOW DYNAMIC TABLES IN SCHEMA ANALYTICS.MARTS", "warehouse"),
                 "elt_small elt_small elt_small");

        cli({"assign", "DAILY_SALES", "Elt_Small"});
        const QString found = findings(1);
        VERIFY_CONTAINS(found, "lacks ELT_SMALL, but has \"elt_small\"");
        QVERIFY(!found.contains("Create"));

        cli({"warehouse", "create", "elt_small", "--yes"}, 1);
        cli({"warehouse", "create", "ELT_SMALL", "--yes"});
        QCOMPARE(column(cli({"assign", "RETURN_REASONS", "elt_small"})["objects"], "warehouse"), "ELT_SMALL");
    }
};

SNOWDESK_TEST(OrdinaryAccountTest);
#include "OrdinaryAccountTest.moc"
