#include "core/streaming/StatusCodes.h"
#include "tests/core/streaming/Simulation.h"
#include "tests/support/Test.h"

#include <malloc.h>
#include <rapidcheck.h>

#include <random>

using namespace snowdesk;
using namespace snowdesk::streaming;
using test::Simulation;

class VerdictTest : public QObject {
    Q_OBJECT

    using Writer = std::function<double()>; // the seconds until its next commit

    static QList<Writer> healthyWriters(std::mt19937& random)
    {
        const auto between = [&random](double low, double high) {
            return std::uniform_real_distribution(low, high)(random);
        };
        QList<Writer> writers;
        for (const double gap : {1, 7, 60, 900}) {
            writers.append([=] { return gap * between(0.7, 1.3); });
        }
        for (const double mean : {3, 6, 30, 600, 7200}) {
            writers.append([&random, mean] { return std::exponential_distribution(1 / mean)(random); });
        }
        for (const double longestBurst : {20, 120, 550}) {
            writers.append([=, left = 0.0]() mutable {
                if (left-- > 0) {
                    return 1.0;
                }
                left = between(1, longestBurst);
                return between(5, 2400);
            });
        }
        writers.append([&random] { return std::lognormal_distribution(2.0, 1.5)(random); });
        return writers;
    }

private slots:
    void silenceAloneIsQuiet()
    {
        Simulation account;
        QCOMPARE(account.health(), "learning");
        account.run(2 * oneMinute, 2 * oneSecond);
        QCOMPARE(account.health(), "flowing");
        QCOMPARE(account.worst().rowsPerSecond, 5.0);
        account.run(oneHour);
        QCOMPARE(account.health(), "quiet");
        QVERIFY(account.notices.isEmpty());
    }

    void aSteadyRhythmThatStopsIsAStall()
    {
        Simulation account;
        account.run(11 * oneMinute, 4 * oneSecond);
        account.run(oneMinute);
        QCOMPARE(account.health(), "flowing");
        account.poll();
        QCOMPARE(account.health(), "stalled");
        VERIFY_CONTAINS(account.worst().verdict.reason,
                        "No progress for 62 s, after a commit about every 4 s");

        account.fleet.choices[account.pipe.key()].rhythm = mayBeIdle;
        account.poll();
        QCOMPARE(account.health(), "quiet");
    }

    void aChannelKnownToPauseHasMoreToProve()
    {
        Simulation account;
        account.run(oneMinute, 2 * oneSecond);
        for (const auto& [burst, health] :
             {std::pair(oneMinute, "quiet"), {40 * oneMinute, "quiet"}, {70 * oneMinute, "stalled"}}) {
            account.run(5 * oneMinute);
            account.run(burst, 2 * oneSecond);
            account.run(10 * oneMinute);
            QCOMPARE(account.health(), health);
        }
    }

    void failedPollsAreStaleAndNeverAStall()
    {
        Simulation account;
        account.run(11 * oneMinute, 2 * oneSecond);
        account.now += oneHour;
        account.assess();
        QCOMPARE(account.health(), "stale");
        QVERIFY(!account.worst().verdict.unhealthy()); // as after a pause
        account.fleet.addFailure(account.pipe, {"No answer."});
        account.assess();
        QVERIFY(account.worst().verdict.unhealthy());
        QVERIFY(!account.worst().rowsPerSecond);

        account.commit();
        account.poll();
        QCOMPARE(account.health(), "learning"); // it moved, but who knows when
    }

    void onlyNewRejectionsCount()
    {
        Simulation account;
        account.statuses["A"].rowsRejected = 1;
        account.poll();
        QCOMPARE(account.health(), "rejecting");
        account.run(5 * oneMinute, 2 * oneSecond);
        QCOMPARE(account.health(), "flowing");

        account.statuses["A"].rowsRejected.reset();
        account.statuses["A"].lastError = {"Bad row", "700"};
        account.poll();
        QCOMPARE(account.health(), "rejecting");
    }

    void rowsRejectedBetweenRunsAreNotLost()
    {
        Simulation account;
        account.statuses["A"].rowsRejected = 2;
        account.now += oneMinute;
        account.poll();
        QCOMPARE(account.health(), "rejecting");

        account.run(10 * oneSecond);
        account.statuses["A"].rowsRejected = 1202;
        account.statuses["A"].lastError = {"Bad row", "700", account.now + oneMinute};
        account.now += oneHour;
        account.poll();
        QCOMPARE(account.health(), "learning");
        QCOMPARE(account.fleet.find(account.pipe, "A")->events.rbegin()[1].text,
                 "1,200 rows were rejected while nobody watched: Bad row");
    }

    void aPipesDefinitionNamesItsTable()
    {
        Simulation account;
        const auto tableOf = [&](const QString& definition) {
            const ChannelListing listing{
                account.pipe, {{"A", {"DB", "S", "SHOWN"}}}, {}, copyTarget(definition, account.pipe.name)};
            account.fleet.addDiscovery({{listing}}, account.now);
            account.assess();
            return account.worst().table.sql();
        };
        QCOMPARE(tableOf("(copy into other.t (a) FROM x)"), "DB.OTHER.T");
        QCOMPARE(tableOf(R"(COPY INTO A.B."c d" FROM x)"), R"(A.B."c d")");
        QCOMPARE(tableOf("COPY INTO IDENTIFIER('T') FROM x"), "DB.S.SHOWN");
        QCOMPARE(tableOf(""), "DB.S.SHOWN");
    }

    void aFirstReadingGoesByTheErrorsTime()
    {
        const auto healthWithErrorAt = [](std::optional<Time> at) {
            Track track;
            track.add({oneDay, ChannelStatus{"SUCCESS", "9", 9, 3, 0, {"Bad row", "8", at}}});
            return healthName(judge(track, {oneDay}).health);
        };
        QCOMPARE(healthWithErrorAt(oneDay - oneMinute), "rejecting");
        QCOMPARE(healthWithErrorAt(oneDay + oneMinute), "rejecting");
        QCOMPARE(healthWithErrorAt(oneDay - oneHour), "learning");
        QCOMPARE(healthWithErrorAt({}), "learning");
    }

    void countersThatResetGiveNoRate()
    {
        Simulation account;
        account.run(oneMinute, 2 * oneSecond);
        account.statuses["A"].rowsInserted = 0;
        account.poll();
        QVERIFY(!account.worst().rowsPerSecond);
        account.run(20 * oneSecond, 2 * oneSecond);
        QCOMPARE(account.worst().rowsPerSecond, 5.0);
        QVERIFY(account.notices.isEmpty());
    }

    void onlyPlainNumbersCanRewind()
    {
        const auto healthAfter = [](const QStringList& offsets) {
            Simulation account;
            account.statuses["A"].offset = "start";
            account.poll();
            for (const QString& offset : offsets) {
                account.statuses["A"].offset = offset;
                account.poll();
            }
            return account.health();
        };
        QCOMPARE(healthAfter({"99", "100"}), "flowing");
        QCOMPARE(healthAfter({"0099", "100"}), "flowing");
        QCOMPARE(healthAfter({"p:9", "p:1"}), "flowing");
        QCOMPARE(healthAfter({"100000000000000000000001", "100000000000000000000000"}), "rewound");
        QCOMPARE(healthAfter({"100", "40", "60"}), "rewound");
        QCOMPARE(healthAfter({"100", "40", "100"}), "flowing");
        QCOMPARE(healthAfter({"p:9", ""}), "rewound");
        QCOMPARE(healthAfter({"81", "17", "95", "40", "66", "12"}), "flowing");
    }

    void theElasticChannelNeedsNoOffset()
    {
        Track track;
        track.add({oneDay, ChannelStatus{"SUCCESS", {}, 0, 0}});
        QCOMPARE(judge(track, {.now = oneDay, .elastic = true}).health, Health::Learning);
        QCOMPARE(judge(track, {.now = oneDay}).health, Health::NeverCommitted);
    }

    void everyDocumentedCodeHasItsOwnExplanation()
    {
        QSet<QString> meanings;
        const QStringList codes = {"ERR_PIPE_DOES_NOT_EXIST_OR_NOT_AUTHORIZED",
                                   "ERR_TABLE_DOES_NOT_EXIST_NOT_AUTHORIZED",
                                   "ERR_CHANNEL_HAS_INVALID_CLIENT_SEQUENCER",
                                   "ERR_CHANNEL_HAS_INVALID_ROW_SEQUENCER",
                                   "ERR_CHANNEL_MUST_BE_REOPENED",
                                   "ERR_CHANNEL_MUST_BE_REOPENED_DUE_TO_ROW_SEQ_GAP",
                                   "ERR_CHANNEL_SCHEMA_EVOLUTION_FAILED",
                                   "ERR_CHANNEL_DOES_NOT_EXIST_OR_IS_NOT_AUTHORIZED",
                                   "STALE_PIPE_CACHE",
                                   "ERR_CHANNEL_LIMIT_EXCEEDED_FOR_PIPE"};
        for (const QString& code : codes) {
            QVERIFY(!explainCode(code).meaning.contains(code));
            meanings.insert(explainCode(code).meaning);
        }
        QCOMPARE(meanings.size(), codes.size());
        VERIFY_CONTAINS(explainCode("ERR_NEW").meaning, "ERR_NEW");
    }

    void anySamplesGiveAnExplainedVerdictAndNoNegativeRate()
    {
        QVERIFY(rc::check([](const std::vector<std::tuple<int16_t, uint8_t, uint8_t, uint8_t>>& steps) {
            Simulation account;
            for (const auto& [seconds, inserted, rejected, offset] : steps) {
                account.now += seconds * oneSecond;
                account.statuses["A"] = {offset % 9 == 0 ? "ERR" : "SUCCESS",
                                         offset == 0 ? "" : QString::number(offset), inserted,
                                         rejected % 2 == 0 ? Count(rejected) : std::nullopt};
                if (offset % 11 == 1) {
                    account.statuses.clear();
                }
                account.poll();
                const ChannelState& channel = account.worst();
                RC_ASSERT(!channel.verdict.reason.isEmpty() && !channel.verdict.advice.isEmpty());
                RC_ASSERT(channel.rowsPerSecond.value_or(0) >= 0 && channel.silence.value_or(0) >= 0);
            }
        }));
    }

    void aHealthyDayRaisesNoAlertInFlatMemory()
    {
        std::mt19937 random(20270102);
        QList<Writer> writers = healthyWriters(random);
        QStringList names;
        QList<double> nextCommit(writers.size());
        while (names.size() < writers.size()) {
            names.append("WRITER_" + QString::number(names.size()));
        }
        Simulation account(names);
        size_t heapAtNoon = 0;
        for (int seconds = 0; seconds < 86'400; seconds += 2) {
            for (qsizetype index = 0; index < writers.size(); ++index) {
                for (; nextCommit[index] <= seconds; nextCommit[index] += writers[index]()) {
                    account.commit(names[index]);
                }
            }
            account.poll();
            QVERIFY2(account.notices.isEmpty(),
                     qPrintable(account.worst().name + ": " + account.worst().verdict.reason));
            heapAtNoon = seconds == 43'200 ? mallinfo2().uordblks : heapAtNoon;
        }
        // The day's chart is still filling. Keeping each reading would take 500 KB a channel.
        QVERIFY(mallinfo2().uordblks < heapAtNoon + size_t(names.size()) * 8000);
    }
};

SNOWDESK_TEST(VerdictTest);
#include "VerdictTest.moc"
