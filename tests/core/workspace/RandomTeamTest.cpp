#include "tests/core/workspace/Team.h"

#include <QDir>
#include <QRandomGenerator>

using namespace snowdesk;
using test::Team;

namespace {

// Each edit names a warehouse of its own, so a live warehouse tells which edit it came from.
class RandomTeam {
public:
    explicit RandomTeam(quint32 seed) : m_random(seed)
    {
        m_team.sandbox.sql("CREATE WAREHOUSE W0X");
        for (const QString& object : m_objects) {
            m_team.assign("first", object, "W0X");
        }
        m_team.startRepository();
        m_team.push("first");
        m_team.clone("second");
        m_team.clone("third");
    }

    void act()
    {
        const QString who = pick(m_checkouts);
        const QString what = pick({"edit", "edit", "edit", "commit", "share", "push", "push", "push", "kill",
                                   "overwrite", "clone"});
        m_log += who + ' ' + what + '\n';
        if (what == u"edit" || what == u"kill") {
            const QString warehouse = QString("W%1X").arg(++m_edits);
            m_team.sandbox.sql("CREATE WAREHOUSE " + warehouse);
            m_team.assign(who, pick(m_objects), warehouse);
            m_written[who] += warehouse;
        }
        if (what == u"commit") {
            m_team.commit(who);
        } else if (what == u"share") {
            m_team.share(who, pick({"--rebase", "--no-rebase"}));
        } else if (what == u"clone") {
            cloneAgain(who);
        } else if (what == u"overwrite") {
            m_team.cli(who, {"push", "--yes", "--overwrite-drift"});
        } else if (what != u"edit") {
            pushRevertingNothing(who, what == u"kill");
        }
        m_written[who] += test::bytesOf(m_team.path(who + "/snowdesk.json"));
    }

    // Once everyone has shared, only an edit that never reached git can be drift.
    void settle()
    {
        for (const QString& who : m_checkouts + m_checkouts) {
            m_team.share(who);
        }
        for (const QString& who : m_checkouts) {
            const QString drift = m_team.drift(who);
            for (const QString& object : m_objects) {
                QVERIFY2(!drift.contains(object) || !history(who).contains(m_team.liveWarehouse(object)),
                         qPrintable(m_log + drift));
            }
        }
    }

    int heldBack = 0;
    int replaced = 0;

private:
    QString pick(const QStringList& choices) { return choices[m_random.bounded(choices.size())]; }
    QString history(const QString& who) const { return m_team.git(who, "log --patch -m"); }

    void cloneAgain(const QString& who)
    {
        const QByteArray last = test::bytesOf(m_team.path(who + "/snowdesk.json"));
        QDir(m_team.path(who)).removeRecursively();
        m_team.clone(who);
        if (test::bytesOf(m_team.path(who + "/snowdesk.json")) != last) {
            m_written.remove(who);
        }
    }

    void pushAndKill(const QString& who)
    {
        const qint64 until = m_team.sandbox.counter("statements") + m_random.bounded(8, 20);
        m_team.sandbox.control("latency", R"({"ms": 5})");
        QProcess process;
        process.start(SNOWDESK_BIN_DIR "/snowdesk-cli", {"push", "--yes", "-p", m_team.path(who)});
        while (!process.waitForFinished(1) && m_team.sandbox.counter("statements") < until) {
        }
        process.kill();
        process.waitForFinished();
        m_team.sandbox.control("latency", R"({"ms": 0})");
        QTest::qSleep(50); // for the statements that were on their way
    }

    void pushRevertingNothing(const QString& who, bool killed)
    {
        QStringList before;
        for (const QString& object : m_objects) {
            before.append(m_team.liveWarehouse(object));
        }
        if (killed) {
            pushAndKill(who);
        } else {
            heldBack += m_team.cli(who, {"push", "--yes"}).out.contains("has not held") ? 1 : 0;
        }
        const QString held = m_written[who] + history(who);
        for (qsizetype index = 0; index < m_objects.size(); ++index) {
            if (m_team.liveWarehouse(m_objects[index]) != before[index]) {
                ++replaced;
                QVERIFY2(held.contains(before[index]), qPrintable(m_log + "reverted " + m_objects[index]));
            }
        }
    }

    const QStringList m_checkouts = {"first", "second", "third"};
    const QStringList m_objects = {"H_ORDERS", "L_INVENTORY", "S_STORES", Team::task};
    Team m_team;
    QRandomGenerator m_random;
    QHash<QString, QString> m_written; // all that each checkout's file has held
    QString m_log;
    int m_edits = 0;
};

} // namespace

class RandomTeamTest : public QObject {
    Q_OBJECT

private slots:
    void noPushIsRevertedUnlessSomeoneChoseTo()
    {
        int heldBack = 0;
        int replaced = 0;
        const int seeds = std::max(qEnvironmentVariableIntValue("SNOWDESK_TEAM_SEEDS"), 3);
        for (int seed = 1; seed <= seeds && !QTest::currentTestFailed(); ++seed) {
            RandomTeam team(seed);
            for (int step = 0; step < 40; ++step) {
                team.act();
            }
            team.settle();
            heldBack += team.heldBack;
            replaced += team.replaced;
        }
        QVERIFY(heldBack > 0 && replaced > 0);
    }
};

SNOWDESK_TEST(RandomTeamTest);
#include "RandomTeamTest.moc"
