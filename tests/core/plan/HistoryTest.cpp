#include "core/plan/History.h"

#include "core/base/Files.h"
#include "core/plan/PushLock.h"
#include "core/plan/Recovery.h"
#include "core/plan/Undo.h"
#include "tests/support/Folder.h"
#include "tests/support/SignedIn.h"
#include "tests/support/Stores.h"
#include "tests/support/Test.h"

#include <QDir>

using namespace snowdesk;

class HistoryTest : public QObject {
    Q_OBJECT

    test::Folder m_folder;

    History history() const { return History::open(m_folder.path()).value(); }

    void recordPush(const Plan& plan, const QList<Outcome>& outcomes) const
    {
        History opened = history();
        const qint64 id = opened.begin(plan, "sandbox").value();
        for (qsizetype index = 0; index < outcomes.size(); ++index) {
            VERIFY_OK(opened.record(id, {{index, outcomes[index]}}));
        }
        VERIFY_OK(opened.end(id, outcomes));
    }

private slots:
    // It holds a push of one load, a run of that, and a task's move whose resume was refused.
    void theHistoryOfVersion020OpensWhole()
    {
        const test::Sandbox sandbox;
        const auto connection = test::signIn(sandbox);
        VERIFY_OK(
            writeFile(dataPath("history.sqlite"), test::bytesOf(QFINDTESTDATA("history-0.2.0.sqlite"))));
        test::inStore("history.sqlite",
                      "UPDATE pushes SET project = '" + m_folder.path() +
                          "', started_at = " + QString::number(QDateTime::currentMSecsSinceEpoch()));
        const QList<PushSummary> pushes = history().list().value();
        QStringList listed;
        for (const PushSummary& push : pushes) {
            listed.append(push.result + (push.isRun ? ", run" : "") + (push.owes ? ", owes" : ""));
        }
        QCOMPARE(listed.join("; "), "1 done, 2 failed, owes; 1 done, run; 1 done");
        const Step created = history().load(pushes.last()).value().plan.steps.first().withText();
        VERIFY_CONTAINS(created.sql, "CREATE PROCEDURE ANALYTICS.RAW_VAULT.LOAD_H_ORDERS()");

        sandbox.sql(created.sql);
        QCOMPARE(planUndo(m_folder.path(), 0, *connection).value().script().value(),
                 "DROP PROCEDURE ANALYTICS.RAW_VAULT.LOAD_H_ORDERS();\n\n");
        sandbox.sql("ALTER TASK ANALYTICS.OPS.NIGHTLY_START SUSPEND");
        QCOMPARE(recoverPushes(m_folder.path(), *connection).value().value(1).code, cleanedUpCode);
        QVERIFY(!history().list().value().first().owes);
    }

    void textIsCompressedAndKeptOnlyForWhatWasSent()
    {
        const Step step{.object = "P", .sql = QString("SELECT 1; ").repeated(100'000)};
        recordPush({.steps = {step, step, step, step}},
                   {{StepState::Done}, {StepState::Refused}, {StepState::Failed}, {StepState::NotRun}});
        const Plan kept = history().load(history().list().value().first()).value().plan;
        for (const int index : {0, 1, 2, 3}) {
            QCOMPARE(kept.steps[index].object, "P");
            QCOMPARE(kept.steps[index].withText().sql, index % 2 == 0 ? step.sql : QString());
        }
        QVERIFY(QFileInfo(dataPath("history.sqlite")).size() < 200'000);
    }

    void aPushThatOwesNothingIsNotRead()
    {
        const test::Sandbox sandbox;
        const auto connection = test::signIn(sandbox);
        recordPush({.steps = {Step{.sql = "SELECT 1"}}, .madeFor = connection->identity()},
                   {{StepState::Refused}});
        test::inStore("history.sqlite", "UPDATE steps SET step = 'unreadable'");
        QCOMPARE(unfinishedPushes(m_folder.path(), *connection).value().size(), 0);
        QCOMPARE(history().list().value().size(), 1);

        // One that has to be read, and cannot be, holds nothing up.
        test::inStore("history.sqlite", "UPDATE pushes SET result = NULL");
        QCOMPARE(unfinishedPushes(m_folder.path(), *connection).value().size(), 0);
        QCOMPARE(history().list().value().size(), 0);
    }

    void largePushesGoSoonerUnlessTheyOwe()
    {
        const Step change{.sql = "SELECT 1"};
        const Step cleanUp{.sql = "SELECT 2", .cleansUpAfter = 0};
        recordPush({.steps = {change, cleanUp}}, {{StepState::Done}, {StepState::Failed}});
        for (int push = 0; push < 15; ++push) {
            recordPush({.steps = {change}}, {{StepState::Done}});
        }
        QCOMPARE(history().list().value().size(), 16);
        QVERIFY(test::inStore("history.sqlite", "SELECT min(bytes) FROM pushes").toInt() > 0);
        test::inStore("history.sqlite", "UPDATE pushes SET bytes = " + QString::number(History::bytesKept));
        recordPush({.steps = {change}}, {{StepState::Done}});
        QCOMPARE(history().list().value().size(), History::pushesAlwaysKept + 1);
        QVERIFY(history().list().value().last().owes);
        QCOMPARE(test::inStore("history.sqlite", "SELECT count(*) FROM texts"),
                 History::pushesAlwaysKept + 2);
    }

    void thePushLockFollowsARename()
    {
        m_folder.write("old/snowdesk.json", "");
        if (!QFileInfo(m_folder.path("old")).birthTime().isValid()) {
            QSKIP("This file system does not tell when a folder was made.");
        }
        const auto lock = lockPushes(m_folder.path("old"));
        VERIFY_OK(lock);
        QVERIFY(QDir().rename(m_folder.path("old"), m_folder.path("new")));
        VERIFY_FAILS(lockPushes(m_folder.path("new")), "Another push");
    }
};

SNOWDESK_TEST(HistoryTest);
#include "HistoryTest.moc"
