#include "tests/core/warehouse/EmptyProject.h"

using namespace snowdesk;

// Objects whose names, or whose procedures' names, are alike.
class NamesakesTest : public QObject, test::EmptyProject {
    Q_OBJECT

    QString assigned(const QString& glob, const QString& warehouse = "WH_HEAVY") const
    {
        return column(cli({"assign", glob, warehouse})["objects"], "name").remove("ANALYTICS.OPS.");
    }

private slots:
    void init() { start(); }
    void cleanup() { m_sandbox.reset(); }

    void aTableAndATaskHaveSettingsOfTheirOwn()
    {
        inAccount({"CREATE TABLE ANALYTICS.OPS.FACT (STEP TEXT)",
                   "CREATE TASK ANALYTICS.OPS.FACT WAREHOUSE = WH_HUBS AS SELECT 1"});
        QCOMPARE(assigned("fact"), "FACT");
        QCOMPARE(planned(), "");
        cli({"load", "define", "fact", "--source", "RUN_LOG"});
        QCOMPARE(planned(), "create");
        QCOMPARE(assigned("fact [task]", "WH_SATS"), "FACT [task]");
        push();
        QCOMPARE(shown("SHOW TASKS LIKE 'FACT' IN SCHEMA ANALYTICS.OPS", "warehouse"), "WH_SATS");
        QCOMPARE(ran("FACT"), "confirmed WH_HEAVY");

        cli({"export", m_project->path("all.csv")});
        QCOMPARE(cli({"assign", "--import", m_project->path("all.csv")})["objects"].size(), 0U);
        cli({"load", "remove", "fact"});
        assigned("fact", "");
        inAccount({"DROP TABLE ANALYTICS.OPS.FACT", "ALTER TASK ANALYTICS.OPS.FACT SET WAREHOUSE = WH_HUBS"});
        VERIFY_CONTAINS(column(cli({"plan"})["steps"], "sql"), "OPS.FACT SET WAREHOUSE = WH_SATS");
    }

    void quotesKeepTheirCase()
    {
        inAccount(
            {"CREATE TABLE ANALYTICS.OPS.\"items\" (A INT)", "CREATE TABLE ANALYTICS.OPS.\"Items\" (A INT)"});
        QCOMPARE(assigned("\"items\""), "\"items\"");
        QCOMPARE(assigned("analytics.ops.\"Items\"", "WH_HUBS"), "\"Items\"");
        QCOMPARE(assigned("ops.\"it*\"", "WH_SATS"), "\"items\"");
        VERIFY_CONTAINS(column(cli({"assign", "items", "WH_HUBS"}, 1)["diagnostics"], "message"),
                        "ambiguous");
        inAccount({"CREATE TABLE ANALYTICS.OPS.ITEMS (A INT)"});
        cli({"refresh"});
        QCOMPARE(assigned("items"), "ITEMS");
        QCOMPARE(assigned("item*", "WH_LINKS"), "\"Items\" \"items\" ITEMS");
    }

    void aLoadAndAWrapperNeverShareAName()
    {
        inAccount({"CREATE TABLE ANALYTICS.OPS.X_ROUTED (STEP TEXT)",
                   "CREATE PROCEDURE ANALYTICS.OPS.LOAD_X() RETURNS INT AS 'BEGIN DELETE FROM "
                   "ANALYTICS.OPS.RUN_LOG; RETURN 1; END'"});
        const auto objects = [&] { return column(cli({"plan"})["steps"], "object"); };
        cli({"load", "define", "X_ROUTED", "--source", "RUN_LOG"});
        QCOMPARE(objects(), "ANALYTICS.OPS.LOAD_X_ROUTED()");
        assigned("LOAD_X");
        const QStringList both = objects().split(' ');
        QCOMPARE(both.size(), 2);
        QVERIFY(both[0] != both[1] && !both.contains("ANALYTICS.OPS.LOAD_X_ROUTED()"));
        push();
        QCOMPARE(planned(), "");
        QCOMPARE(ran("LOAD_X"), "confirmed WH_HEAVY");
        QCOMPARE(ran("X_ROUTED"), "confirmed WH_DEFAULT");
        cli({"load", "remove", "X_ROUTED"});
        QCOMPARE(objects(), "ANALYTICS.OPS.LOAD_X_ROUTED()");
    }
};

SNOWDESK_TEST(NamesakesTest);
#include "NamesakesTest.moc"
