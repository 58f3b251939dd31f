#include "core/base/Files.h"
#include "core/base/Json.h"
#include "core/sql/Literals.h"
#include "tests/sandbox/Client.h"

#include <QCryptographicHash>

using namespace snowdesk;
using namespace snowdesk::test;

class ApplicationTest : public QObject {
    Q_OBJECT

    Sandbox m_sandbox;
    Client m_client{m_sandbox};
    QTemporaryDir m_local;
    const QString m_stage = "@SHOP_CONNECTOR_PKG.APP_SRC.STAGE";
    const QByteArray m_setup = *readFile(m_sandbox.project() + "/app/setup.sql", megabyte);

    QString put(const QString& name, const QByteArray& bytes, const QString& rest)
    {
        std::ignore = writeFile(m_local.filePath(name), bytes);
        return m_client
            .column("PUT " + sql::quoteString("file://" + m_local.filePath(name)) + ' ' + rest, "status")
            .value(0);
    }

    void putSetup(const QByteArray& appended)
    {
        put("setup.sql", m_setup + appended, m_stage + " AUTO_COMPRESS = FALSE OVERWRITE = TRUE");
    }
    Json call(const QString& text)
    {
        return parseJson(m_client.value("CALL " + text).toUtf8()).value_or(Json());
    }
    Json validate() { return call("SYSTEM$VALIDATE_NATIVE_APP_SETUP('" + m_stage + "')"); }
    int upgrade() { return m_client.code("ALTER APPLICATION SHOP_CONNECTOR UPGRADE USING " + m_stage); }
    QStringList procedures()
    {
        return m_client.column("SHOW USER PROCEDURES IN APPLICATION SHOP_CONNECTOR", "name");
    }
    QString responseCode(const QString& text)
    {
        return textAt(call("SHOP_CONNECTOR.PUBLIC." + text), "response_code");
    }

private slots:
    void cleanup()
    {
        putSetup("");
        QCOMPARE(upgrade(), 0);
    }

    void transfersFiles()
    {
        m_client.rows("CREATE STAGE ANALYTICS.OPS.Files ENCRYPTION = (TYPE = 'SNOWFLAKE_SSE')");
        const QString plain = "'@ANALYTICS.OPS.FILES/a b' AUTO_COMPRESS=false";
        QCOMPARE(put("it's.txt", "one", plain), "UPLOADED");
        QCOMPARE(put("it's.txt", "two", plain), "SKIPPED");
        QCOMPARE(put("a.txt", "three", "@ANALYTICS.OPS.FILES"), "UPLOADED");
        const Records listed = m_client.rows("LS @ANALYTICS.OPS.FILES");
        QCOMPARE(listed.size(), 2);
        QCOMPARE(listed[0]["name"], "files/a b/it's.txt");
        QCOMPARE(listed[0]["md5"], QCryptographicHash::hash("one", QCryptographicHash::Md5).toHex());
        QCOMPARE(listed[1]["name"], "files/a.txt.gz");

        m_client.rows("GET '@ANALYTICS.OPS.FILES/a b/' 'file://" + m_local.path() + "'");
        QCOMPARE(*readFile(m_local.filePath("it's.txt"), megabyte), "one");
        QCOMPARE(m_client.code("LS @ANALYTICS.OPS.FILES/../.."), 1008);
        QCOMPARE(m_client.code("PUT file://" + m_local.filePath("absent") + " @ANALYTICS.OPS.FILES"), 253006);
        QCOMPARE(m_client.rows("REMOVE @ANALYTICS.OPS.FILES/a PATTERN = '.*[.]sql'").size(), 0);
        QCOMPARE(m_client.rows("REMOVE @ANALYTICS.OPS.FILES/a").size(), 2);
    }

    void validates_data()
    {
        QTest::addColumn<QByteArray>("appended");
        QTest::addColumn<QString>("cause");
        const QByteArray java =
            "CREATE PROCEDURE PUBLIC.J() RETURNS INT LANGUAGE JAVA RUNTIME_VERSION = '11' HANDLER = 'a.B.c' ";
        QTest::newRow("syntax") << QByteArray("CRATE TABLE T (A INT);") << "unexpected 'CRATE'";
        QTest::newRow("open block") << QByteArray(
                                           "CREATE PROCEDURE PUBLIC.P() RETURNS INT AS BEGIN RETURN 1;")
                                    << "never ends";
        QTest::newRow("missing include")
            << QByteArray("EXECUTE IMMEDIATE FROM 'Connectors-sdk-components/all.sql';") << "does not exist";
        QTest::newRow("circular include")
            << QByteArray("EXECUTE IMMEDIATE FROM './setup.sql';") << "more than 5 deep";
        QTest::newRow("missing import") << java + "IMPORTS = ('/absent.jar');" << "absent.jar";
        QTest::newRow("import from a stage") << java + "IMPORTS = ('@s/a.jar');" << "not allowed";
        QTest::newRow("USE") << QByteArray("USE SCHEMA PUBLIC;") << "not allowed";
        QTest::newRow("caller")
            << QByteArray(
                   "CREATE PROCEDURE PUBLIC.P() RETURNS INT EXECUTE AS CALLER AS 'BEGIN RETURN 1; END';")
            << "not allowed";
    }

    void validates()
    {
        QFETCH(QByteArray, appended);
        QFETCH(QString, cause);
        QCOMPARE(textAt(validate(), "status"), "SUCCESS");
        putSetup(appended);
        Json result = validate();
        QCOMPARE(textAt(result, "status"), "FAIL");
        const Json& error = result["errors"].back();
        VERIFY_CONTAINS(textAt(error, "cause"), cause);
        QCOMPARE(textAt(error, "fileName"), "setup.sql");
        QCOMPARE(error["line"].get<int>(), m_setup.count('\n') + 1);
    }

    void anOverrideWithoutItsGrantIsHidden()
    {
        QCOMPARE(procedures().size(), 19 + 2);
        putSetup(
            "CREATE OR REPLACE PROCEDURE PUBLIC.PAUSE_CONNECTOR() RETURNS VARIANT AS 'BEGIN RETURN 7; END';");
        QVERIFY(procedures().contains("PAUSE_CONNECTOR"));
        QCOMPARE(upgrade(), 0);
        QVERIFY(!procedures().contains("PAUSE_CONNECTOR"));

        Client debugging(m_sandbox);
        const QString describe = "DESC PROCEDURE SHOP_CONNECTOR.PUBLIC.PAUSE_CONNECTOR()";
        debugging.rows("SELECT SYSTEM$BEGIN_DEBUG_APPLICATION('SHOP_CONNECTOR')");
        QVERIFY(debugging.column(describe, "value").contains("BEGIN RETURN 7; END"));
        QCOMPARE(m_client.code(describe), 2003);
        QCOMPARE(
            m_client.column("DESC PROCEDURE SHOP_CONNECTOR.PUBLIC.LIST_SHOP_FEEDS()", "value").value(4, "?"),
            "");
        QCOMPARE(m_client.code("DROP PROCEDURE SHOP_CONNECTOR.PUBLIC.LIST_SHOP_FEEDS()"), 3001);
    }

    void aFailedUpgradeKeepsTheInstalledVersion()
    {
        QCOMPARE(Client(m_sandbox, {{"WAREHOUSE", "NOPE"}})
                     .code("ALTER APPLICATION SHOP_CONNECTOR UPGRADE USING " + m_stage),
                 606);
        const QStringList before = procedures();
        putSetup("GRANT USAGE ON PROCEDURE PUBLIC.PAUSE_CONNECTOR(INT) TO APPLICATION ROLE ADMIN;");
        QCOMPARE(upgrade(), 93082);
        QCOMPARE(procedures(), before);
        QCOMPARE(m_client.column("SHOW APPLICATIONS LIKE 'SHOP_CONNECTOR'", "upgrade_state"),
                 QStringList{"FAILED"});
    }

    void anApplicationKeepsItsKindOfInstall()
    {
        const QString package = "ALTER APPLICATION PACKAGE SHOP_CONNECTOR_PKG ";
        m_client.rows(package + "ADD VERSION V1 USING " + m_stage);
        m_client.rows(package + "SET DEFAULT RELEASE DIRECTIVE VERSION = V1 PATCH = 0");
        m_client.rows(
            "CREATE APPLICATION NAMED FROM APPLICATION PACKAGE SHOP_CONNECTOR_PKG USING VERSION V1");
        m_client.rows("CREATE APPLICATION RELEASED FROM APPLICATION PACKAGE SHOP_CONNECTOR_PKG");
        // An ODBC driver gives no rows for DDL.
        VERIFY_CONTAINS(m_sandbox.sql(package + "ADD PATCH FOR VERSION V1 USING " + m_stage),
                        R"("patch":"1")");
        QCOMPARE(m_client.code(package + "ADD PATCH 1 FOR VERSION V1 USING " + m_stage), 93168);

        QCOMPARE(m_client.code("ALTER APPLICATION SHOP_CONNECTOR UPGRADE USING VERSION V1"), 93044);
        QCOMPARE(m_client.code("ALTER APPLICATION NAMED UPGRADE USING " + m_stage), 93045);
        QCOMPARE(m_client.code("ALTER APPLICATION RELEASED UPGRADE USING VERSION V1 PATCH 1"), 93055);
        m_client.rows("ALTER APPLICATION NAMED UPGRADE USING VERSION V1 PATCH 1");
        QCOMPARE(m_client.column("SHOW APPLICATIONS LIKE '%ED'", "patch"), QStringList({"1", "0"}));
    }

    void operatesTheConnector()
    {
        const QString update = "CALL SHOP_CONNECTOR.PUBLIC.UPDATE_WAREHOUSE('%1')";
        QCOMPARE(responseCode("RESUME_CONNECTOR()"), "INVALID_CONNECTOR_STATUS");
        VERIFY_FAILS(m_client.run(update.arg("WH_HUBS")), "INVALID_CONNECTOR_STATUS");
        QCOMPARE(responseCode("PAUSE_CONNECTOR()"), "OK");
        QCOMPARE(m_client.value("SELECT STATUS FROM SHOP_CONNECTOR.PUBLIC.SYNC_STATUS"), "PAUSED");
        VERIFY_FAILS(m_client.run(update.arg("WH_HEAVY")), "INACCESSIBLE_WAREHOUSE");
        VERIFY_OK(m_client.run(update.arg("WH_HUBS")));
        QCOMPARE(responseCode("RESUME_CONNECTOR()"), "OK");
        QCOMPARE(m_client.column("SHOW TASKS IN APPLICATION SHOP_CONNECTOR", "warehouse"),
                 QStringList{"WH_HUBS"});
        QCOMPARE(m_client.rows("SELECT * FROM SHOP_CONNECTOR.PUBLIC.AGGREGATED_CONNECTOR_STATS").size(), 48);

        m_sandbox.control("connector", R"({"application": "SHOP_CONNECTOR", "status": "STARTING"})");
        QCOMPARE(textAt(call("SHOP_CONNECTOR.PUBLIC.GET_CONNECTOR_STATUS()"), "status"), "PAUSED");
        QCOMPARE(responseCode("RECOVER_CONNECTOR_STATE('STARTED')"), "OK");
    }
};

SNOWDESK_TEST(ApplicationTest);
#include "ApplicationTest.moc"
