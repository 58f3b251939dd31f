#include "tests/sandbox/Client.h"

using namespace snowdesk;
using namespace snowdesk::test;

class ScriptingTest : public QObject {
    Q_OBJECT

    Sandbox m_sandbox;
    std::unique_ptr<Client> m_client;

    void define(const QString& name, const QString& rights, const QString& body)
    {
        m_client->rows(QString("CREATE OR REPLACE PROCEDURE %1() RETURNS VARCHAR EXECUTE AS %2 AS $$%3$$")
                           .arg(name, rights, body));
    }

    QString warehouse() { return m_client->value("SELECT CURRENT_WAREHOUSE()"); }

    static QString history(const QString& arguments)
    {
        return "FROM TABLE(INFORMATION_SCHEMA.QUERY_HISTORY_BY_SESSION(" + arguments + "))";
    }

private slots:
    void init()
    {
        m_client = std::make_unique<Client>(m_sandbox, Record{{"DATABASE", "ANALYTICS"}, {"SCHEMA", "OPS"}});
        define("SWITCHING", "CALLER",
               "DECLARE\n"
               "    previous VARCHAR DEFAULT CURRENT_WAREHOUSE();\n"
               "BEGIN\n"
               "    USE WAREHOUSE WH_HUBS;\n"
               "    INSERT INTO RUN_LOG (STEP) VALUES (:previous);\n"
               "    LET id := SQLID;\n"
               "    USE WAREHOUSE IDENTIFIER(:previous);\n"
               "    RETURN id;\n"
               "EXCEPTION\n"
               "    WHEN OTHER THEN\n"
               "        EXECUTE IMMEDIATE 'USE WAREHOUSE \"' || REPLACE(previous, '\"', '\"\"') || '\"';\n"
               "        RAISE;\n"
               "END;\n");
    }

    void cleanup() { m_client.reset(); }

    void evaluates_data()
    {
        QTest::addColumn<QString>("block");
        QTest::addColumn<QString>("result");
        const auto row = [](const char* name, const char* block, const char* result) {
            QTest::newRow(name) << block << result;
        };
        row("branches",
            "BEGIN LET n := 2; IF (n = 1) THEN RETURN 'a'; ELSEIF (n > 1 AND NOT n IS NULL) THEN RETURN 'b'; "
            "ELSE RETURN 'c'; END IF; END",
            "b");
        row("unknown condition", "DECLARE n INT; BEGIN IF (n <> 1) THEN RETURN 'a'; END IF; RETURN 'b'; END",
            "b");
        row("shadowing", "DECLARE n INT := 1; BEGIN DECLARE n INT := 5; BEGIN n := n + 1; END; RETURN n; END",
            "1");
        row("call into", "DECLARE r STRING; BEGIN CALL LOG_STEP(step => 'x') INTO :r; RETURN r; END", "x");
        row("select into", "DECLARE r STRING; BEGIN SELECT CURRENT_ROLE() INTO :r; RETURN r; END",
            "DATA_ENGINEER");
        row("named exception",
            "DECLARE e EXCEPTION (-20001, 'no'); BEGIN RAISE e; EXCEPTION WHEN STATEMENT_ERROR THEN RETURN "
            "0; WHEN e THEN RETURN SQLCODE || SQLERRM; END",
            "-20001no");
        row("statement error",
            "BEGIN DELETE FROM NOPE; EXCEPTION WHEN STATEMENT_ERROR THEN RETURN SQLSTATE; END", "42S02");
        row("variants",
            "BEGIN RETURN TO_JSON(OBJECT_CONSTRUCT('a', ARRAY_APPEND(ARRAY_CONSTRUCT(1), 'b'), 'c', NULL)); "
            "END",
            R"({"a":[1,"b"]})");
    }

    void evaluates()
    {
        QFETCH(QString, block);
        QFETCH(QString, result);
        QCOMPARE(m_client->value("EXECUTE IMMEDIATE $$" + block + "$$"), result);
    }

    void refuses_data()
    {
        QTest::addColumn<QString>("body");
        QTest::addColumn<int>("code");
        QTest::newRow("LET is hidden from the handler")
            << "BEGIN LET w := 1; DELETE FROM NOPE; EXCEPTION WHEN OTHER THEN RETURN w; END" << 904;
        QTest::newRow("DECLARE is not handled")
            << "DECLARE n INT := 'x'; BEGIN NULL; EXCEPTION WHEN OTHER THEN RETURN 1; END" << 100038;
        QTest::newRow("SQL needs the colon")
            << "DECLARE w STRING := 'WH_HUBS'; BEGIN USE WAREHOUSE IDENTIFIER(w); END" << 1003;
        QTest::newRow("open transaction") << "BEGIN BEGIN TRANSACTION; DELETE FROM RUN_LOG; END" << 90232;
        QTest::newRow("closed transaction")
            << "BEGIN BEGIN TRANSACTION; DELETE FROM RUN_LOG; COMMIT; END" << 0;
        QTest::newRow("recursion") << "BEGIN CALL P(); END" << 2;
        QTest::newRow("wrong arguments") << "BEGIN CALL LOG_STEP(); END" << 2141;
        QTest::newRow("history") << "BEGIN SELECT 1 " + history("") + "; END" << 90234;
    }

    void refuses()
    {
        QFETCH(QString, body);
        QFETCH(int, code);
        define("P", "CALLER", body);
        QCOMPARE(m_client->code("CALL P()"), code);
    }

    void recordsDmlOnTheWarehouseInUse()
    {
        m_client->rows("ALTER SESSION SET QUERY_TAG = 'nightly'");
        const QString id = m_client->value("CALL SWITCHING()");
        QCOMPARE(warehouse(), "WH_DEFAULT");
        QCOMPARE(m_client->rows("SELECT query_id i, warehouse_name w, query_tag t " + history("") +
                                " WHERE query_type = 'INSERT'"),
                 Records({{{"I", id}, {"W", "WH_HUBS"}, {"T", "nightly"}}}));
    }

    void runsTheHandlerAndKeepsTheCode()
    {
        m_sandbox.control("fail", R"({"match": "^INSERT", "code": 100072})");
        QCOMPARE(m_client->code("CALL SWITCHING()"), 100072);
        QCOMPARE(warehouse(), "WH_DEFAULT");
    }

    void aSwitchOutlivesTheCall()
    {
        define("LEAKING", "CALLER", "BEGIN USE WAREHOUSE WH_SATS; END");
        m_client->rows("CALL LEAKING()");
        QCOMPARE(warehouse(), "WH_SATS");
    }

    void ownersRightsRefuseUseAllTheWayDown()
    {
        define("WRAPPER", "OWNER", "BEGIN CALL SWITCHING(); END");
        QCOMPARE(m_client->code("CALL WRAPPER()"), 90236);
        m_client->rows("ALTER PROCEDURE WRAPPER() EXECUTE AS CALLER");
        QCOMPARE(m_client->code("CALL WRAPPER()"), 0);
    }

    void rightsDecideWhereNamesResolve()
    {
        m_client->rows("USE SCHEMA STAGE");
        QCOMPARE(m_client->value("CALL OPS.LOG_STEP('owner')"), "owner");
        QCOMPARE(m_client->code("CALL OPS.SWITCHING()"), 2003);
    }

    void historyLimitsBeforeItFilters()
    {
        m_client->rows("CALL SWITCHING()");
        for (int count = 0; count < 100; ++count) {
            m_client->rows("SELECT 1");
        }
        QCOMPARE(m_client->rows("SELECT * " + history("") + " WHERE query_type = 'INSERT'").size(), 0);
        QCOMPARE(
            m_client->rows("SELECT * " + history("RESULT_LIMIT => 10000") + " WHERE query_type = 'INSERT'")
                .size(),
            1);
        QCOMPARE(m_client->code("SELECT * " + history("RESULT_LIMIT => 10001")), 1008);
        QCOMPARE(m_client->code("SELECT * " +
                                history("END_TIME_RANGE_START => DATEADD('day', -8, CURRENT_TIMESTAMP())")),
                 90057);
        QCOMPARE(m_client
                     ->rows("SELECT * " +
                            history("END_TIME_RANGE_END => '2020-01-01 10:00:00 +0100'::TIMESTAMP_LTZ"))
                     .size(),
                 0);
    }
};

SNOWDESK_TEST(ScriptingTest);
#include "ScriptingTest.moc"
