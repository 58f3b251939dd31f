#include "app/sandbox/keys/Keys.h"
#include "core/base/Files.h"
#include "core/base/Json.h"
#include "tests/sandbox/Client.h"

#include <httplib.h>

using namespace snowdesk;
using namespace snowdesk::test;
using namespace std::chrono_literals;

class StreamingTest : public QObject {
    Q_OBJECT

    Sandbox m_sandbox;
    Client m_client{m_sandbox};
    httplib::Client m_http{m_sandbox.url().toStdString()};
    const sandbox::KeyPair m_key = *sandbox::KeyPair::read(*readFile(m_sandbox.dir() + "/key.p8", megabyte));
    const QString m_subject = "NORTHWIND-SANDBOX.DEMO";

    static httplib::Headers bearer(const QString& token)
    {
        return {{"Authorization", "Bearer " + token.toStdString()}};
    }
    httplib::Response hostname(const QString& token)
    {
        return m_http.Get("/v2/streaming/hostname", bearer(token)).value();
    }

    httplib::Response exchange(const std::string& scope)
    {
        const httplib::Params form = {{"grant_type", "urn:ietf:params:oauth:grant-type:jwt-bearer"},
                                      {"scope", scope}};
        return m_http.Post("/oauth/token", bearer(m_key.sign(m_subject, 1min)), form).value();
    }

    httplib::Response ask(const std::string& pipe, const std::string& channel)
    {
        const std::string path =
            "/v2/streaming/databases/ingest/schemas/events/pipes/" + pipe + ":bulk-channel-status";
        return m_http
            .Post(path, bearer(m_token), Json{{"channel_names", {channel}}}.dump(), "application/json")
            .value();
    }

    Json status(const std::string& channel)
    {
        return Json::parse(ask("order_events_pipe", channel).body)["channel_statuses"][channel];
    }
    void setChannel(const QByteArray& members)
    {
        m_sandbox.control("channel", R"({"pipe": "INGEST.EVENTS.ORDER_EVENTS_PIPE", )" + members + '}');
    }

    QString m_token;

private slots:
    void init()
    {
        m_sandbox.control("reset");
        m_token = QString::fromStdString(exchange(hostname(m_key.sign(m_subject, 1min)).body).body);
    }

    void checksEveryToken()
    {
        QCOMPARE(hostname(sandbox::KeyPair::generate().sign(m_subject, 1min)).status, 401);
        QCOMPARE(hostname(m_key.sign("NORTHWIND-SANDBOX.demo", 1min)).status, 401);
        QCOMPARE(hostname(m_key.sign(m_subject, -1min)).status, 401);
        QCOMPARE(hostname("a.b.c").status, 401);
        QCOMPARE(hostname("").status, 401);
        QCOMPARE(exchange("elsewhere").status, 400);
        QCOMPARE(m_http.Post("/sandbox/counters", bearer(m_token), "{}", "application/json")->status, 401);
        QCOMPARE(ask("STOCK_MOVES-STREAMING", "DEPOT_0").status, 200);
        m_sandbox.control("tokens");
        QCOMPARE(ask("STOCK_MOVES-STREAMING", "DEPOT_0").status, 401);
    }

    void wantsAnAcceptHeader()
    {
        httplib::Headers headers = bearer(m_key.sign(m_subject, 1min));
        headers.emplace("Accept", ""); // or the HTTP library would fill it in
        const httplib::Response reply = m_http.Get("/v2/streaming/hostname", headers).value();
        QCOMPARE(reply.status, 400);
        QCOMPARE(textAt(Json::parse(reply.body), "code"), "391902");
    }

    void exchangesEachCredentialInItsOwnWay()
    {
        const QString token = *readFile(m_sandbox.dir() + "/token", megabyte);
        const std::string host = hostname(token).body;
        const auto status = [&](const char* kind, const std::string& grant, const char* subject) {
            httplib::Headers headers = bearer(token);
            headers.emplace("X-Snowflake-Authorization-Token-Type", kind);
            const httplib::Params form = {{"grant_type", "urn:ietf:params:oauth:grant-type:" + grant},
                                          {"subject_token_type", subject},
                                          {"scope", host}};
            return m_http.Post("/oauth/token", headers, form)->status;
        };
        QCOMPARE(status("PROGRAMMATIC_ACCESS_TOKEN", "token-exchange", "programmatic_access_token"), 200);
        QCOMPARE(status("OAUTH", "token-exchange", "urn:ietf:params:oauth:token-type:access_token"), 200);
        QCOMPARE(status("OAUTH", "token-exchange", "programmatic_access_token"), 400);
        QCOMPARE(status("PROGRAMMATIC_ACCESS_TOKEN", "jwt-bearer", "programmatic_access_token"), 400);
        QCOMPARE(status("KEYPAIR_JWT", "token-exchange", "programmatic_access_token"), 401);
    }

    void theScopeNamesTheRole()
    {
        const std::string host = hostname(m_key.sign(m_subject, 1min)).body;
        QCOMPARE(exchange(host + " session:role:stream_writer").status, 400);
        m_sandbox.control("variants", R"({"statusRole": "STREAM_WRITER"})");
        QCOMPARE(ask("ORDER_EVENTS_PIPE", "A").status, 403);
        m_token = QString::fromStdString(exchange(host + " session:role:STREAM_WRITER").body);
        QCOMPARE(ask("ORDER_EVENTS_PIPE", "A").status, 200);
    }

    void channelsMoveUntilStopped()
    {
        setChannel(R"("name": "Mixed", "offset": "lsn:00000000000000000007", "rate": 1000, "commitMs": 1)");
        QTRY_VERIFY(status("Mixed")["rows_inserted"] > 0);
        setChannel(R"("name": "Mixed", "stopped": true)");
        const Json stopped = status("Mixed");
        const QString offset =
            "lsn:" + QString::number(stopped["rows_inserted"].get<int>() + 7).rightJustified(20, '0');
        QCOMPARE(textAt(stopped, "last_committed_offset_token"), offset);
        QVERIFY(m_client.column("SHOW CHANNELS IN PIPE INGEST.EVENTS.ORDER_EVENTS_PIPE", "offset_token")
                    .contains(offset));
        QVERIFY(status("MIXED").is_null());
        setChannel(R"("name": "Mixed", "remove": true)");
        QVERIFY(status("Mixed").is_null());
    }

    void answersInEachVariant()
    {
        setChannel(R"("name": "V", "rowsRejected": 3, "errorTime": 1700000000123)");
        QCOMPARE(status("V")["rows_error_count"].dump(), "3");
        m_sandbox.control(
            "variants",
            R"({"errorCountKey": "rows_errors", "errorTime": "rfc3339", "healthyCode": "ACTIVE"})");
        m_sandbox.control("variants", R"({"hostnameReply": "json", "errorBody": "error_code"})");
        m_sandbox.control("variants",
                          R"({"unknownChannel": "ERR_CHANNEL_DOES_NOT_EXIST_OR_NOT_AUTHORIZED"})");
        Json varied = status("V");
        QCOMPARE(varied["rows_errors"].dump(), "3");
        QVERIFY(!varied.contains("rows_error_count"));
        QCOMPARE(textAt(varied, "last_error_timestamp"), "2023-11-14T22:13:20.123Z");
        QCOMPARE(textAt(varied, "channel_status_code"), "ACTIVE");
        QCOMPARE(textAt(status("GONE"), "channel_status_code"),
                 "ERR_CHANNEL_DOES_NOT_EXIST_OR_NOT_AUTHORIZED");
        QCOMPARE("http://" + textAt(Json::parse(hostname(m_key.sign(m_subject, 1min)).body), "hostname"),
                 m_sandbox.url());
        QCOMPARE(textAt(Json::parse(ask("NOPE", "V").body), "error_code"),
                 "ERR_PIPE_DOES_NOT_EXIST_OR_NOT_AUTHORIZED");
    }

    void disturbsOnePipe()
    {
        m_sandbox.control("pipe", R"({"match": "CLICKSTREAM", "status": 429, "retryAfter": 2})");
        m_sandbox.control("pipe", R"({"match": "CLICKSTREAM", "body": "ab", "repeat": 3})");
        QCOMPARE(ask("ORDER_EVENTS_PIPE", "A").status, 200);
        const httplib::Response throttled = ask("CLICKSTREAM_PIPE", "A");
        QCOMPARE(throttled.status, 429);
        QCOMPARE(throttled.get_header_value("Retry-After"), "2");
        QCOMPARE(ask("CLICKSTREAM_PIPE", "A").body, "ababab");
        QCOMPARE(ask("CLICKSTREAM_PIPE", "A").body, R"({"channel_statuses":{}})");
    }

    void tellsClassicChannelsApart()
    {
        QCOMPARE(m_client.column("SHOW CHANNELS IN TABLE INGEST.LEGACY.LOYALTY_SCANS", "parent_domain"),
                 QStringList({"TABLE", "TABLE"}));
        QCOMPARE(m_client.rows("SHOW CHANNELS IN TABLE INGEST.EVENTS.CLICKSTREAM").size(), 0);
        m_sandbox.control("channel",
                          toBytes({{"pipe", "INGEST.LEGACY.\"LOYALTY_SCANS-STREAMING\""}, {"name", "NEW"}}));
        QCOMPARE(m_client.column("SHOW PIPES IN SCHEMA INGEST.LEGACY", "is_snowflake_managed"),
                 QStringList{"true"});
        m_client.rows("CREATE OR REPLACE TABLE INGEST.LEGACY.LOYALTY_SCANS (A INT)");
        QVERIFY(!m_client.column("SHOW CHANNELS IN ACCOUNT", "table_name").contains("LOYALTY_SCANS"));
    }

    void reportsRejectedRowsThroughAWarehouse()
    {
        const qint64 before = m_sandbox.counter("warehouseStatements");
        QCOMPARE(
            m_client.value("SELECT pipe_name FROM SNOWFLAKE.ACCOUNT_USAGE.SNOWPIPE_STREAMING_CHANNEL_HISTORY "
                           "WHERE channel_name = 'SHOP_ORDERS_7'"),
            "ORDER_EVENTS_PIPE");
        QCOMPARE(m_client
                     .rows("SELECT * FROM ERROR_TABLE(INGEST.EVENTS.ORDER_EVENTS) WHERE "
                           "error_metadata:details:channel_name::STRING = 'SHOP_ORDERS_7' LIMIT 5")
                     .size(),
                 5);
        QCOMPARE(m_sandbox.counter("warehouseStatements"), before + 2);
        QCOMPARE(m_client.code("SELECT * FROM ERROR_TABLE(INGEST.EVENTS.CLICKSTREAM)"), 2003);
    }
};

SNOWDESK_TEST(StreamingTest);
#include "StreamingTest.moc"
