#include "app/sandbox/keys/Keys.h"
#include "core/base/Files.h"
#include "core/sql/Literals.h"
#include "tests/sandbox/Client.h"

#include <QSqlError>
#include <QSqlQuery>

#include <rapidcheck.h>

#include <future>

using namespace snowdesk;
using namespace snowdesk::test;

class DriverTest : public QObject {
    Q_OBJECT

    Sandbox m_sandbox;

    QString fileText(const QString& name) const { return *readText(m_sandbox.dir() + '/' + name, megabyte); }

private slots:
    void cleanup() { m_sandbox.control("reset"); }

    void signsIn_data()
    {
        QTest::addColumn<Record>("settings");
        QTest::addColumn<int>("code");
        const QString password = profileOf(m_sandbox)["password"];
        const QString token = fileText("token");
        const auto key = [](const QByteArray& pem) {
            return Record{{"PRIV_KEY_FILE", ""}, {"PRIV_KEY_BASE64", pem.toBase64()}};
        };
        QTest::newRow("key file") << Record{{"UNKNOWN", "a;b}={c"}} << 0;
        QTest::newRow("key text") << key(fileText("key.p8").toUtf8()) << 0;
        QTest::newRow("password") << Record{{"AUTHENTICATOR", ""}, {"PWD", password}} << 0;
        QTest::newRow("token as password") << Record{{"AUTHENTICATOR", "snowflake"}, {"PWD", token}} << 0;
        QTest::newRow("access token")
            << Record{{"AUTHENTICATOR", "PROGRAMMATIC_ACCESS_TOKEN"}, {"TOKEN", token}} << 0;
        QTest::newRow("oauth") << Record{{"AUTHENTICATOR", "oauth"}, {"TOKEN", token}} << 0;
        QTest::newRow("another key") << key(sandbox::KeyPair::generate().privatePem()) << 390144;
        QTest::newRow("another user") << Record{{"UID", "OTHER"}} << 390144;
        QTest::newRow("wrong password") << Record{{"AUTHENTICATOR", ""}, {"PWD", "x"}} << 390100;
        QTest::newRow("wrong token") << Record{{"AUTHENTICATOR", "oauth"}, {"TOKEN", password}} << 390303;
        QTest::newRow("wrong role") << Record{{"ROLE", "NOBODY"}} << 390189;
    }

    void signsIn()
    {
        QFETCH(Record, settings);
        QFETCH(int, code);
        const Client client(m_sandbox, settings);
        QCOMPARE(client.refusal().code, code);
        QVERIFY2(client.isOpen() == (code == 0), qPrintable(client.refusal().message));
    }

    void refusesBadConnectionStrings()
    {
        VERIFY_CONTAINS(Client(m_sandbox, {}, ";uid=x;").refusal().message, "repeats the key UID");
        VERIFY_CONTAINS(Client(m_sandbox, {}, "").refusal().message,
                        "braces"); // Qt's NUL follows the last brace
        VERIFY_CONTAINS(Client(m_sandbox, {{"SERVER", "example.invalid"}}).refusal().message,
                        "127.0.0.1 only");
        VERIFY_CONTAINS(Client(m_sandbox, {{"PRIV_KEY_FILE", m_sandbox.dir() + "/token"}}).refusal().message,
                        "private key");
    }

    void opensTheSessionAskedFor()
    {
        Client client(
            m_sandbox,
            {{"ROLE", "analyst"}, {"WAREHOUSE", "MISSING"}, {"DATABASE", "ANALYTICS"}, {"SCHEMA", "stage"}});
        QCOMPARE(client.rows("SELECT CURRENT_ROLE() AS r, CURRENT_WAREHOUSE() w, current_schema()"),
                 Records({{{"R", "ANALYST"}, {"CURRENT_SCHEMA()", "STAGE"}}}));
        QVERIFY(client.value("SELECT CURRENT_SESSION()").toLongLong() > (1LL << 53));
    }

    void passesOnTheNulThatQtAppends()
    {
        const Client client(m_sandbox);
        QSqlQuery query(client.database());
        QVERIFY(!query.exec("SELECT 1"));
        QCOMPARE(query.lastError().nativeErrorCode(), "1003");
    }

    void carriesValuesIntact()
    {
        Client client(m_sandbox);
        const QString longText = QString("é😀").repeated(40'000);
        QCOMPARE(client.value("SELECT " + sql::quoteString(longText)), longText);
        QCOMPARE(client.value("SELECT " + QString(38, '9')), QString(38, '9'));
        QCOMPARE(client.value("SELECT TO_TIMESTAMP_LTZ(1700000000123, 3)"), "2023-11-14 22:13:20.123");
        QCOMPARE(client.rows("SELECT '' AS empty, NULL AS missing, TRUE AS flag"),
                 Records({{{"EMPTY", ""}, {"FLAG", "1"}}}));
        QVERIFY(rc::check([&] {
            const auto pieces = *rc::gen::container<std::vector<const char*>>(
                rc::gen::element<const char*>("'", "\\", "$$", ";", "{x}", "--", "\n", "?", "語", "😀"));
            const QString text = QStringList(pieces.begin(), pieces.end()).join("");
            RC_ASSERT(client.value("SELECT " + sql::quoteBody(text) + " AS v") == text);
        }));
    }

    void reportsStateAndCode()
    {
        const Error error = Client(m_sandbox).run("DESC TABLE ANALYTICS.STAGE.NOPE").error();
        QCOMPARE(error.sqlState, "42S02");
        QCOMPARE(error.code, 2003);
        VERIFY_CONTAINS(error.message, "Table 'ANALYTICS.STAGE.NOPE' does not exist");
    }

    void reportsADroppedConnectionWithoutRetrying()
    {
        Client client(m_sandbox);
        m_sandbox.control("drop", R"({"match": "ROLE FIRST"})");
        m_sandbox.control("drop", R"({"match": "ROLE SECOND", "when": "after"})");
        QCOMPARE(client.run("CREATE ROLE FIRST").error().sqlState, "08S01");
        QCOMPARE(client.run("CREATE ROLE SECOND").error().sqlState, "08S01");
        QCOMPARE(client.code("CREATE ROLE FIRST"), 0);
        QCOMPARE(client.code("CREATE ROLE SECOND"), 2002);
    }

    void failsAndExpiresAtTheNthStatement()
    {
        Client client(m_sandbox);
        m_sandbox.control("fail", R"({"match": "^select", "nth": 2, "code": 630})");
        m_sandbox.control("expire", R"({"nth": 4})");
        for (const int code : {0, 630, 0}) {
            QCOMPARE(client.code("SELECT 1"), code);
        }
        for (int again = 0; again < 2; ++again) {
            const Error expired = client.run("SELECT 1").error();
            QCOMPARE(expired.sqlState, "28000");
            QCOMPARE(expired.code, 0);
        }
        QCOMPARE(Client(m_sandbox).code("SELECT 1"), 0);
    }

    void cancelsFromAnotherThread()
    {
        Client client(m_sandbox);
        m_sandbox.control("hang");
        auto running = std::async(std::launch::async, [&] { return client.run("CREATE ROLE CANCELLED"); });
        QTRY_COMPARE(m_sandbox.counter("hanging"), 1);
        client.cancel();
        const Error error = running.get().error();
        QCOMPARE(error.sqlState, "HY008");
        QCOMPARE(error.code, 604);
        QCOMPARE(client.rows("SHOW ROLES LIKE 'CANCELLED'").size(), 0);
    }

    void servesManyConnectionsAtOnce()
    {
        constexpr int connections = 64;
        m_sandbox.control("hang", R"({"times": -1})");
        std::vector<std::future<int>> running;
        running.reserve(connections);
        for (int index = 0; index < connections; ++index) {
            running.push_back(
                std::async(std::launch::async, [this] { return Client(m_sandbox).code("SELECT 1"); }));
        }
        const bool together =
            QTest::qWaitFor([this] { return m_sandbox.counter("hanging") == connections; }, 60'000);
        m_sandbox.control("reset");
        QVERIFY(together);
        for (auto& statement : running) {
            QCOMPARE(statement.get(), 0);
        }
    }
};

SNOWDESK_TEST(DriverTest);
#include "DriverTest.moc"
