#include "tests/core/streaming/Simulation.h"
#include "tests/support/Test.h"

using namespace snowdesk;
using namespace snowdesk::streaming;
using test::Simulation;

class AlertsTest : public QObject {
    Q_OBJECT

    static void setCode(Simulation& account, const QString& code, const QString& name = "A")
    {
        account.statuses[name].code = code;
        account.poll();
    }

private slots:
    void aFaultThatComesAndGoesIsToldOnce()
    {
        Simulation account;
        for (int round = 0; round < 100; ++round) {
            setCode(account, "ERR_CHANNEL_MUST_BE_REOPENED");
            setCode(account, "SUCCESS");
            account.run(10 * oneSecond, 2 * oneSecond);
            QVERIFY(account.worst().alerting);
        }
        QCOMPARE(account.notices.size(), 1);

        account.run(10 * oneMinute, 2 * oneSecond);
        QVERIFY(!account.worst().alerting);
        setCode(account, "ERR_CHANNEL_MUST_BE_REOPENED");
        QCOMPARE(account.notices.size(), 2);
    }

    void aPipesFaultsAreToldTogether()
    {
        Simulation account({"A", "B", "C", "D", "E"});
        setCode(account, "ERR_X");
        for (const char* name : {"B", "C", "D", "E"}) {
            setCode(account, "ERR_X", name);
        }
        QCOMPARE(account.notices.size(), 1);
        account.run(30 * oneSecond);
        QCOMPARE(account.notices.size(), 2);
        QCOMPARE(account.notices[1].title, "PIPE: 4 channels need attention");
        QCOMPARE(account.notices[1].body, "invalid: B, C, D and 1 more");
    }

    void anOutageOfManyPipesIsOneNotice()
    {
        NoticeQueue queue;
        for (int pipe = 0; pipe < 20; ++pipe) {
            queue.add({{"DB", "S", QString::number(pipe)}}, "A", {Health::Stale, Urgency::Warning});
        }
        const QList<Notice> notices = queue.takeDue(oneDay);
        QCOMPARE(notices.size(), 1);
        QCOMPARE(notices.first().title, "20 pipes need attention");
    }

    void anAcknowledgementLastsUntilThingsGetWorse()
    {
        Simulation account;
        account.statuses["A"].offset = "5";
        account.poll();
        account.fleet.choices[account.worst().key].acknowledgedAt = account.now;
        account.run(oneMinute);
        QVERIFY(account.worst().acknowledged && !account.worst().alerting);
        setCode(account, "ERR_X");
        QVERIFY(account.worst().alerting);
        QCOMPARE(account.notices.size(), 2);
    }

    void anAcknowledgementEndsWithARecovery()
    {
        Simulation account;
        setCode(account, "ERR_X");
        account.fleet.choices[account.worst().key].acknowledgedAt = account.now;
        setCode(account, "SUCCESS");
        account.run(oneMinute);
        setCode(account, "ERR_Y");
        QVERIFY(account.worst().alerting);
    }

    void aChannelThatMovedBetweenTwoChecksIsMissed()
    {
        Simulation account;
        account.interval = oneHour;
        account.commit();
        account.poll();
        account.statuses.remove("A");
        account.poll();
        QCOMPARE(account.health(), "gone");
        QCOMPARE(account.worst().verdict.urgency, Urgency::Warning);
    }

    void aFaultThatOutlastsItsMuteIsToldThen()
    {
        Simulation account;
        account.fleet.choices[account.pipe.key()].mutedUntil = account.now + oneMinute;
        setCode(account, "ERR_X");
        QCOMPARE(account.health(), "invalid");
        QVERIFY(account.notices.isEmpty() && !account.worst().alerting);
        account.run(2 * oneMinute);
        QVERIFY(account.worst().alerting);
        QCOMPARE(account.notices.size(), 1);
    }

    void aVanishedChannelAlertsOnlyIfItWasLive()
    {
        Simulation account({"A", "IDLE"});
        account.run(oneMinute, 2 * oneSecond);
        account.fleet.addDiscovery({}, account.now);
        account.assess();
        QCOMPARE(account.notices.size(), 1);
        QCOMPARE(account.notices.first().title, "PIPE: A is gone");
        QVERIFY(account.fleet.forgetGone(account.now + oneHour).isEmpty());
        QCOMPARE(account.fleet.forgetGone(account.now + 2 * oneDay).size(), 2);
        QVERIFY(account.fleet.records().isEmpty());
    }
};

SNOWDESK_TEST(AlertsTest);
#include "AlertsTest.moc"
