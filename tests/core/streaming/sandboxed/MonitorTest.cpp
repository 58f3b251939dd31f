#include "core/streaming/Monitor.h"

#include "core/base/Async.h"
#include "core/base/Files.h"
#include "tests/core/streaming/sandboxed/StreamingAccount.h"
#include "tests/support/Folder.h"
#include "tests/support/SignedIn.h"
#include "tests/support/Test.h"

#include <QTcpServer>
#include <QTcpSocket>

using namespace snowdesk;
using namespace snowdesk::streaming;

#define EVENTUALLY(condition) QTRY_VERIFY_WITH_TIMEOUT(condition, 30000)

class MonitorTest : public QObject {
    Q_OBJECT

    test::StreamingAccount m_account;
    std::unique_ptr<Monitor> m_monitor;
    Snapshot m_snapshot;

    void watch(const Profile& profile, const Monitor::Settings& settings = {100, 100})
    {
        m_snapshot = {};
        m_monitor = std::make_unique<Monitor>(Connection::open(profile).value(), settings);
        connect(m_monitor.get(), &Monitor::updated, this,
                [this](const SharedSnapshot& latest) { m_snapshot = *latest; });
        m_monitor->start(profile);
        EVENTUALLY(m_snapshot.readAt > 0 && m_snapshot.discovered);
    }

    QString health(const QString& name) const { return test::healthOf(m_snapshot, name); }
    ChannelState channel(const QString& name) const { return test::channelNamed(m_snapshot, name); }
    QString problem() const { return m_snapshot.problems.value(0).text(); }
    QString refusal() const { return m_snapshot.refusals.value(0).text(); }
    QString token() const { return test::bytesOf(m_account.dir() + "/token"); }

    Profile withPassword() const
    {
        Profile profile = m_account.profile();
        profile.values.remove("private_key_file");
        profile.values.remove("authenticator");
        return profile;
    }

private slots:
    void init()
    {
        m_account.setChannel("ORDER_EVENTS_PIPE", "mixedCase",
                             {{"offset", "p0:0042"},
                              {"rowsInserted", 40},
                              {"rowsRejected", 2},
                              {"errorMessage", "Bad row"},
                              {"errorTime", currentTime()}});
    }

    void cleanup()
    {
        m_monitor.reset();
        m_account.control("reset");
        QVERIFY(jobPool().waitForDone(30000));
        for (const char* suffix : {"", "-wal", "-shm"}) {
            QFile::remove(dataPath("channels.sqlite") + suffix);
        }
        QCOMPARE(m_account.counter("warehouseStatements"), 0);
        QCOMPARE(m_account.counter("channelWrites"), 0);
    }

    void readsEveryReplyVariant_data()
    {
        QTest::addColumn<QString>("variants");
        QTest::addColumn<bool>("counted");
        QTest::addColumn<QString>("expected");
        QTest::newRow("as documented")
            << "hostnameReply=json tokenReply=json errorCountKey=rows_errors healthyCode=ACTIVE "
               "offsetKey=last_commited_offset_token createdOn=absent pipeKind=STAGE "
               "statusWithPlainJwt=refused"
            << true << "rejecting";
        QTest::newRow("as some clients expect")
            << "scopedToken=opaque errorCountKey=row_error_count errorTime=rfc3339 replyKeys=upper "
               "unknownChannel=ERR_CHANNEL_DOES_NOT_EXIST_OR_NOT_AUTHORIZED parentDomain=lower"
            << true << "rejecting";
        QTest::newRow("with least in it")
            << "errorCountKey=absent errorTime=suffixed pipeChannels=inPipeOnly elasticChannel=hidden "
               "unknownChannel=ERR_CHANNEL_DOES_NOT_EXIST_OR_IS_NOT_AUTHORIZED"
            << false << "rejecting";
        QTest::newRow("with no error time") << "errorTime=null" << true << "learning";
    }

    void readsEveryReplyVariant()
    {
        QFETCH(QString, variants);
        QFETCH(bool, counted);
        QFETCH(QString, expected);
        for (const QString& variant : variants.split(' ')) {
            m_account.set("variants", {{variant.section('=', 0, 0).toStdString(), variant.section('=', 1)}});
        }
        watch(m_account.profile());
        EVENTUALLY(channel("mixedCase").sampledAt > 0 && channel("ELASTIC").sampledAt > 0);
        QCOMPARE(problem(), "");
        QCOMPARE(m_snapshot.channels.size(), 70);
        const ChannelStatus status = channel("mixedCase").status;
        QCOMPARE(status.offset, "p0:0042");
        QCOMPARE(status.rowsInserted, 40);
        QCOMPARE(status.rowsRejected, counted ? 2 : Count());
        QCOMPARE(health("mixedCase"), expected);
        QVERIFY(channel("SCANS_EAST").parent.classic && !channel("ELASTIC").parent.classic);
    }

    void noticesNewAndVanishedChannelsAndPipes()
    {
        m_account.set("variants", {{"unknownChannel", "ERR_CHANNEL_DOES_NOT_EXIST_OR_NOT_AUTHORIZED"}});
        watch(m_account.profile());
        const QString pipe = "odd %2F #pipe?";
        m_account.sql("CREATE PIPE INGEST.EVENTS." + sql::quoteName(pipe) +
                      " AS COPY INTO INGEST.EVENTS.CLICKSTREAM FROM TABLE(DATA_SOURCE(TYPE => 'STREAMING'))");
        for (const char* name : {"FIRST", "SECOND"}) {
            m_account.setChannel(pipe, name, {{"rate", 100}, {"commitMs", 50}});
        }
        EVENTUALLY(health("FIRST") == "flowing" && health("SECOND") == "flowing");
        m_account.setChannel(pipe, "FIRST", {{"remove", true}});
        EVENTUALLY(health("FIRST") == "gone");
        QVERIFY(channel("FIRST").status.rowsInserted > 0);
        m_account.sql("DROP PIPE INGEST.EVENTS." + sql::quoteName(pipe));
        EVENTUALLY(health("SECOND") == "gone" && problem().isEmpty());
    }

    void renewsATokenThatIsRefused()
    {
        watch(m_account.profile());
        const qint64 issued = m_account.counter("tokenCalls");
        bool failed = false;
        const QObject whileHere;
        connect(m_monitor.get(), &Monitor::updated, &whileHere,
                [&] { failed = failed || !problem().isEmpty(); });
        m_account.control("tokens");
        const Time ended = currentTime();
        EVENTUALLY(channel("TILLS_0").sampledAt > ended + 200);
        QVERIFY(!failed);
        QCOMPARE(m_account.counter("tokenCalls"), issued + 1);
    }

    void onePipesTroubleHoldsUpNoOther_data()
    {
        QTest::addColumn<QByteArray>("fault");
        QTest::addColumn<QString>("told");
        QTest::newRow("throttled") << toBytes({{"status", 429}, {"retryAfter", 120}}) << "HTTP 429";
        QTest::newRow("down") << toBytes({{"status", 503}}) << "HTTP 503";
        QTest::newRow("a proxy's 404") << toBytes({{"status", 404}}) << "HTTP 404";
    }

    void onePipesTroubleHoldsUpNoOther()
    {
        QFETCH(QByteArray, fault);
        QFETCH(QString, told);
        Json members = parseJson(fault).value();
        members.update({{"match", "CLICKSTREAM"}, {"times", -1}});
        m_account.set("pipe", members);
        watch(m_account.profile());
        EVENTUALLY(problem().contains(told) && health("WEB_CLICKS_0") == "stale");
        const Time failedBy = currentTime();
        EVENTUALLY(channel("TILLS_0").sampledAt > failedBy);
        QCOMPARE(channel("WEB_CLICKS_0").status.rowsInserted, Count());

        m_account.control("reset");
        m_monitor->refresh();
        EVENTUALLY(problem().isEmpty() && health("WEB_CLICKS_13") == "invalid");
    }

    void aRefusedPipeFallsBackToOffsets_data()
    {
        QTest::addColumn<QByteArray>("fault");
        QTest::addColumn<QString>("told");
        QTest::newRow("no token will do") << toBytes({{"status", 401}}) << "HTTP 401";
        QTest::newRow("no privilege") << toBytes({{"status", 403}}) << "role needs INSERT";
        QTest::newRow("malformed") << toBytes({{"body", "{"}}) << "not a list";
        QTest::newRow("huge") << toBytes({{"body", "[1,2,3,4],"}, {"repeat", 3'000'000}})
                              << "larger than 4 MB";
        QTest::newRow("slow") << toBytes({{"delayMs", 20'000}}) << "No answer came within 2 s";
    }

    void aRefusedPipeFallsBackToOffsets()
    {
        QFETCH(QByteArray, fault);
        QFETCH(QString, told);
        Json members = parseJson(fault).value();
        members.update({{"match", "CLICKSTREAM"}, {"times", -1}});
        m_account.set("pipe", members);
        watch(m_account.profile(), {100, 100, 2 * oneSecond});
        EVENTUALLY(refusal().contains(told) && health("WEB_CLICKS_0") == "flowing");
        VERIFY_CONTAINS(refusal(), "Only offsets are read for INGEST.EVENTS.CLICKSTREAM_PIPE, by SQL");
        QCOMPARE(channel("WEB_CLICKS_0").status.rowsInserted, Count());
        QVERIFY(channel("TILLS_0").status.rowsInserted > 0);

        m_account.control("reset");
        m_monitor->refresh();
        EVENTUALLY(refusal().isEmpty() && health("WEB_CLICKS_13") == "invalid");
    }

    void fallingBackNeitherClearsNorRaisesAnAlarm()
    {
        m_account.setChannel("ORDER_EVENTS_PIPE", "mixedCase", {{"errorTime", currentTime() - oneDay}});
        m_account.set("variants", {{"elasticChannel", "hidden"}});
        watch(m_account.profile());
        EVENTUALLY(health("WEB_CLICKS_13") == "invalid" && health("ELASTIC") == "flowing");

        m_account.set("variants", {{"statusRole", "STREAM_WRITER"}});
        EVENTUALLY(refusal().contains("4 pipes") && !channel("WEB_CLICKS_13").status.rowsInserted &&
                   !channel("mixedCase").status.rowsInserted);
        QCOMPARE(health("WEB_CLICKS_13"), "invalid");
        QVERIFY(!channel("ELASTIC").verdict.unhealthy());

        m_account.set("variants", {{"statusRole", "any"}});
        m_monitor->refresh();
        EVENTUALLY(channel("mixedCase").status.rowsRejected == 2);
        QCOMPARE(health("mixedCase"), "learning");
    }

    void readsCountersWithEachCredential_data()
    {
        using Keys = QMap<QString, QString>;
        QTest::addColumn<Keys>("keys");
        const QString tokenFile = m_account.dir() + "/token";
        const auto row = [](const char* name, const QString& authenticator, Keys keys) {
            keys.insert("authenticator", authenticator);
            keys.insert("private_key_file", keys.value("private_key_file"));
            keys.insert("role", keys.value("role", "stream_writer"));
            QTest::newRow(name) << keys;
        };
        row("key pair", "SNOWFLAKE_JWT", {{"private_key_file", m_account.dir() + "/key.p8"}});
        row("PAT", "PROGRAMMATIC_ACCESS_TOKEN", {{"token", token()}});
        row("PAT as a password", "PROGRAMMATIC_ACCESS_TOKEN", {{"password", token()}});
        row("OAuth", "oauth", {{"token_file_path", tokenFile}});
        row("password, and a PAT", "", {{"channels_token", token()}});
        row("password, and OAuth", "",
            {{"channels_authenticator", "OAUTH"}, {"channels_token_file_path", tokenFile}});
        row("password, and a key with its own role", "",
            {{"channels_private_key_file", m_account.dir() + "/key.p8"},
             {"role", "ANALYST"},
             {"channels_role", "STREAM_WRITER"}});
    }

    void readsCountersWithEachCredential()
    {
        using Keys = QMap<QString, QString>;
        QFETCH(Keys, keys);
        m_account.set("variants", {{"statusRole", "STREAM_WRITER"}}); // not the user's default
        watch(test::profileOf(m_account, keys));
        EVENTUALLY(channel("mixedCase").sampledAt > 0);
        QCOMPARE(refusal(), "");
        QCOMPARE(channel("mixedCase").status.rowsInserted, 40);
    }

    void aTokenThatIsMissingOrWrongIsNamed()
    {
        const auto reach = [this](const QMap<QString, QString>& keys) {
            return reachIngestHost(test::profileOf(m_account, keys));
        };
        const qint64 restCalls = m_account.counter("restCalls");
        VERIFY_FAILS(reach({{"channels_authenticator", "oauth"}}),
                     "SNOWFLAKE_CONNECTIONS_SANDBOX_CHANNELS_TOKEN");
        VERIFY_FAILS(reach({{"channels_token", "two\nlines"}}), "not one line");
        VERIFY_FAILS(reach({{"channels_token_file_path", "/no/such/token"}}), "names no file");
        QCOMPARE(m_account.counter("restCalls"), restCalls); // nor was the password sent in its place
        VERIFY_FAILS(reach({{"channels_token", "expired"}}), "may have expired");
    }

    void statusesArePolledWithoutListingAgain()
    {
        m_account.sql("CREATE PIPE INGEST.EVENTS.UNUSED AS COPY INTO INGEST.EVENTS.CLICKSTREAM FROM "
                      "TABLE(DATA_SOURCE(TYPE => 'STREAMING'))");
        const qint64 statements = m_account.counter("statements");
        const qint64 calls = m_account.counter("statusCalls");
        watch(m_account.profile(), {20, oneHour});
        EVENTUALLY(m_account.counter("statusCalls") > calls + 50);
        QCOMPARE(m_account.counter("statements"), statements + 3); // the sign-in's, the pipes, the channels
        QCOMPARE(health("SCANS_EAST"), "learning");
        m_account.sql("DROP PIPE INGEST.EVENTS.UNUSED");
    }

    void waitsAsLongAsItIsAskedTo()
    {
        m_account.set("pipe", {{"match", "CLICKSTREAM"}, {"status", 429}, {"retryAfter", 120}});
        watch(m_account.profile());
        EVENTUALLY(m_monitor->hasPolled(6));
        QCOMPARE(health("WEB_CLICKS_0"), "stale"); // a second call would have been answered
    }

    void withAPasswordItReadsOffsetsAlone()
    {
        const qint64 restCalls = m_account.counter("restCalls");
        watch(withPassword());
        EVENTUALLY(health("WEB_CLICKS_0") == "flowing");
        QVERIFY(!channel("WEB_CLICKS_0").status.rowsInserted && !channel("WEB_CLICKS_0").status.rowsRejected);
        QVERIFY(!channel("WEB_CLICKS_0").rowsPerSecond);
        VERIFY_CONTAINS(m_snapshot.caveats().join(' '), "a token or a key pair");
        QCOMPARE(m_account.counter("restCalls"), restCalls);

        // Signing in again could ring a phone, so that is left to the user.
        const qint64 logins = m_account.counter("logins");
        m_account.control("expire");
        EVENTUALLY(m_snapshot.needsSignIn && health("WEB_CLICKS_0") == "stale");
        QCOMPARE(m_snapshot.problems.size(), 1);
        QCOMPARE(m_account.counter("logins"), logins);
    }

    // A slow machine only sends fewer.
    void sendsFiveStatementsInFourListingIntervals()
    {
        constexpr Time interval = 150;
        for (const Profile& profile : {m_account.profile(), withPassword()}) {
            const qint64 before = m_account.counter("statements");
            const Time began = currentTime();
            watch(profile, {10, interval});
            EVENTUALLY(m_account.counter("statements") - before >= 13);
            const qint64 sent =
                m_account.counter("statements") - before - 3; // less the sign-in and first look
            QVERIFY(sent * 4 * interval <= 5 * (currentTime() - began));
            m_monitor.reset();
        }
        for (const qsizetype statements : {1, 2, 3, 4, 20}) {
            QVERIFY(listingWait(interval, statements) >= statements * interval);
        }
    }

    void takesUpChoicesMadeElsewhere()
    {
        watch(m_account.profile());
        const ChannelState chosen = channel("mixedCase");
        auto store = ChannelStore::open(ChannelStore::accountKey(*m_account.signIn()), currentTime());
        VERIFY_OK(store);
        VERIFY_OK(store->saveChoices({{chosen.key, {.mutedUntil = currentTime() + oneDay}}}));
        m_monitor->choose({chosen.key}, &Choice::rhythm, oneHour);
        QVERIFY(channel("mixedCase").muted);
        QCOMPARE(channel("mixedCase").muteKeys(), QStringList{chosen.key});
        m_monitor->choose({chosen.parent.key()}, &Choice::mutedUntil, currentTime() + oneDay);
        QCOMPARE(channel("mixedCase").muteKeys(), QStringList({chosen.key, chosen.parent.key()}));
    }

    void asksForAFullPipeInBatches()
    {
        const test::StreamingAccount large({"--channels", "500"});
        const Parent pipe{{"INGEST", "EVENTS", "EVENTS_001-STREAMING"}};
        QStringList names;
        for (int index = 1; index <= 1250; ++index) {
            names.prepend(QString::asprintf("CHANNEL_%05d", index));
        }
        const auto statuses = readStatuses(large.profile(), {{pipe.name, names}}).first();
        VERIFY_OK(statuses);
        QCOMPARE(statuses->size(), 500);
        QCOMPARE(large.counter("statusCalls"), 13);
        QCOMPARE(large.counter("tokenCalls"), 1);
    }

    void followsNoRedirect()
    {
        QTcpServer server;
        QVERIFY(server.listen(QHostAddress::LocalHost));
        connect(&server, &QTcpServer::newConnection, this, [&] {
            QTcpSocket* socket = server.nextPendingConnection();
            connect(socket, &QIODevice::readyRead, this, [this, socket] {
                socket->write("HTTP/1.1 307 Moved\r\nContent-Length: 0\r\nLocation: " +
                              m_account.url().toUtf8() + "/v2/streaming/hostname\r\n\r\n");
            });
        });
        Profile profile = m_account.profile();
        profile.values["port"] = QString::number(server.serverPort());
        const qint64 calls = m_account.counter("hostnameCalls");
        VERIFY_FAILS(readStatuses(profile, {{{"A", "B", "C"}, {"D"}}}).value(0),
                     "Redirects are not followed");
        QCOMPARE(m_account.counter("hostnameCalls"), calls);
    }
};

SNOWDESK_TEST(MonitorTest);
#include "MonitorTest.moc"
