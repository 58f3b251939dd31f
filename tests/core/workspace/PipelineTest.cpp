#include "core/base/Files.h"
#include "tests/core/workspace/Team.h"

#include <QDir>

using namespace snowdesk;
using test::Team;

class PipelineTest : public QObject {
    Q_OBJECT

    std::unique_ptr<Team> m_team;

    QString planPath() const { return m_team->path("plan.json"); }
    Json saved() const { return parseJson(test::bytesOf(planPath())).value(); }
    void save(const QStringList& options = {}) const
    {
        m_team->succeed("first", QStringList{"plan", "--out", planPath()} + options);
    }
    test::CliRun pushSaved(const QString& checkout = "first") const
    {
        return m_team->cli(checkout, {"push", "--plan", planPath(), "--yes"});
    }
    void expectRefusal(const QString& cause) const
    {
        const QString before = m_team->liveWarehouse("H_ORDERS");
        const test::CliRun run = pushSaved();
        QCOMPARE(run.exit, 1);
        VERIFY_CONTAINS(run.err, cause);
        VERIFY_CONTAINS(run.err, "plan.json");
        QCOMPARE(m_team->liveWarehouse("H_ORDERS"), before);
    }

private slots:
    void init()
    {
        m_team = std::make_unique<Team>();
        m_team->startRepository();
        m_team->push("first");
        m_team->assign("first", "H_ORDERS", "WH_LINKS");
        m_team->assign("first", Team::task, "WH_LINKS");
    }
    void cleanup() { m_team.reset(); }

    void anotherCloneSendsExactlyWhatWasSaved()
    {
        m_team->share("first");
        QCOMPARE(m_team->cli("first", {"plan", "--check"}).exit, 1);
        save();
        m_team->clone("runner");
        const test::CliRun run = m_team->cli("runner", {"push", "--plan", planPath(), "--yes", "--json"});
        QVERIFY2(run.exit == 0, qPrintable(run.err));
        const Json sent = parseJson(run.out).value()["steps"];
        QCOMPARE(sent.size(), 4);
        for (size_t index = 0; index < sent.size(); ++index) {
            QCOMPARE(textAt(sent[index], "sql"), textAt(saved()["steps"][index], "sql"));
        }
        m_team->succeed("runner", {"plan", "--check"});
        expectRefusal("no longer in the plan");
    }

    void aConnectorsPlanTravelsToAnotherFolder()
    {
        const QString demo = m_team->sandbox.project();
        const QString setup = demo + "/app/setup.sql";
        VERIFY_OK(writeFile(setup, test::bytesOf(setup) + "\nSELECT 1;\n"));
        const test::Folder copy(test::contentsOf(demo));
        for (const QString& jar : QDir(copy.path("sf_build")).entryList({"*.jar"})) {
            copy.write("sf_build/" + jar, copy.read("sf_build/" + jar)); // built after the checkout
        }
        QCOMPARE(test::cli(demo, {"plan", "--out", planPath()}).exit, 0);
        QVERIFY(!test::bytesOf(planPath()).contains(m_team->sandbox.dir().toUtf8()));

        const QByteArray reviewed = copy.read("app/setup.sql");
        copy.write("app/setup.sql", reviewed + "SELECT 2;\n");
        VERIFY_CONTAINS(test::cli(copy.path(), {"push", "--plan", planPath(), "--yes"}).err,
                        "would now differ");
        copy.write("app/setup.sql", reviewed);
        const test::CliRun run = test::cli(copy.path(), {"push", "--plan", planPath(), "--yes"});
        QVERIFY2(run.exit == 0, qPrintable(run.out + run.err));
    }

    void aPartOfThePlanCanBeSaved()
    {
        save({"--only", "LOAD_H_ORDERS"});
        QCOMPARE(pushSaved().exit, 0);
        QCOMPARE(m_team->liveWarehouse("H_ORDERS"), "WH_LINKS");
        QVERIFY(m_team->liveWarehouse(Team::task) != "WH_LINKS");
    }

    void itIsRefusedOnceTheProjectOrTheAccountHasChanged()
    {
        save();
        m_team->assign("first", "S_STORES", "WH_LINKS");
        expectRefusal("another version");
        save();
        m_team->sandbox.sql("DROP PROCEDURE ANALYTICS.RAW_VAULT.LOAD_H_STORES()");
        expectRefusal("not reviewed");
        save();
        m_team->clone("second");
        m_team->assign("second", "H_ORDERS", "WH_SATS");
        m_team->push("second");
        QCOMPARE(pushSaved().exit, 1);
        QCOMPARE(m_team->liveWarehouse("H_ORDERS"), "WH_SATS");
    }

    void savedDriftStillNeedsTheChoiceToOverwrite()
    {
        m_team->clone("second");
        m_team->assign("second", "H_ORDERS", "WH_SATS");
        m_team->push("second");
        save();
        VERIFY_CONTAINS(pushSaved().err, "--overwrite-drift");
        QCOMPARE(m_team->liveWarehouse("H_ORDERS"), "WH_SATS");
    }

    void nothingInTheFileIsTrusted()
    {
        save();
        const Json good = saved();
        const auto with = [&](const char* pointer, const Json& value) {
            Json changed = good;
            changed[Json::json_pointer(pointer)] = value;
            return toBytes(changed);
        };
        const QList<std::pair<QByteArray, QString>> cases = {
            {with("/steps/0/sql", "DROP DATABASE ANALYTICS"), "would now differ"},
            {with("/steps/0/risk", "safe"), "would now differ"},
            {with("/steps/0", 7), "no longer in the plan"},
            {with("/steps/-", good["steps"][0]), "no longer in the plan"},
            {with("/destination/account", "OTHER"), "account OTHER"},
            {with("/destination", Json::array()), "made for the"},
            {with("/plan", 2), "newer Snowdesk"},
            {with("/origin", "'; DROP"), "not a saved plan"},
            {"[]", "not a saved plan"},
            {QByteArray(100000, '[') + QByteArray(100000, ']'), "not a saved plan"},
            {"{\n\"plan\": ", "plan.json:2"}};
        for (const auto& [bytes, cause] : cases) {
            VERIFY_OK(writeFile(planPath(), bytes));
            expectRefusal(cause);
        }
        VERIFY_OK(writeFile(planPath(), "\xEF\xBB\xBF" + toBytes(good, 4).replace('\n', "\r\n")));
        QCOMPARE(pushSaved().exit, 0);
    }

    void aDiffShowsBothSides()
    {
        const QString shown = m_team->cli("first", {"plan", "--diff"}).out;
        VERIFY_CONTAINS(shown,
                        QRegularExpression(R"(\n-    USE WAREHOUSE WH_\w+;\n\+    USE WAREHOUSE WH_LINKS;)"));
        VERIFY_CONTAINS(shown, "+warehouse: WH_LINKS");
    }

    void onlyDoesNotHideTheProjectsError()
    {
        VERIFY_OK(writeFile(m_team->path("first/snowdesk.json"), R"({"format": 1, "rulez": []})"));
        const test::CliRun run = m_team->cli("first", {"plan", "--only", "LOAD_H_ORDERS"});
        QCOMPARE(run.exit, 1);
        VERIFY_CONTAINS(run.err, "rulez");
    }
};

SNOWDESK_TEST(PipelineTest);
#include "PipelineTest.moc"
