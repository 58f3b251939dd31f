#include "core/streaming/ErrorLogs.h"
#include "core/streaming/Fleet.h"
#include "core/streaming/StatusClient.h"
#include "tests/core/streaming/sandboxed/StreamingAccount.h"
#include "tests/support/Test.h"

using namespace snowdesk;
using namespace snowdesk::streaming;

// Failures that users of Snowflake's streaming clients have reported, played out in the sandbox and read over
// ODBC and REST. Only the clock is made up. docs/channels.md lists the reports.
class IncidentsTest : public QObject {
    Q_OBJECT

    test::StreamingAccount m_account;
    std::shared_ptr<Connection> m_connection = m_account.signIn();
    Fleet m_fleet;
    Snapshot m_snapshot;
    Time m_now = 0;

    void set(const QString& name, const Json& members)
    {
        m_account.setChannel("ORDER_EVENTS_PIPE", name, members);
    }
    QString health(const QString& name) const { return test::healthOf(m_snapshot, name); }
    Verdict verdict(const QString& name) const { return test::channelNamed(m_snapshot, name).verdict; }

    void pollAfter(Time wait)
    {
        m_now += wait;
        const Discovery found = discover(*m_connection).value();
        m_fleet.addDiscovery(found, m_now);
        for (const auto& [parent, channels, error, table] : found.listings) {
            if (parent.classic) {
                m_fleet.addOffsets(parent, channels, m_now);
            } else if (parent.name.name == u"ORDER_EVENTS_PIPE") {
                const QStringList names = m_fleet.namesToAsk(parent);
                m_fleet.addStatuses(parent, names,
                                    readStatuses(m_account.profile(), {{parent.name, names}}).first().value(),
                                    m_now);
            }
        }
        m_snapshot = m_fleet.assess(m_now, oneMinute);
    }

    // An empty name is every channel of the table.
    void commitSteadily(const QString& table, const QString& name, int firstOffset, int commits)
    {
        for (int offset = firstOffset; offset < firstOffset + commits; ++offset) {
            m_account.setClassicChannel(table, name, {{"offset", "lsn-" + QString::number(offset)}});
            pollAfter(20 * oneSecond);
        }
    }

private slots:
    void rejectedRowsOfAnotherPipeAreMarked()
    {
        m_account.setChannel("ORDER_EVENTS-STREAMING", "TWIN",
                             {{"rowsRejected", 1}, {"errorMessage", "Theirs"}});
        m_account.setChannel("ORDER_EVENTS_PIPE", "TWIN", {{"rowsRejected", 1}, {"errorMessage", "Ours"}});
        const auto rows = readRejectedRows(*m_connection, {"INGEST", "EVENTS", "ORDER_EVENTS"},
                                           {"INGEST", "EVENTS", "ORDER_EVENTS_PIPE"}, "TWIN");
        VERIFY_OK(rows);
        QStringList found;
        for (const LoggedError& row : *rows) {
            found.append(row.message + ' ' + row.pipe);
        }
        found.sort();
        QCOMPARE(found, QStringList({"Ours ", "Theirs ORDER_EVENTS-STREAMING"}));
    }

    void init()
    {
        m_fleet = {};
        m_now = currentTime();
    }

    void aSparseTopicFreezesAfterOneRow()
    {
        set("SPARSE", {{"offset", "0"}, {"rowsInserted", 1}});
        pollAfter(0);
        pollAfter(20 * oneMinute);
        QCOMPARE(health("SPARSE"), "quiet");
        m_fleet.choices[test::channelNamed(m_snapshot, "SPARSE").key].rhythm = 10 * oneMinute;
        pollAfter(oneSecond);
        QCOMPARE(health("SPARSE"), "stalled");
    }

    void aRowVanishesThoughItsCommitSucceeded()
    {
        set("NULLS", {{"offset", "7"}, {"rowsInserted", 7}});
        pollAfter(0);
        set("NULLS",
            {{"offset", "8"}, {"rowsRejected", 1}, {"errorOffset", "8"}, {"errorMessage", "NULL in ID"}});
        pollAfter(2 * oneSecond);
        QCOMPARE(health("NULLS"), "rejecting");
        VERIFY_CONTAINS(verdict("NULLS").reason, "NULL in ID");
        QCOMPARE(test::channelNamed(m_snapshot, "NULLS").status.lastError.offset, "8");
    }

    void writersFeedAReplacedTable()
    {
        set("REPLACED", {{"offset", "7"}, {"status", "ERR_CHANNEL_DOES_NOT_EXIST_OR_NOT_AUTHORIZED"}});
        pollAfter(0);
        QCOMPARE(health("REPLACED"), "invalid");
        VERIFY_CONTAINS(verdict("REPLACED").reason, "its table is replaced");
    }

    void oneClassicChannelFreezesWhileItsSiblingMoves()
    {
        commitSteadily("LOYALTY_SCANS", "", 0, 33);
        commitSteadily("LOYALTY_SCANS", "SCANS_WEST", 33, 7);
        QCOMPARE(health("SCANS_EAST"), "stalled");
        QCOMPARE(health("SCANS_WEST"), "flowing");
        VERIFY_CONTAINS(verdict("SCANS_EAST").reason, "1 sibling is moving");
    }

    void allOfATablesChannelsStopTogether()
    {
        commitSteadily("FRIDGE_SENSORS", "", 0, 33);
        pollAfter(3 * oneMinute);
        VERIFY_CONTAINS(verdict("fridges_2").reason, "None of its siblings is moving");
        QCOMPARE(std::ranges::count(m_snapshot.notices, "FRIDGE_SENSORS: 4 channels need attention",
                                    &Notice::title),
                 1);
    }

    void aSourceFailsOverToALowerOffset()
    {
        set("FAILOVER", {{"offset", "13054"}, {"rowsInserted", 13054}});
        pollAfter(0);
        pollAfter(5 * oneMinute);
        QCOMPARE(health("FAILOVER"), "quiet"); // no status holds the source's position
        set("FAILOVER", {{"offset", "466"}});
        pollAfter(2 * oneSecond);
        QCOMPARE(health("FAILOVER"), "rewound");
        VERIFY_CONTAINS(verdict("FAILOVER").reason, "from 13054 and is now 466");
    }

    void nothingIsEverCommitted()
    {
        set("NOTHING", Json::object());
        pollAfter(0);
        QCOMPARE(health("NOTHING"), "never committed");
        QVERIFY(!verdict("NOTHING").unhealthy());
        pollAfter(2 * oneHour);
        QVERIFY(verdict("NOTHING").unhealthy());
    }

    void threadsShareAChannel()
    {
        for (int round = 0; round < 3; ++round) {
            set("SHARED", {{"offset", "1"}, {"status", "SUCCESS"}});
            pollAfter(2 * oneSecond);
            set("SHARED", {{"status", "ERR_CHANNEL_HAS_INVALID_ROW_SEQUENCER"}});
            pollAfter(2 * oneSecond);
        }
        VERIFY_CONTAINS(verdict("SHARED").reason,
                        "several threads share one channel. It has become invalid 3 times.");
    }

    void timeoutsKeepReopeningAChannel()
    {
        for (int opening = 1; opening <= 4; ++opening) {
            set("TIMEOUTS", {{"offset", QString::number(opening * 100)}, {"clientSequencer", opening}});
            pollAfter(15 * oneSecond);
        }
        QCOMPARE(health("TIMEOUTS"), "reopening");
        const Record* record = m_fleet.find(test::channelNamed(m_snapshot, "TIMEOUTS").parent, "TIMEOUTS");
        QCOMPARE(std::ranges::count(record->events, "Reopened once, at offset 300.", &Event::text), 1);
    }

    void aChannelWithoutOffsetsIsUnknownBySql()
    {
        for (int rows = 1; rows <= 33; ++rows) {
            set("NO_OFFSETS", {{"rowsInserted", rows}});
            pollAfter(20 * oneSecond);
        }
        const Parent pipe = test::channelNamed(m_snapshot, "NO_OFFSETS").parent;
        m_now += 5 * oneMinute;
        m_fleet.addOffsets(pipe, listChannels(*m_connection, pipe).value(), m_now);
        m_snapshot = m_fleet.assess(m_now, oneMinute);
        QCOMPARE(health("NO_OFFSETS"), "stale"); // and not stalled
    }

    void anAbandonedChannelNearsItsDeletion()
    {
        set("ABANDONED", {{"offset", "41"}, {"rowsInserted", 41}});
        pollAfter(0);
        pollAfter(22 * oneDay);
        QVERIFY(!verdict("ABANDONED").unhealthy());
        pollAfter(2 * oneDay);
        QCOMPARE(health("ABANDONED"), "quiet");
        QVERIFY(verdict("ABANDONED").unhealthy());
        VERIFY_CONTAINS(verdict("ABANDONED").reason, "at most 6 days from now");
    }
};

SNOWDESK_TEST(IncidentsTest);
#include "IncidentsTest.moc"
