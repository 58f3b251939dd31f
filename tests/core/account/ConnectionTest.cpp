#include "core/account/AccountErrors.h"
#include "core/account/NamedDatabase.h"
#include "core/account/Odbc.h"
#include "core/base/Json.h"
#include "core/base/Parallel.h"
#include "core/sql/Literals.h"
#include "tests/support/Folder.h"
#include "tests/support/SignedIn.h"
#include "tests/support/Test.h"
#include "tests/support/Writer.h"

#include <QSqlDriver>
#include <QSqlError>

#include <future>

using namespace snowdesk;

class ConnectionTest : public QObject {
    Q_OBJECT

    std::unique_ptr<test::Sandbox> m_sandbox;

    static Status readInParallel(Connection& connection)
    {
        return forEachIndex(40, 8, [&](qsizetype) -> Status {
            TRY(connection.read("SHOW WAREHOUSES"));
            return {};
        });
    }

    static void verifyValuesArriveWhole(const std::function<Result<ResultSet>(const QString&)>& run,
                                        QString (*literal)(QStringView))
    {
        // The emoji straddles the end of the first buffer.
        const QString large = QString(16382, 'x') + "😀" + QString("é表😀'").repeated(20000);
        const QString number(38, '9');
        const auto result = run("SELECT " + literal(large) + ", '" + number + "', '', NULL");
        VERIFY_OK(result);
        const QStringList row = result->rows.value(0);
        QCOMPARE(row.value(0).size(), large.size());
        QVERIFY(row.value(0) == large);
        QCOMPARE(row.value(1), number);
        QVERIFY(row.value(2).isEmpty() && !row.value(2).isNull());
        QVERIFY(row.value(3).isNull());
    }

private slots:
    void init() { m_sandbox = std::make_unique<test::Sandbox>(); }
    void cleanup() { m_sandbox.reset(); }

    void signsInEachWay()
    {
        const QString token = m_sandbox->dir() + "/token";
        const QString key = test::bytesOf(m_sandbox->dir() + "/key.p8");
        const QList<QMap<QString, QString>> ways = {
            {},
            {{"private_key_file", ""}, {"private_key_raw", key}},
            {{"account", "nw12345.eu-west-1"}},
            {{"authenticator", "snowflake"}},
            {{"authenticator", "snowflake"}, {"account", "NW12345"}},
            {{"authenticator", "oauth"}, {"token_file_path", token}},
            {{"authenticator", "programmatic_access_token"}, {"token", test::bytesOf(token).trimmed()}}};
        for (const auto& way : ways) {
            QCOMPARE(test::signIn(*m_sandbox, way)->identity().role, "DATA_ENGINEER");
        }
    }

    void signsInWithAnEncryptedKey()
    {
        const QString encrypted = m_sandbox->dir() + "/encrypted.dsn.p8";
        QCOMPARE(QProcess::execute("openssl", {"pkcs8", "-topk8", "-in", m_sandbox->dir() + "/key.p8", "-out",
                                               encrypted, "-passout", "pass:a;b}"}),
                 0);
        VERIFY_OK(Connection::open(test::profileOf(
            *m_sandbox, {{"private_key_file", encrypted}, {"private_key_file_pwd", "a;b}"}})));
        VERIFY_FAILS(Connection::open(test::profileOf(
                         *m_sandbox, {{"private_key_file", encrypted}, {"private_key_file_pwd", "other"}})),
                     "Cannot sign in");
    }

    void aRefusalNamesThePlaceAndTheRemedy()
    {
        const auto refused = Connection::open(
            test::profileOf(*m_sandbox, {{"authenticator", "snowflake"}, {"password", "hunter2"}}));
        VERIFY_FAILS(refused, "connections.toml:");
        VERIFY_FAILS(refused, "Check its user and its password");
        QVERIFY(!refused.error().text().contains("hunter2"));
        VERIFY_FAILS(Connection::open(test::profileOf(*m_sandbox, {{"odbc_driver", "/no/such.so"}})),
                     "/no/such.so is not installed. Install it");
    }

    void sendsTheTextExactly()
    {
        const QString sql = "SELECT '{fn x} :name ? 😀' -- note";
        m_sandbox->control("log", R"({"clear": true})");
        QCOMPARE(test::signIn(*m_sandbox)->read(sql).value().firstValue(), "{fn x} :name ? 😀");
        VERIFY_CONTAINS(m_sandbox->control("log"), '"' + sql + '"');
    }

    void valuesArriveWholeFromTheSandbox()
    {
        const auto connection = test::signIn(*m_sandbox);
        verifyValuesArriveWhole([&](const QString& sql) { return connection->read(sql); }, sql::quoteString);
        QCOMPARE(connection->read("SELECT " + QString(38, '9')).value().firstValue(), QString(38, '9'));
    }

    void valuesArriveWholeFromAnotherDriver()
    {
        NamedDatabase database("QODBC");
        database->setDatabaseName("DRIVER=SQLite3;Database=:memory:;");
        QVERIFY2(database->open(), qPrintable(database->lastError().text()));
        // This driver miscounts emoji in statement text, so the value goes in as bytes.
        const auto asHex = [](QStringView text) -> QString {
            return "CAST(x'" + text.toUtf8().toHex() + "' AS TEXT)";
        };
        void* const handle = *static_cast<void* const*>(database->driver()->handle().constData());
        odbc::Runner runner(handle);
        verifyValuesArriveWhole([&](const QString& sql) { return runner.run(sql, {}); }, asHex);
    }

    void aSignInThatCouldPromptHappensOnce()
    {
        const qint64 before = m_sandbox->counter("logins");
        const auto connection = test::signIn(*m_sandbox, {{"authenticator", "snowflake"}});
        m_sandbox->control("drop", R"({"when": "after"})");
        VERIFY_OK(readInParallel(*connection));

        int signedOut = 0;
        connection->onSignedOut([&](const Error&) { ++signedOut; });
        m_sandbox->control("expire");
        VERIFY_FAILS(readInParallel(*connection), "Sign in again");
        QCOMPARE(signedOut, 1);
        QCOMPARE(m_sandbox->counter("logins"), before + 1);
    }

    void aKeyPairSignsInAgainOnce_data()
    {
        QTest::addColumn<int>("code");
        for (const int code : {390111, 390112, 390113, 390114, 390115, 390318}) {
            QTest::addRow("%d", code) << code;
        }
    }

    void aKeyPairSignsInAgainOnce()
    {
        QFETCH(int, code);
        const auto connection = test::signIn(*m_sandbox);
        const auto freshTokens = [&] {
            return m_sandbox->counter("logins") + m_sandbox->counter("renewals");
        };
        const qint64 before = freshTokens();
        m_sandbox->control("expire", toBytes({{"code", code}}));
        VERIFY_OK(readInParallel(*connection));
        QCOMPARE(freshTokens(), before + 1);
        m_sandbox->control("expire", toBytes({{"code", code}}));
        // Unless the driver renews the token, nothing shows that this has not run.
        const auto written = test::Writer::write(*connection, QString("CREATE ROLE AFTER_%1").arg(code));
        QVERIFY(written ? code == 390112 : endedWithItsSession(written.error()));
    }

    void aSessionOutlivesTheTokenThatOpenedIt()
    {
        const test::Folder folder({{"token", test::bytesOf(m_sandbox->dir() + "/token")}});
        const auto connection =
            test::signIn(*m_sandbox, {{"authenticator", "oauth"}, {"token_file_path", folder.path("token")}});
        int signedOut = 0;
        connection->onSignedOut([&](const Error&) { ++signedOut; });
        folder.write("token", "expired");
        const qint64 before = m_sandbox->counter("refusedLogins");
        m_sandbox->control("hang");
        auto calling = std::async(std::launch::async, [&] {
            return forEachIndex(2, 2, [&](qsizetype) -> Status {
                TRY(test::Writer::write(*connection, "CALL ANALYTICS.OPS.LOG_STEP('a')"));
                return {};
            });
        });
        const bool refused = QTest::qWaitFor(
            [&] {
                return m_sandbox->counter("refusedLogins") > before && m_sandbox->counter("hanging") == 1;
            },
            30'000);
        m_sandbox->control("release");
        VERIFY_OK(calling.get());
        QVERIFY(refused);
        QCOMPARE(m_sandbox->counter("refusedLogins"), before + 1);
        QCOMPARE(signedOut, 0);

        m_sandbox->control("expire");
        VERIFY_FAILS(connection->read("SHOW WAREHOUSES"), "Invalid OAuth access token");
        QCOMPARE(signedOut, 1);
    }

    void theDriversTraceStaysOutOfTheMessage()
    {
        const Error refusal = test::signIn(*m_sandbox)->read("DESC TABLE ANALYTICS.OPS.NOPE").error();
        QVERIFY2(refusal.text().endsWith("does not exist or not authorized."), qPrintable(refusal.text()));
        QVERIFY(!refusal.trace.isEmpty());
        const Error wrong = Connection::open(test::profileOf(*m_sandbox, {{"authenticator", "snowflake"},
                                                                          {"password", "wrong"}}))
                                .error();
        VERIFY_CONTAINS(wrong.text(),
                        "Failed to login: Incorrect username or password was specified. Check its");
        QVERIFY(!wrong.trace.isEmpty());
    }

    void noSignInIsTriedWithoutItsSecret()
    {
        const qint64 before = m_sandbox->counter("refusedLogins");
        VERIFY_FAILS(
            Connection::open(test::profileOf(*m_sandbox, {{"authenticator", "snowflake"}, {"password", ""}})),
            "needs a password");
        VERIFY_FAILS(Connection::open(test::profileOf(*m_sandbox, {{"user", ""}})), "names no user");
        QCOMPARE(m_sandbox->counter("refusedLogins"), before);
    }

    void aDriversMessageLosesItsTagsAndSecretsAlone()
    {
        QCOMPARE(odbc::errorFrom(
                     "[Snowflake][DSI] JWT token is invalid. [4f2a]\n [unixODBC][Driver Manager]Closed")
                     .message,
                 "JWT token is invalid. [4f2a] Closed.");
        // The account repeats the role, which here is also the token.
        const QString token = test::bytesOf(m_sandbox->dir() + "/token");
        VERIFY_FAILS(
            Connection::open(test::profileOf(*m_sandbox, {{"authenticator", "oauth"},
                                                          {"role", '"' + token + '"'},
                                                          {"token_file_path", m_sandbox->dir() + "/token"}})),
            "Role '***' specified");
        VERIFY_FAILS(
            Connection::open(test::profileOf(*m_sandbox, {{"odbc_driver", m_sandbox->dir() + "/token"}})),
            "The ODBC driver cannot be loaded");
    }

    void anUnansweredWriteIsNotSentAgain()
    {
        const auto connection = test::signIn(*m_sandbox, test::fewRetries);
        const qint64 before = m_sandbox->counter("statements");
        m_sandbox->control("drop", R"({"when": "after", "times": -1})");
        const auto written = test::Writer::write(*connection, "CREATE SCHEMA ANALYTICS.ONCE");
        QVERIFY(!written && isUnanswered(written.error()));
        QCOMPARE(m_sandbox->counter("statements"), before + 1);
    }

    void aStopCancelsTheRunningStatement()
    {
        const auto connection = test::signIn(*m_sandbox);
        m_sandbox->control("hang");
        std::stop_source stop;
        auto running = std::async(std::launch::async,
                                  [&] { return connection->read("SHOW WAREHOUSES", stop.get_token()); });
        QTRY_COMPARE(m_sandbox->counter("hanging"), 1);
        stop.request_stop();
        const auto result = running.get();
        QVERIFY(!result && isCancelled(result.error()));
    }

    void aReadOnlyConnectionSendsNoWriteByAnyRoute()
    {
        const auto connection = test::signIn(*m_sandbox, {{"read_only", "true"}});
        const qint64 before = m_sandbox->counter("statements");
        for (const QString sql :
             {"DROP SCHEMA ANALYTICS.OPS", "/* SELECT */ CALL p()",
              "select system$migrate_ssv1_channel_offset('a')", "SELECT 1; DROP SCHEMA ANALYTICS.OPS",
              "ALTER TASK t SUSPEND", "CALL a.PUBLIC.GET_CONNECTOR_STATUS() ->> DROP SCHEMA ANALYTICS.OPS",
              "SHOW TABLES ->> DROP SCHEMA ANALYTICS.OPS"}) {
            VERIFY_FAILS(connection->read(sql), "read-only");
            VERIFY_FAILS(test::Writer::write(*connection, sql), "read-only");
        }
        QCOMPARE(m_sandbox->counter("statements"), before);
        VERIFY_OK(connection->read("SHOW WAREHOUSES"));
        VERIFY_OK(connection->read("CALL SHOP_CONNECTOR.PUBLIC.GET_CONNECTOR_STATUS()"));
    }

    void aReadIsNoWayToWrite()
    {
        VERIFY_FAILS(test::signIn(*m_sandbox)->read("DROP SCHEMA ANALYTICS.OPS"), "Only a reviewed step");
    }
};

SNOWDESK_TEST(ConnectionTest);
#include "ConnectionTest.moc"
