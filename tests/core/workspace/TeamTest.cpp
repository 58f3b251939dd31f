#include "tests/core/workspace/Team.h"

#include "core/checkout/Checkout.h"
#include "core/workspace/Planning.h"
#include "tests/support/SignedIn.h"

#include <QDir>

using namespace snowdesk;
using test::Team;

class TeamTest : public QObject {
    Q_OBJECT

    static void addObjects()
    {
        QTest::addColumn<QString>("object");
        QTest::newRow("a load") << "H_ORDERS";
        QTest::newRow("a task") << Team::task;
    }

    static void pushFromARepository(const Team& team, const QString& object)
    {
        team.assign("first", object, "WH_SATS");
        team.startRepository();
        team.push("first");
        team.clone("second");
    }

    static void removeLoad(const Team& team, const QString& checkout, const QString& table)
    {
        team.succeed(checkout, {"load", "remove", table});
    }

private slots:
    void anOlderCheckoutDoesNotRevert_data() { addObjects(); }
    void anOlderCheckoutDoesNotRevert()
    {
        QFETCH(QString, object);
        const Team team;
        pushFromARepository(team, object);
        team.assign("first", object, "WH_HEAVY");
        team.push("first");

        team.assign("second", "S_STORES", "WH_LINKS");
        const QString drift = team.drift("second");
        QCOMPARE(drift.count('\n'), 0);
        VERIFY_CONTAINS(drift, QRegularExpression(R"(: \w+ pushed this .*\d{4}, \d\d:\d\d.*Pull)"));
        QCOMPARE(team.cli("second", {"push", "--yes"}).exit, 1);
        QCOMPARE(team.liveWarehouse(object), "WH_HEAVY");
        QCOMPARE(team.liveWarehouse("S_STORES"), "WH_LINKS");

        team.succeed("second", {"push", "--yes", "--overwrite-drift"});
        QCOMPARE(team.liveWarehouse(object), "WH_SATS");
    }

    void goingBackToAnOldValueIsANewChange_data() { addObjects(); }
    void goingBackToAnOldValueIsANewChange()
    {
        QFETCH(QString, object);
        const Team team;
        pushFromARepository(team, object);
        team.assign("second", object, "WH_HEAVY");
        team.push("second");
        team.share("second");
        team.share("first");
        team.assign("first", object, "WH_SATS");
        team.push("first");
        VERIFY_CONTAINS(team.drift("second"), "has not held");
    }

    void whatWasPulledIsNoDrift_data()
    {
        QTest::addColumn<QString>("how");
        for (const char* how : {"uncommitted", "rebased", "squashed"}) {
            QTest::newRow(how) << how;
        }
    }
    void whatWasPulledIsNoDrift()
    {
        QFETCH(QString, how);
        const Team team;
        pushFromARepository(team, Team::task);
        team.assign("second", "S_STORES", "WH_LINKS");
        team.share("second");

        team.assign("first", "H_ORDERS", "WH_HEAVY");
        team.assign("first", Team::task, "WH_HEAVY");
        if (how != u"uncommitted") {
            team.commit("first");
        }
        team.push("first");
        team.assign("first", "L_INVENTORY", "WH_SATS"); // so the version that was pushed may be in no commit
        if (how == u"squashed") {
            team.git("first", "reset --soft origin/main");
        }
        team.share("first", how == u"uncommitted" ? "--no-rebase" : "--rebase");

        team.share("second");
        team.assign("second", "H_ORDERS", "WH_LINKS");
        team.assign("second", Team::task, "WH_LINKS");
        QCOMPARE(team.drift("second"), "");
        team.share("second");
        team.git({}, "clone --config core.autocrlf=true remote fresh");
        team.push("fresh");
        QCOMPARE(team.liveWarehouse("H_ORDERS") + ' ' + team.liveWarehouse(Team::task), "WH_LINKS WH_LINKS");
    }

    void aNewCloneAtAnOldPathHasHeldNothing()
    {
        const Team team;
        pushFromARepository(team, "H_ORDERS");
        team.assign("second", "H_ORDERS", "WH_HEAVY");
        team.push("second");
        QVERIFY(QDir(team.path("second")).removeRecursively());
        team.clone("second");
        VERIFY_CONTAINS(team.drift("second"), "has not held");
    }

    void lookingAtABranchDoesNotMakeItsWorkOurs_data() { addObjects(); }
    void lookingAtABranchDoesNotMakeItsWorkOurs()
    {
        QFETCH(QString, object);
        const Team team;
        pushFromARepository(team, object);
        team.assign("first", object, "WH_HEAVY");
        team.share("first");
        team.push("first");
        team.git("second", "pull");
        const auto connection = test::signIn(team.sandbox);
        AccountSnapshot kept; // as by an open window
        const auto drifted = [&] {
            return readAndPlan(Project::open(team.path("second")).value(), *connection, kept)->countDrifted();
        };
        QCOMPARE(drifted(), 0);
        team.git("second", "checkout HEAD~1");
        QCOMPARE(drifted(), 1);
        VERIFY_CONTAINS(team.drift("second"), "has not held");
    }

    void aDatabaseMappedToItselfIsStillProductions()
    {
        const Team team;
        team.succeed("first", {"environment", "define", "prod", "live", "--production"});
        team.cli("first",
                 {"environment", "define", "dev", "sandbox", "--databases", "ANALYTICS = ANALYTICS"});
        const test::CliRun run = team.cli("first", {"push", "--yes"});
        QCOMPARE(run.exit, 1);
        VERIFY_CONTAINS(run.err, "maps-to-production");
    }

    void aShallowCloneSaysWhatWouldLetItSee()
    {
        const Team team;
        pushFromARepository(team, "H_ORDERS");
        team.assign("second", "H_ORDERS", "WH_HEAVY");
        team.share("second");
        team.git({}, "clone --depth 1 file://" + team.path("remote") + " one");
        VERIFY_CONTAINS(team.drift("one"), "shallow");
        team.git("one", "fetch --deepen 1");
        QCOMPARE(team.drift("one"), "");
    }

    void copiesWithoutGitKnowWhatTheyHaveHeld_data() { addObjects(); }
    void copiesWithoutGitKnowWhatTheyHaveHeld()
    {
        QFETCH(QString, object);
        const Team team;
        team.assign("first", object, "WH_SATS");
        team.push("first");
        team.assign("first", "S_STORES", "WH_LINKS");
        team.push("first");
        team.copy("first", "second");
        team.assign("second", object, "WH_HEAVY");
        team.push("second");
        VERIFY_CONTAINS(team.drift("first"), "Get their files");

        team.copy("second", "first");
        for (const char* warehouse : {"WH_LINKS", "WH_HUBS"}) {
            team.assign("first", object, warehouse);
            team.push("first");
        }
        team.succeed("first", {"undo", "--yes"});
        QVERIFY(QDir().rename(team.path("first"), team.path("renamed")));
        VERIFY_OK(Checkout::open(team.path("first"))); // as a window that is still open would
        team.push("renamed");
        QCOMPARE(team.liveWarehouse(object), "WH_HUBS");
    }

    void aMoveByHandIsDrift_data()
    {
        QTest::addColumn<QString>("assigned");
        QTest::newRow("after a push") << "WH_HEAVY";
        QTest::newRow("of a task that was in place") << QString();
    }
    void aMoveByHandIsDrift()
    {
        QFETCH(QString, assigned);
        const Team team;
        const QString original = team.liveWarehouse(Team::task);
        team.assign("first", Team::task, original);
        team.startRepository();
        team.assign("first", Team::task, assigned.isEmpty() ? original : assigned);
        team.push("first");
        const QString byHand = assigned.isEmpty() ? "WH_LINKS" : original;
        team.alterTaskByHand("WAREHOUSE = " + byHand);

        VERIFY_CONTAINS(team.drift("first"), "Someone moved it from");
        const test::CliRun refused = team.cli("first", {"push", "--yes"});
        QCOMPARE(refused.exit, 1);
        QVERIFY2(!refused.out.contains("done"), refused.out);
        QCOMPARE(team.liveWarehouse(Team::task), byHand);

        team.succeed("first", {"push", "--yes", "--overwrite-drift"});
        team.succeed("first", {"undo", "--yes"});
        VERIFY_CONTAINS(team.drift("first"), "Someone moved it from");

        team.assign("first", Team::task, byHand);
        team.push("first");
        team.assign("first", Team::task, "WH_SATS");
        team.push("first");
    }

    void aMoveKeepsTheUsersCommentAndAnUndoRestoresIt()
    {
        const Team team;
        team.alterTaskByHand(R"(COMMENT = 'It''s ours [really]\n100%1 $$')");
        const QString comment = textAt(team.shownTask(), "comment");
        for (const char* warehouse : {"WH_HEAVY", "WH_SATS"}) {
            team.assign("first", Team::task, warehouse);
            team.push("first");
            QVERIFY(textAt(team.shownTask(), "comment").startsWith(comment + " [snowdesk "));
            QCOMPARE(textAt(team.shownTask(), "comment").count("[snowdesk"), 1);
        }
        team.succeed("first", {"undo", "--yes"});
        team.succeed("first", {"undo", "--yes"});
        QCOMPARE(textAt(team.shownTask(), "comment"), comment);
        QCOMPARE(team.drift("first"), "");
    }

    void orphansBelongToAProject()
    {
        const Team team;
        pushFromARepository(team, "H_ORDERS");
        QVERIFY(QDir().mkpath(team.path("other")));
        QFile other(team.path("other/snowdesk.json"));
        QVERIFY(other.open(QIODevice::WriteOnly) &&
                other.write(R"({"format": 1, "databases": ["ANALYTICS"]})"));
        other.close();
        const test::CliRun run = team.cli("other", {"push", "--yes", "--drop-orphans", "--overwrite-drift"});
        VERIFY_CONTAINS(run.err, "Left alone: 40 generated procedures");
        QCOMPARE(team.liveWarehouse("H_ORDERS"), "WH_SATS");

        removeLoad(team, "second", "H_ORDERS");
        team.share("second");
        team.clone("fresh");
        team.succeed("fresh", {"push", "--yes", "--drop-orphans"});
        VERIFY_CONTAINS(team.cli("first", {"plan"}).out, QRegularExpression("create .*LOAD_H_ORDERS"));
    }

    void whatVersion020PushedIsNoDriftAndKeepsItsProject()
    {
        const Team team;
        team.succeed("first", {"regenerate"}); // these files hold what it pushed
        for (const char* table : {"H_ORDERS", "H_STORES"}) {
            team.sandbox.sql(
                test::bytesOf(team.path("first/generated/ANALYTICS/RAW_VAULT/LOAD_") + table + ".sql"));
        }
        team.startRepository();
        team.assign("first", "H_ORDERS", "WH_HEAVY");
        removeLoad(team, "first", "H_STORES");
        team.share("first");
        team.clone("fresh");
        team.copy("first", "stranger");
        for (int round = 0; round < 2; ++round) { // the second is answered from memory
            QCOMPARE(team.drift("fresh") + team.drift("stranger"), "");
            QCOMPARE(team.plan("fresh")["orphans"].size(), 1);
            QCOMPARE(team.plan("stranger")["orphans"].size(), 0);
        }
    }

    void aReasonSaysWhatChanges()
    {
        const Team team;
        team.assign("first", "H_STORES", "WH_HUBS");
        team.push("first");
        const auto reason = [&] { return textAt(team.plan("first")["steps"][0], "reason"); };
        team.assign("first", "H_STORES", "WH_HEAVY");
        VERIFY_CONTAINS(reason(), "WH_HUBS to WH_HEAVY. ");
        team.succeed("first", {"load", "define", "H_STORES", "--template", "append"});
        VERIFY_CONTAINS(reason(), "WH_HUBS to WH_HEAVY, and its SQL changes.");
        team.assign("first", "H_STORES", "WH_HUBS");
        VERIFY_CONTAINS(reason(), "Its SQL changes. It stays on WH_HUBS.");
    }
};

SNOWDESK_TEST(TeamTest);
#include "TeamTest.moc"
