#include "core/streaming/Replies.h"

#include "core/streaming/KeyPair.h"
#include "core/streaming/Schedule.h"
#include "tests/support/Test.h"

#include <rapidcheck.h>

using namespace snowdesk;
using namespace snowdesk::streaming;

class RepliesTest : public QObject {
    Q_OBJECT

    // JSON with ' for ".
    static QByteArray json(QByteArray text) { return text.replace('\'', '"'); }

    static ChannelStatus statusWith(const QByteArray& members)
    {
        const QByteArray body =
            "{'channel_statuses': {'A': {'channel_status_code': 'SUCCESS', " + members + "}}}";
        return readStatusReply(json(body), {"A"}).value()["A"];
    }

private slots:
    void theTokenTravelsEncryptedUnlessItStaysOnThisMachine()
    {
        const auto address = [](const QByteArray& body, const char* account) {
            return readIngestHost(body, QUrl(account)).value_or(QUrl()).toString();
        };
        QCOMPARE(address("my_acct.ingest.example\n", "https://a.example"), "https://my-acct.ingest.example");
        QCOMPARE(address(json("{'hostname': 'in.example'}"), "https://a.example"), "https://in.example");
        QCOMPARE(address("in.example", "http://127.0.0.1:9"), "https://in.example");
        QCOMPARE(address("127.0.0.1.example", "http://127.0.0.1:9"), "https://127.0.0.1.example");
        QCOMPARE(address("127.0.0.1:8", "https://a.example"), "https://127.0.0.1:8");
        QCOMPARE(address("127.0.0.1:8", "http://127.0.0.1:9"), "http://127.0.0.1:8");
        for (const char* body :
             {"", "<html>", "http://in.example", "user@in.example", "in.example/path", "a:99999"}) {
            QCOMPARE(address(body, "https://a.example"), "");
        }
    }

    void aTokenIsRenewedBeforeItEnds()
    {
        const auto renewal = [](const QByteArray& claims) {
            return readScopedToken("a." + json(claims).toBase64(QByteArray::Base64UrlEncoding) + ".c",
                                   1000 * oneSecond)
                ->renewAt;
        };
        QCOMPARE(renewal("{'exp': 1600}"), 1540 * oneSecond);
        QCOMPARE(renewal("{'exp': 1010}"), 1005 * oneSecond);
        QCOMPARE(renewal("{'exp': 9223372036854775807}"), 4540 * oneSecond);
        QCOMPARE(renewal("opaque"), 1540 * oneSecond);
        VERIFY_FAILS(readScopedToken("two\r\nlines", 0), "no token");
    }

    void theSubjectHasNoRegion()
    {
        QCOMPARE(jwtSubject({.values = {{"account", "xy12345.us-east-1"}, {"user", "ann"}}}), "XY12345.ANN");
        QCOMPARE(jwtSubject({.values = {{"account", "org-acct"}, {"user", "a.b"}}}), "ORG-ACCT.A.B");
        VERIFY_FAILS(signJwt({"work", {{"private_key_raw", "not a key"}}}), "connection work cannot be read");
    }

    void numbersKeepEveryDigitAndNonsenseIsUnknown()
    {
        QCOMPARE(statusWith("'rows_inserted': 9007199254740993").rowsInserted, 9007199254740993);
        QCOMPARE(statusWith("'rows_inserted': '12'").rowsInserted, 12);
        QCOMPARE(statusWith("'snowflake_avg_processing_latency_ms': 812.4").latencyMs, 812);
        for (const char* value : {"null", "-1", "'many'", "[1]", "1.5e300", "18446744073709551615"}) {
            QVERIFY2(!statusWith(QByteArray("'rows_inserted': ") + value).rowsInserted, value);
        }
        QCOMPARE(statusWith("'last_committed_offset_token': '007'").offset, "007");
    }

    void timesAreReadInEachForm()
    {
        for (const char* text :
             {"2027-01-02T03:04:05.006Z", "2027-01-02 03:04:05.006", "2027-01-02T03:04:05.006000000Z",
              "2027-01-01 19:04:05.006 -0800", "2027-01-02T04:04:05.006+01:00"}) {
            QVERIFY2(parseTime(text) == 1798859045006, text);
        }
        QVERIFY(!parseTime("yesterday"));
    }

    void namesMatchExactlyBeforeTheyMatchIgnoringCase()
    {
        const QByteArray body = json("{'channel_statuses': {'A': {'channel_status_code': 'SUCCESS'},"
                                     "'B': {'channel_status_code': 'SUCCESS'}}}");
        QStringList found = readStatusReply(body, {"a", "A", "b"})->keys();
        found.sort();
        QCOMPARE(found, QStringList({"A", "b"}));
    }

    void aBrokenReplyIsAnErrorAndNeverAnEmptyList()
    {
        const QByteArray deep = QByteArray(200'000, '[') + QByteArray(200'000, ']');
        for (const QByteArray& body :
             QByteArrayList{"", "{}", "[]", deep, "{'channel_statuses': []}",
                            "{'channel_statuses': {'A': 1}}", "{'channel_statuses': {'A': {}}}"}) {
            VERIFY_FAILS(readStatusReply(json(body), {"A"}), "not a list of channel statuses");
        }
        const QByteArray whole =
            json("{'channel_statuses': {'A': {'channel_status_code': 'SUCCESS', 'rows_inserted': 5}}}");
        QVERIFY(rc::check([&](char byte) {
            const auto at = *rc::gen::inRange<qsizetype>(0, whole.size());
            RC_ASSERT(!readStatusReply(whole.left(at), {"A"}));
            RC_ASSERT(readStatusReply(QByteArray(whole).replace(at, 1, &byte, 1), {"A"})
                          .value_or(Statuses())
                          .size() <= 1);
        }));
    }

    void aRefusalNamesItsCode()
    {
        VERIFY_CONTAINS(
            readRefusal(429, json("{'code': '429', 'error_code': 'SLOW', 'message': 'Wait.'}")).text(),
            "HTTP 429 (SLOW): Wait.");
        VERIFY_CONTAINS(readRefusal(400, json("{'code': 390400}")).text(), "HTTP 400 (390400).");
        VERIFY_CONTAINS(readRefusal(500, json("{'result_handler': 'X'}")).text(), "HTTP 500 (X).");
        VERIFY_CONTAINS(readRefusal(503, json("'Busy'")).text(), "HTTP 503: Busy");
        VERIFY_CONTAINS(readRefusal(403, "<html>").text(), "HTTP 403. The role needs");
    }

    void failuresSpaceCallsOut()
    {
        Schedule schedule;
        for (const Time seconds : {4, 8, 16, 32, 60, 60}) {
            schedule.start(oneDay);
            QVERIFY(!schedule.due(2 * oneDay, 2 * oneSecond));
            schedule.fail(oneDay, 2 * oneSecond);
            QVERIFY(!schedule.due(oneDay + seconds * 749, 2 * oneSecond));
            QVERIFY(schedule.due(oneDay + seconds * oneSecond, 2 * oneSecond));
        }
        schedule.fail(oneDay, 2 * oneSecond, 2 * oneMinute);
        QCOMPARE(schedule.retryAt(), oneDay + 2 * oneMinute);
        schedule.succeed();
        QVERIFY(schedule.due(oneDay + 2 * oneSecond, 2 * oneSecond));
    }
};

SNOWDESK_TEST(RepliesTest);
#include "RepliesTest.moc"
