#include "core/sql/Literals.h"
#include "core/sql/Procedure.h"
#include "core/sql/Splitter.h"
#include "tests/sandbox/Client.h"

using namespace snowdesk;
using namespace snowdesk::test;

class CatalogTest : public QObject {
    Q_OBJECT

    Sandbox m_sandbox;
    Client m_client{m_sandbox, {{"DATABASE", "ANALYTICS"}, {"SCHEMA", "OPS"}}};

    Record task(const QString& name)
    {
        return m_client.rows("SHOW TASKS LIKE '" + name + "' IN SCHEMA OPS").value(0);
    }

private slots:
    void cleanup() { m_sandbox.control("reset"); }

    void refuses_data()
    {
        QTest::addColumn<QString>("statement");
        QTest::addColumn<int>("code");
        const auto row = [](const char* statement, int code) {
            QTest::newRow(statement) << statement << code;
        };
        row("VACUUM", 1003);
        row("-- nothing", 900);
        row("SELECT 1; SELECT 2", 8);
        row("SELECT 'open", 1003);
        row("SELECT nope", 904);
        row("SELECT NOPE()", 2140);
        row("SELECT nope FROM RUN_LOG", 904);
        row("SHOW TABLES IN SCHEMA NOPE", 2003);
        row("SHOW TABLES LIMIT 10001", 1008);
        row("SHOW PIPES LIMIT 5", 1003);
        row("SHOW CHANNELS IN PIPE NOPE", 2003);
        row("USE WAREHOUSE NOPE", 2043);
        row("USE WAREHOUSE IDENTIFIER('WH_' || 'HUBS')", 1003);
        row("ALTER SESSION SET COLOUR = 1", 1420);
        row("CREATE TABLE RUN_LOG (A INT)", 2002);
        row("CREATE TABLE ORDER (A INT)", 1003);
        row("CREATE TABLE T (A COLOUR)", 2040);
        row("CREATE WAREHOUSE W WAREHOUSE_SIZE = HUGE", 1008);
        row("CREATE PROCEDURE P() RETURNS INT COPY GRANTS AS 'BEGIN RETURN 1; END'", 1003);
        row("CREATE PROCEDURE P() RETURNS INT EXECUTE AS CALLER COMMENT = 'c' AS 'BEGIN RETURN 1; END'",
            1003);
        row("CREATE PROCEDURE P() RETURNS INT AS 'BEGIN RETURN 1;'", 1003);
        row("CREATE PROCEDURE LOG_STEP(A STRING, B INT DEFAULT 1) RETURNS INT AS 'BEGIN RETURN 1; END'", 949);
        row("DROP PROCEDURE LOG_STEP(INT)", 2003);
        row("GRANT SELECT ON PROCEDURE LOG_STEP(STRING) TO ROLE LOADER", 3008);
        row("GRANT USAGE ON PROCEDURE LOG_STEP(STRING) TO ROLE NOBODY", 2003);
        row("ALTER DYNAMIC TABLE MARTS.DAILY_SALES SET WAREHOUSE = NOPE", 2003);
        row("ALTER DYNAMIC TABLE MARTS.DAILY_SALES UNSET WAREHOUSE", 1003);
        row("INSERT INTO RUN_LOG (NOPE) VALUES (1)", 904);
        row("INSERT INTO RUN_LOG VALUES (:nope)", 904);
        row("INSERT INTO RUN_LOG SELECT * FROM RUN_LOG WHERE EXISTS (SELECT 1 FROM NOPE)", 2003);
        row("EXPLAIN MERGE INTO RUN_LOG USING NOPE ON TRUE WHEN MATCHED THEN DELETE", 2003);
        row("INSERT INTO RUN_LOG WITH s AS (SELECT EXTRACT(DAY FROM d), v:a::INT FROM RUN_LOG) SELECT * FROM "
            "s WHERE a IS DISTINCT FROM b",
            0);
        row("DROP PIPE INGEST.EVENTS.\"STOCK_MOVES-STREAMING\"", 3001);
        row("CREATE PIPE P AS COPY INTO RUN_LOG FROM TABLE(DATA_SOURCE(TYPE => 'STREAMING')) "
            "CLUSTER_AT_INGEST_TIME = TRUE",
            1008);
        row("CREATE PIPE P AS COPY INTO RUN_LOG (STEP) FROM (SELECT $1:a, $1:b FROM TABLE(DATA_SOURCE(TYPE "
            "=> 'STREAMING')))",
            2020);
        row("CREATE PIPE P AS COPY INTO RUN_LOG (STEP) FROM (SELECT GET_IGNORE_CASE($1, 'a') FROM "
            "TABLE(DATA_SOURCE(TYPE => 'STREAMING')))",
            2300);
        row("CREATE TABLE T (A INT, PRIMARY KEY (B))", 904);
        row("CREATE HYBRID TABLE T (A INT)", 1008);
        row("CREATE VIEW V AS SELECT * FROM NOPE", 2003);
        row("CREATE VIEW RUN_LOG AS SELECT 1", 2002);
        row("CREATE TASK T WAREHOUSE = WH_HUBS TARGET_COMPLETION_INTERVAL = '5 MINUTES' AS SELECT 1", 91857);
        row("DESC PROCEDURE LOG_STEP(VECTOR)", 1003);
        QTest::newRow("deep nesting") << "SELECT " + QString(100'000, '(') << 2;
    }

    void refuses()
    {
        QFETCH(QString, statement);
        QFETCH(int, code);
        QCOMPARE(m_client.code(statement), code);
    }

    void listsByPatternAndPage()
    {
        QCOMPARE(m_client.column(R"(SHOW TERSE TABLES LIKE 'h\\_s%s' IN DATABASE ANALYTICS)", "name"),
                 QStringList({"H_SHIPMENTS", "H_STORES", "H_SUPPLIERS"}));
        QCOMPARE(m_client.column("SHOW TABLES IN SCHEMA MARTS", "is_dynamic"),
                 QStringList({"Y", "N", "Y", "Y"}));
        const QString page = "SHOW TABLES IN SCHEMA RAW_VAULT LIMIT 1 FROM 'H_CATEGORIES'";
        QCOMPARE(m_client.column(page, "name"), QStringList{"H_CUSTOMERS"});
        m_sandbox.control("variants", R"({"pageStart": "at"})");
        QCOMPARE(m_client.column(page, "name"), QStringList{"H_CATEGORIES"});
        QCOMPARE(m_client.column("SHOW PROCEDURES IN SCHEMA OPS", "is_builtin"), QStringList({"Y", "N"}));
        QCOMPARE(m_client.column("SHOW USER PROCEDURES IN SCHEMA OPS", "arguments"),
                 QStringList{"LOG_STEP(VARCHAR) RETURN VARCHAR"});
    }

    void describesColumns()
    {
        m_client.rows(R"(CREATE TABLE "a.b" ("Größe" DECIMAL(12, 2) DEFAULT 0 NOT NULL, NOTE STRING))");
        QCOMPARE(m_client.column(R"(DESC TABLE "a.b")", "type"),
                 QStringList({"NUMBER(12,2)", "VARCHAR(16777216)"}));
        QCOMPARE(m_client.column(R"(SHOW COLUMNS IN TABLE "a.b")", "data_type").value(0),
                 R"({"nullable":false,"precision":12,"scale":2,"type":"FIXED"})");
        QCOMPARE(m_client.rows("SELECT column_name c, data_type t FROM INFORMATION_SCHEMA.COLUMNS WHERE "
                               "table_schema = 'OPS' AND table_name = 'a.b' ORDER BY ordinal_position DESC"),
                 Records({{{"C", "NOTE"}, {"T", "TEXT"}}, {{"C", "Größe"}, {"T", "NUMBER"}}}));
        QCOMPARE(m_client
                     .rows("SELECT 1 FROM INFORMATION_SCHEMA.PROCEDURES WHERE procedure_schema = 'OPS' OR "
                           "procedure_schema = 'MARTS'")
                     .size(),
                 2);
    }

    void printsOrdinaryDdlBack_data()
    {
        QTest::addColumn<QString>("statement");
        QTest::addColumn<QString>("object");
        QTest::addColumn<QString>("printed");
        const auto row = [](const char* statement, const char* object, const char* printed) {
            QTest::newRow(statement) << statement << object << printed;
        };
        row("TRANSIENT TABLE X (A INT, B INT, PRIMARY KEY (B, A))", "'TABLE', 'X'",
            "TRANSIENT TABLE X ( A NUMBER(38,0) NOT NULL, B NUMBER(38,0) NOT NULL, primary key (B, A) );");
        row("HYBRID TABLE X (A DATE, CONSTRAINT PK PRIMARY KEY (A))", "'TABLE', 'X'",
            "HYBRID TABLE X ( A DATE NOT NULL, constraint PK primary key (A) );");
        row("TABLE X (A INT AUTOINCREMENT, B FLOAT AS (A * 2))", "'TABLE', 'X'",
            "A NUMBER(38,0) autoincrement start 1 increment 1 noorder, B FLOAT AS (A * 2) );");
        row("SECURE VIEW Y (S) AS SELECT STEP FROM RUN_LOG", "'VIEW', 'Y'",
            "secure view Y (S) AS SELECT STEP FROM RUN_LOG;");
        row("TASK Z WAREHOUSE = WH_HUBS WHEN SYSTEM$STREAM_HAS_DATA('S') AS SELECT 1", "'TASK', 'Z'",
            "task Z warehouse=WH_HUBS when SYSTEM$STREAM_HAS_DATA('S') as SELECT 1;");
        row("PROCEDURE V(A VECTOR(FLOAT, 8), B DECIMAL(10, 2)) RETURNS INT AS 'BEGIN RETURN 1; END'",
            "'PROCEDURE', 'V(VECTOR(FLOAT, 8), NUMBER)'", R"(("A" VECTOR(FLOAT, 8), "B" NUMBER(10,2)))");
    }

    void printsOrdinaryDdlBack()
    {
        QFETCH(QString, statement);
        QFETCH(QString, object);
        QFETCH(QString, printed);
        m_client.rows("CREATE OR REPLACE " + statement);
        VERIFY_CONTAINS(m_client.value("SELECT GET_DDL(" + object + ')').simplified(), printed);
    }

    void replacingDropsGrantsUnlessCopied()
    {
        const auto granteesAfter = [this](const QString& opening) {
            m_client.rows(opening + " RETURNS INT AS 'BEGIN RETURN 1; END'");
            return m_client.column("SHOW GRANTS ON PROCEDURE G(VARCHAR)", "grantee_name");
        };
        granteesAfter("CREATE PROCEDURE G(A TEXT)");
        m_client.rows("GRANT USAGE ON PROCEDURE G(STRING) TO ROLE LOADER");
        QCOMPARE(granteesAfter("CREATE OR REPLACE PROCEDURE G(B VARCHAR(3)) COPY GRANTS"),
                 QStringList({"DATA_ENGINEER", "LOADER"}));
        QCOMPARE(granteesAfter("CREATE OR ALTER PROCEDURE G(A TEXT)"),
                 QStringList({"DATA_ENGINEER", "LOADER"}));
        QCOMPARE(granteesAfter("CREATE OR REPLACE PROCEDURE G(A TEXT)"), QStringList{"DATA_ENGINEER"});
    }

    void givesBodiesBackThroughDdl()
    {
        const QString body = R"(BEGIN RETURN 'it''s \\ $$'; END)";
        m_client.rows("CREATE PROCEDURE STAGE.D(a INT) RETURNS STRING AS " + sql::quoteBody(body));
        const QString schema = m_client.value("SELECT GET_DDL('SCHEMA', 'STAGE', TRUE)");
        const auto procedure = sql::parseProcedure(sql::split(schema).statements.last().text);
        VERIFY_OK(procedure);
        QCOMPARE(procedure->body, body);
        QCOMPARE(procedure->signature(), "ANALYTICS.STAGE.D(NUMBER)");
        QCOMPARE(m_client.column("DESC PROCEDURE STAGE.D(INT)", "value"),
                 QStringList({"(A NUMBER)", "VARCHAR(16777216)", "SQL", "OWNER", body}));

        m_sandbox.control("variants", R"({"ddlBackslashes": "single"})");
        QCOMPARE(m_client.value("SELECT GET_DDL('PROCEDURE', 'STAGE.D(INT)')"),
                 "CREATE OR REPLACE PROCEDURE \"D\"(\"A\" NUMBER)\nRETURNS VARCHAR(16777216)\nLANGUAGE "
                 "SQL\nEXECUTE AS OWNER\n"
                 R"(AS 'BEGIN RETURN ''it''''s \\ $$''; END';)");
    }

    void changesATaskOnlyUnderASuspendedRoot()
    {
        VERIFY_CONTAINS(task("NIGHTLY_FINISH")["task_relations"],
                        R"("FinalizedRootTask":"ANALYTICS.OPS.NIGHTLY_START")");
        for (const QString name : {"NIGHTLY_START", "NIGHTLY_PUBLISH", "NIGHTLY_FINISH"}) {
            QCOMPARE(m_client.code("ALTER TASK " + name + " SET WAREHOUSE = WH_HUBS"), 91421);
        }
        m_client.rows("ALTER TASK NIGHTLY_START SUSPEND");
        m_client.rows("ALTER TASK NIGHTLY_PUBLISH SET WAREHOUSE = WH_HUBS");
        m_client.rows("ALTER TASK NIGHTLY_FINISH UNSET WAREHOUSE");
        m_client.rows("ALTER TASK NIGHTLY_START RESUME");
        QCOMPARE(task("NIGHTLY_PUBLISH")["warehouse"], "WH_HUBS");
        QVERIFY(!task("NIGHTLY_FINISH").contains("warehouse"));
        QCOMPARE(task("NIGHTLY_BACKFILL")["state"], "suspended");
    }

    void aNewWarehouseBecomesCurrent()
    {
        Client client(m_sandbox, {{"WAREHOUSE", "NOPE"}});
        const QString query = "SELECT * FROM ANALYTICS.INFORMATION_SCHEMA.TABLES";
        QCOMPARE(client.code(query), 606);
        client.rows(
            "CREATE WAREHOUSE IF NOT EXISTS FRESH WAREHOUSE_SIZE = 'X-Large' INITIALLY_SUSPENDED = TRUE");
        QCOMPARE(client.column("SHOW WAREHOUSES LIKE 'FRESH'", "state"), QStringList{"SUSPENDED"});
        QCOMPARE(client.code(query), 0);
        QCOMPARE(client.column("SHOW WAREHOUSES LIKE 'FRESH'", "state"), QStringList{"STARTED"});
    }
};

SNOWDESK_TEST(CatalogTest);
#include "CatalogTest.moc"
