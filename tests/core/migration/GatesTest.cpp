#include "core/migration/Gates.h"

#include "core/migration/Pipes.h"
#include "core/migration/Report.h"
#include "core/migration/Starters.h"
#include "core/migration/Watching.h"
#include "tests/support/Folder.h"
#include "tests/support/Test.h"

#include <rapidcheck.h>

using namespace snowdesk;
using namespace snowdesk::migration;

class GatesTest : public QObject {
    Q_OBJECT

    static QDateTime second(qint64 count) { return QDateTime::fromSecsSinceEpoch(count).toUTC(); }

    static void read(Evidence& evidence, qint64 at, const QList<ClassicChannel>& channels)
    {
        evidence.askedAt = second(at);
        evidence.classic = followed(channels, evidence.classic, second(at));
    }

    // Its one channel was handed over at offset 100, when the new one had rejected 5 rows in a trial.
    static TableProgress resuming(Evidence& evidence)
    {
        TableProgress table{.table = {"DB", "S", "T"},
                            .phase = Phase::Stop,
                            .clientOffsets = {{"A", "100"}},
                            .scan = {"/src", 1, 0}};
        read(evidence, 0, {{"A", "100"}});
        read(evidence, 60, {{"A", "100"}});
        evidence.newChannels["A"] = {{}, 5};
        while (table.phase < Phase::Resume && passGate(table, evidence, 60, {})) {
        }
        return table;
    }

private slots:
    void stopOpensOnlyAfterTheSettlingTime()
    {
        QVERIFY(rc::check([](const std::vector<bool>& moves) {
            const TableProgress table{.phase = Phase::Stop};
            Evidence evidence;
            qint64 lastMove = 0;
            for (qint64 now = 0; now < qint64(moves.size()); ++now) {
                lastMove = moves[size_t(now)] ? now : lastMove;
                read(evidence, now, {{"QUIET", "1"}, {"BUSY", QString::number(lastMove)}});
                RC_ASSERT(gateOf(table, evidence, 2).open == (now - lastMove >= 2));
            }
        }));
    }

    void aWriterWithoutOffsetsIsSeenToMove()
    {
        Evidence evidence;
        read(evidence, 0, {{"A", {}, "1"}, {"B", "7", "1"}});
        read(evidence, 99, {{"A", {}, "2"}, {"B", "7", "1"}});
        QCOMPARE(gateOf({.phase = Phase::Stop}, evidence, 60).summary, "Moving: A. Still for 0 of 60 s.");
    }

    void assessHoldsTheChannelLimit()
    {
        QVERIFY(gateOf({}, {.channelCount = 2000, .askedAt = second(0)}, 1).open);
        QVERIFY(!gateOf({}, {.channelCount = 2001, .askedAt = second(0)}, 1).open);
        QVERIFY(!gateOf({}, {}, 1).open);
    }

    void aTableWithTheLongestNameCanMove()
    {
        using enum PipeChoice::Kind;
        const sql::ObjectName table{"DB", "S", QString(255, 'T')};
        VERIFY_FAILS(resolvePipe({Default}, table, {}), "too long to name a pipe after it");
        VERIFY_FAILS(resolvePipe({ByName}, table, {}), "too long to name a pipe after it");
        QCOMPARE(resolvePipe({ByName, "short"}, table, {})->name, "SHORT");
        VERIFY_OK(resolvePipe({Default}, {"DB", "S", QString(245, 'T')}, {}));

        const test::Folder folder(test::FileContents{});
        const sql::ObjectName twin{"DB", "S", QString(254, 'T') + 'U'};
        QCOMPARE(writeStarters({{table}, {twin}}, folder.path()).value_or(QStringList()).size(), 4);
    }

    void schemaEvolutionIsAHazard()
    {
        QCOMPARE(hazardsOf({.evolves = true}).value(0).code, "schema-evolution");
    }

    void resumeNeedsProof()
    {
        Evidence evidence;
        const TableProgress table = resuming(evidence);
        QCOMPARE(table.phase, Phase::Resume);
        const QList<std::pair<NewChannel, ResumeState>> cases = {
            {{"101", 5}, ResumeState::Beyond},        {{"100", 5}, ResumeState::Waiting},
            {{{}, 5}, ResumeState::Waiting},          {{"99", 5}, ResumeState::Below},
            {{"101", 6}, ResumeState::Rejecting},     {{"101", 2}, ResumeState::Rejecting},
            {{"101"}, ResumeState::Unchecked},        {{"x1", 5}, ResumeState::Unordered},
            {{"101", 5, "ERR"}, ResumeState::Invalid}};
        for (const auto& [channel, state] : cases) {
            evidence.newChannels["A"] = channel;
            QCOMPARE(resumptionsOf(table, evidence).first().state, state);
            QCOMPARE(gateOf(table, evidence, 60).open, state == ResumeState::Beyond);
        }
    }

    void aTrialsOffsetClosesTheFirstConfirmation()
    {
        const TableProgress table{
            .phase = Phase::Confirm, .channels = {{"A", "A", "100"}}, .clientOffsets = {{"A", "100"}}};
        for (const QString offset : {"", "100", "99", "1000"}) {
            const Evidence evidence{.askedAt = second(0), .newChannels = {{"A", {offset}}}};
            QCOMPARE(gateOf(table, evidence, 1).open, offset.isEmpty() || offset == u"100");
        }
    }

    void aRehearsalElsewhereCountsForNothing()
    {
        Evidence evidence{.account = "DEV"};
        TableProgress table = resuming(evidence);
        reopen(table, Phase::Assess, second(70));
        evidence.account = "PROD";
        evidence.newChannels["A"] = {"999"};
        VERIFY_OK(passGate(table, evidence, 60, {}));
        QVERIFY(table.channels.isEmpty() && table.clientOffsets.isEmpty() && table.scan.folder.isEmpty());
        VERIFY_OK(passGate(table, evidence, 60, "No pipe"));
        VERIFY_OK(passGate(table, evidence, 60, {}));
        table.clientOffsets = {{"A", "100"}};
        VERIFY_FAILS(passGate(table, evidence, 60, {}), "already has another offset");
    }

    void aChannelThatGoesIsStillHandedOver()
    {
        TableProgress table{.phase = Phase::Stop};
        Evidence evidence;
        read(evidence, 0, {{"A", "7"}, {"B", "8"}});
        read(evidence, 60, {{"B", "8"}});
        QVERIFY(!gateOf(table, evidence, 60).open);
        read(evidence, 120, {{"B", "8"}});
        VERIFY_CONTAINS(gateOf(table, evidence, 60).summary, "last seen: A.");
        VERIFY_OK(passGate(table, evidence, 60, {}));
        QCOMPARE(table.channels.first().offset, "7");
    }

    void anAlarmOutlastsItsCause()
    {
        Evidence evidence;
        TableProgress table = resuming(evidence);
        evidence.newChannels["A"] = {"3", 5};
        table.log += newAlarms(table, evidence);
        QVERIFY(newAlarms(table, evidence).isEmpty());
        evidence.newChannels["A"] = {"200", 5};
        VERIFY_FAILS(passGate(table, evidence, 60, " "), "1 alarm raised");
        VERIFY_OK(passGate(table, evidence, 60, "Removed | the *repeats*"));
        VERIFY_CONTAINS(report({table}), "committed 3, below its hand-over 100");
        VERIFY_CONTAINS(report({table}), R"(| Removed \| the \*repeats\* |)");
    }

    void recordingAgainAnswersAMovedChannel()
    {
        Evidence evidence;
        TableProgress table = resuming(evidence);
        read(evidence, 70, {{"A", "150"}, {"LATE", "1"}});
        table.log += newAlarms(table, evidence);
        QCOMPARE(table.alarms().size(), 2);
        reopen(table, Phase::Stop, second(80));
        VERIFY_FAILS(passGate(table, evidence, 60, {}), "Moving: A, LATE.");
        read(evidence, 130, {{"A", "150"}, {"LATE", "1"}});
        VERIFY_OK(passGate(table, evidence, 60, {}));
        QCOMPARE(gateOf(table, evidence, 60).summary, "Ahead: A. Missing record: LATE.");
        VERIFY_CONTAINS(report({table}), "moved again, from 100 to 150");
    }
};

SNOWDESK_TEST(GatesTest);
#include "GatesTest.moc"
