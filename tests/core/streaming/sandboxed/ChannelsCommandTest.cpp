#include "core/base/Csv.h"
#include "tests/core/streaming/sandboxed/StreamingAccount.h"
#include "tests/support/Cli.h"
#include "tests/support/Folder.h"
#include "tests/support/Test.h"

#include <QScopeGuard>

using namespace snowdesk;

class ChannelsCommandTest : public QObject {
    Q_OBJECT

    test::StreamingAccount m_account;

    test::CliRun channels(const QStringList& arguments) const
    {
        return test::cli(m_account.project(), QStringList{"channels", "--interval", "0.2"} + arguments);
    }

private slots:
    void failsWhenAnyChannelIsUnhealthy()
    {
        const test::CliRun all = channels({"--json"});
        QCOMPARE(all.exit, 1);
        const Json list = parseJson(all.out).value()["channels"];
        QCOMPARE(list.size(), 69);
        QCOMPARE(textAt(list[0], "pipe"), "INGEST.EVENTS.CLICKSTREAM_PIPE");
        QCOMPARE(textAt(list[0], "name"), "WEB_CLICKS_13");
        QCOMPARE(textAt(list[0], "health"), "invalid");
        QVERIFY(list[0]["rows_inserted"] > 0 && list[0]["rows_rejected"] == 0);
        QVERIFY(list.back()["rows_inserted"].is_null() && list.back()["rows_rejected"].is_null());

        QCOMPARE(channels({"--match", "tills_?"}).exit, 0);
        QCOMPARE(channels({"--match", "TILLS_9", "--expect", "0.1"}).exit, 1);
        VERIFY_CONTAINS(channels({"--match", "typo"}).err, "No channel or pipe matches typo.");
        QCOMPARE(channels({"--readings", "many"}).exit, 2);
    }

    void acknowledgesAndMutes()
    {
        const QStringList broken = {"--match", "WEB_CLICKS_13"};
        QCOMPARE(channels(broken + QStringList{"--new-only"}).exit, 1);
        VERIFY_CONTAINS(channels(broken + QStringList{"--mute", "3600"}).out, "invalid (muted)");
        QCOMPARE(channels(broken + QStringList{"--new-only"}).exit, 0);
        QCOMPARE(channels(broken).exit, 1);
        QCOMPARE(channels(broken + QStringList{"--unmute"}).exit, 0);
        QCOMPARE(channels(broken + QStringList{"--new-only"}).exit, 1);

        VERIFY_CONTAINS(channels(broken + QStringList{"--acknowledge", "--json"}).out,
                        R"("acknowledged":true)");
        QCOMPARE(channels(broken + QStringList{"--new-only"}).exit, 0);
        QCOMPARE(channels({"--new-only"}).exit, 1);
        QCOMPARE(channels({"--mute", "60"}).exit, 2);
        QCOMPARE(channels({"--watch", "--acknowledge"}).exit, 2);
    }

    void exportsNamesAsText()
    {
        m_account.setChannel("ORDER_EVENTS_PIPE", "=1+1", {{"offset", "a,b"}});
        const QString path = m_account.dir() + "/channels.csv";
        QCOMPARE(channels({"--match", "=*", "--csv", path}).exit, 0);
        VERIFY_CONTAINS(test::bytesOf(path), "'=1+1");
        const CsvTable sheet = readCsv(path, {"offset"}).value();
        QCOMPARE(sheet.value(sheet.rows.first(), "offset"), "a,b");
    }

    void aPasswordReadsCountersWithATokenForChannels()
    {
        const auto restore = qScopeGuard([] {
            qunsetenv("SNOWFLAKE_CONNECTIONS_SANDBOX_AUTHENTICATOR");
            qunsetenv("SNOWFLAKE_CONNECTIONS_SANDBOX_CHANNELS_TOKEN");
        });
        const QStringList one = {"--match", "TILLS_0", "--json"};
        qputenv("SNOWFLAKE_CONNECTIONS_SANDBOX_AUTHENTICATOR", "snowflake");
        qputenv("SNOWFLAKE_CONNECTIONS_SANDBOX_CHANNELS_TOKEN", test::bytesOf(m_account.dir() + "/token"));
        const test::CliRun counted = channels(one);
        QCOMPARE(counted.exit, 0);
        QVERIFY(parseJson(counted.out).value()["channels"][0]["rows_inserted"] > 0);

        // A scheduled check must not go on passing once it is blind to rejected rows.
        qputenv("SNOWFLAKE_CONNECTIONS_SANDBOX_CHANNELS_TOKEN", "out-of-date");
        const test::CliRun refused = channels(one);
        QCOMPARE(refused.exit, 1);
        VERIFY_CONTAINS(refused.err, "Only offsets are read for 4 pipes, by SQL");
        QVERIFY(!refused.err.contains("out-of-date"));
        const Json channel = parseJson(refused.out).value()["channels"][0];
        QVERIFY(channel["rows_inserted"].is_null() && channel["offset"].is_string());
    }

    void saysWhyItCannotList()
    {
        m_account.set("fail", {{"match", "SHOW PIPES"}, {"message", "Not today."}});
        const test::CliRun run = channels({});
        QCOMPARE(run.exit, 1);
        VERIFY_CONTAINS(run.err, "Not today.");
    }

    void watchPrintsALineForEachChange()
    {
        QProcess watcher;
        watcher.start(SNOWDESK_BIN_DIR "/snowdesk-cli", {"channels", "--watch", "--json", "--interval", "0.2",
                                                         "--list-interval", "0.2", "--match", "SCANS_EAST"});
        QTRY_VERIFY_WITH_TIMEOUT(watcher.canReadLine(), 30000);
        QCOMPARE(textAt(parseJson(watcher.readLine()).value(), "health"), "learning");
        m_account.setClassicChannel("LOYALTY_SCANS", "SCANS_EAST", {{"offset", "1"}});
        QTRY_VERIFY_WITH_TIMEOUT(watcher.canReadLine(), 30000);
        QCOMPARE(textAt(parseJson(watcher.readLine()).value(), "health"), "rewound");
        watcher.terminate();
        QVERIFY(watcher.waitForFinished());
        QCOMPARE(watcher.exitCode(), 1);
        QCOMPARE(watcher.readAll(), "");
    }
};

SNOWDESK_TEST(ChannelsCommandTest);
#include "ChannelsCommandTest.moc"
