#include "core/account/AccountErrors.h"
#include "core/account/SessionUse.h"
#include "core/base/Json.h"
#include "core/base/Parallel.h"
#include "tests/support/SignedIn.h"
#include "tests/support/Test.h"
#include "tests/support/Writer.h"

#include <future>

using namespace snowdesk;

// What may be in flight together on one sign-in.
class OverlapTest : public QObject {
    Q_OBJECT

    using Sent = std::future<Result<ResultSet>>;

    static inline const QMap<QString, QString> byPassword = {{"authenticator", "snowflake"}};

    std::unique_ptr<test::Sandbox> m_sandbox;
    std::shared_ptr<Connection> m_connection;

    Sent send(const QString& sql, const std::stop_token& stop = {})
    {
        return std::async(std::launch::async,
                          [this, sql, stop] { return test::Writer::write(*m_connection, sql, stop); });
    }

    Sent load(const QString& name, const std::stop_token& stop = {})
    {
        return std::async(std::launch::async, [this, name, stop] {
            return test::Writer::runLoad(*m_connection, "CALL ANALYTICS.OPS." + name + "()", stop);
        });
    }

    QString warehouseInUse() { return m_connection->read("SELECT CURRENT_WAREHOUSE()").value().firstValue(); }

    // Holds back the reply to whatever matches, until the next reset.
    void holdReplies(const QString& match)
    {
        m_sandbox->control("hang", toBytes({{"match", match}, {"when", "after"}, {"times", -1}}));
    }

    bool holding(int count)
    {
        return QTest::qWaitFor([&] { return m_sandbox->counter("hanging") == count; }, 30'000);
    }

    Status listMany(int count)
    {
        return forEachIndex(count, count, [&](qsizetype) -> Status {
            TRY(m_connection->read("SHOW WAREHOUSES"));
            return {};
        });
    }

    QStringList logged(const QString& opening, const char* member)
    {
        QStringList values;
        const Json log = parseJson(m_sandbox->control("log", R"({"nested": true})")).value();
        for (const Json& statement : log["statements"]) {
            if (textAt(statement, "text").startsWith(opening)) {
                values.append(textAt(statement, member));
            }
        }
        return values;
    }

private slots:
    void init()
    {
        m_sandbox = std::make_unique<test::Sandbox>();
        // Neither puts the warehouse back, as a load that is cut off does not.
        for (const QString name : {"HUBS", "SATS"}) {
            m_sandbox->sql(
                QString("CREATE PROCEDURE ANALYTICS.OPS.%1() RETURNS INT EXECUTE AS CALLER AS $$ BEGIN "
                        "USE WAREHOUSE WH_%1; DELETE FROM ANALYTICS.RAW_VAULT.H_ORDERS; RETURN 1; END $$")
                    .arg(name));
        }
    }

    void cleanup()
    {
        m_connection.reset();
        m_sandbox.reset();
    }

    void knowsWhatAStatementNeeds()
    {
        for (const QString sql :
             {"show tasks", "/* c */ DESC PROCEDURE p()", "LIST @s", "SELECT GET_DDL('SCHEMA', 's')"}) {
            QCOMPARE(sessionUseOf(sql), SessionUse::Listing);
        }
        for (const QString sql : {"CREATE PROCEDURE p() AS 'CALL q()'", "SELECT * FROM t",
                                  "SHOW TABLES ->> DROP TABLE t", "unheard of"}) {
            QCOMPARE(sessionUseOf(sql), SessionUse::Shared);
        }
        for (const QString sql : {"-- c\ncall p()", "EXECUTE IMMEDIATE $$ BEGIN END $$", "USE WAREHOUSE w",
                                  "CREATE WAREHOUSE w"}) {
            QCOMPARE(sessionUseOf(sql), SessionUse::Alone);
        }
    }

    void thirtyTwoAreInFlightOnOneSignIn_data()
    {
        QTest::addColumn<QString>("method");
        QTest::newRow("password") << "snowflake";
        QTest::newRow("key pair") << "snowflake_jwt";
    }

    void thirtyTwoAreInFlightOnOneSignIn()
    {
        QFETCH(QString, method);
        m_connection = test::signIn(*m_sandbox, {{"authenticator", method}});
        holdReplies("^CREATE");
        std::vector<Sent> sent;
        sent.reserve(40);
        for (int index = 0; index < 40; ++index) {
            sent.push_back(send(QString("CREATE ROLE R%1").arg(index)));
        }
        const bool together = holding(32);
        const qsizetype arrived = logged("CREATE", "text").size();
        m_sandbox->control("reset");
        QVERIFY(together);
        QCOMPARE(arrived, 32);
        for (Sent& statement : sent) {
            VERIFY_OK(statement.get());
        }
        QCOMPARE(m_sandbox->counter("logins"), 1);
    }

    void onlyListingsRunBesideALoad()
    {
        m_connection = test::signIn(*m_sandbox, byPassword);
        holdReplies("^CALL");
        Sent first = load("HUBS");
        const bool started = holding(1);
        std::array waiting = {load("SATS"), send("CREATE ROLE LATER"), send("SELECT 1")};
        const Status listed = listMany(50);
        const qint64 statements = m_sandbox->counter("statements");
        m_sandbox->control("reset");
        QVERIFY(started);
        VERIFY_OK(listed);
        QCOMPARE(statements, 1 + 2 + 50);
        VERIFY_OK(first.get());
        for (Sent& statement : waiting) {
            VERIFY_OK(statement.get());
        }
        QCOMPARE(logged("DELETE", "warehouse"), QStringList({"WH_HUBS", "WH_SATS"}));
        QCOMPARE(m_sandbox->counter("logins"), 1);
    }

    void aLoadWaitsForTheDdlInFlight()
    {
        m_connection = test::signIn(*m_sandbox, byPassword);
        holdReplies("^CREATE");
        Sent creating = send("CREATE ROLE EARLIER");
        const bool started = holding(1);
        Sent running = load("HUBS");
        const Status listed = listMany(50);
        const QStringList calls = logged("CALL", "text");
        m_sandbox->control("reset");
        QVERIFY(started && listed);
        QCOMPARE(calls, QStringList());
        VERIFY_OK(creating.get());
        VERIFY_OK(running.get());
    }

    void loadsRunSideBySideEachOnItsOwnSession()
    {
        m_connection = test::signIn(*m_sandbox);
        holdReplies("^CALL");
        const std::array loads = {load("HUBS"), load("SATS")};
        const bool together = holding(2);
        const auto created = test::Writer::write(*m_connection, "CREATE ROLE MEANWHILE");
        m_sandbox->control("reset");
        QVERIFY(together);
        VERIFY_OK(created);
        QStringList sessions = logged("CALL", "session") + logged("CREATE", "session");
        QCOMPARE(sessions.size(), 3);
        QCOMPARE(sessions.removeDuplicates(), 0);
    }

    void aFailedLoadLeavesNoWarehouseBehind()
    {
        m_connection = test::signIn(*m_sandbox, byPassword);
        m_sandbox->control("fail", R"({"match": "^DELETE"})");
        QVERIFY(!load("HUBS").get());
        QCOMPARE(warehouseInUse(), "WH_DEFAULT");
        QCOMPARE(logged("ROLLBACK", "text").size(), 1);
    }

    void aCancelledLoadLeavesNoWarehouseBehind()
    {
        m_connection = test::signIn(*m_sandbox);
        holdReplies("^CALL");
        std::stop_source stop;
        Sent running = load("HUBS", stop.get_token());
        const bool started = holding(1);
        stop.request_stop();
        QVERIFY(started && !running.get());
        QCOMPARE(warehouseInUse(), "WH_DEFAULT");
    }

    void aLoadIsNeverSentTwice()
    {
        m_connection = test::signIn(*m_sandbox);
        m_sandbox->control("expire");
        VERIFY_OK(load("HUBS").get());
        // Snowflake's driver asks again for the lost reply, and is told of the expiry.
        m_sandbox->control("drop", R"({"match": "^CALL", "when": "after"})");
        m_sandbox->control("expire", R"({"match": "^CALL", "nth": 2})");
        QVERIFY(isUnanswered(load("SATS").get().error()));
        m_sandbox->control("reset");
        m_sandbox->control("expire", R"({"match": "^CALL"})");
        QVERIFY(isUnanswered(load("SATS").get().error()));
        QCOMPARE(logged("DELETE", "warehouse"), QStringList({"WH_HUBS", "WH_SATS"}));
    }

    void onlyALoadsLostReplyCostsTheSignIn()
    {
        auto settings = test::fewRetries;
        settings.insert(byPassword);
        m_connection = test::signIn(*m_sandbox, settings);
        m_sandbox->control("drop", R"({"match": "^CALL", "when": "after", "times": -1})");
        QVERIFY(isUnanswered(send("CALL ANALYTICS.OPS.HUBS()").get().error()));
        QCOMPARE(warehouseInUse(), "WH_DEFAULT");
        QVERIFY(isUnanswered(load("HUBS").get().error()));
        VERIFY_FAILS(send("CREATE ROLE AFTERWARDS").get(),
                     "to be sure that the load in it has stopped. Sign in again.");
    }

    void nothingFollowsALoadThatMayStillBeRunning()
    {
        m_connection = test::signIn(*m_sandbox, test::fewRetries);
        m_sandbox->control("drop", R"({"match": "^CALL", "when": "after", "times": -1})");
        QVERIFY(isUnanswered(load("HUBS").get().error()));
        VERIFY_OK(send("CREATE ROLE AFTERWARDS").get());
        QCOMPARE(logged("CALL", "session").size(), 1);
        QVERIFY(logged("CREATE", "session") != logged("CALL", "session"));
    }

    void aDriverThatRefusesAsyncWorksInSequence()
    {
        m_connection = test::signIn(*m_sandbox, {{"authenticator", "snowflake"},
                                                 {"odbc_driver", SNOWDESK_BIN_DIR "/libsnowdesk-odbc.so"},
                                                 {"odbc.async", "off"}});
        VERIFY_OK(listMany(40));
        holdReplies("^CREATE");
        std::stop_source stop;
        Sent first = send("CREATE ROLE FIRST", stop.get_token());
        const bool started = holding(1);
        Sent second = send("CREATE ROLE SECOND", stop.get_token());
        second.wait_for(std::chrono::milliseconds(300)); // time enough to arrive, were it sent
        const QStringList arrived = logged("CREATE", "text");
        stop.request_stop();
        QVERIFY(started);
        QCOMPARE(arrived, QStringList("CREATE ROLE FIRST"));
        QVERIFY(!isCancelledUnsent(first.get().error()));
        QVERIFY(isCancelledUnsent(second.get().error()));
        QCOMPARE(m_sandbox->counter("logins"), 1);
    }
};

SNOWDESK_TEST(OverlapTest);
#include "OverlapTest.moc"
