#include "core/plan/Push.h"
#include "core/workspace/Planning.h"
#include "tests/core/workspace/RandomEdits.h"
#include "tests/support/Cli.h"
#include "tests/support/Folder.h"
#include "tests/support/SignedIn.h"
#include "tests/support/Test.h"

#include <QDir>

using namespace snowdesk;

namespace {

// All that a user can see of a plan.
std::string shown(const Plan& plan)
{
    QStringList lines = plan.unchanged;
    for (const PlannedStep& planned : plan.steps + plan.orphans) {
        const Step step = planned.withText();
        lines += {step.object,
                  actionName(step.action),
                  riskName(step.risk),
                  step.reason,
                  step.drift,
                  step.sql,
                  step.undoSql,
                  step.before.value_or("none"),
                  step.after.value_or("none")};
    }
    for (const Diagnostic& finding : plan.diagnostics) {
        lines.append(finding.error().text());
    }
    return lines.join('\n').toStdString();
}

// An open project with all that the window keeps between edits.
struct OpenProject {
    OpenProject(const QString& root, std::shared_ptr<Connection> signedIn)
        : connection(std::move(signedIn)), project(Project::open(root).value())
    {
        snapshot.warehouses.catalog = refreshCatalog(project, *connection).value();
        snapshot.readAhead(project, *connection);
    }

    Plan plan() { return readAndPlan(project, *connection, snapshot).value(); }

    std::shared_ptr<const WantedProcedures> wanted() const
    {
        return project.wantedProcedures(*snapshot.warehouses.catalog, environmentOf(project, "sandbox"));
    }

    QSet<QString> outOfDate()
    {
        files = compareGeneratedFiles(wanted(), project.root + "/generated", files, {}).value();
        return files.outOfDate;
    }

    FileEdits change(const std::function<void(ProjectFile&)>& edit)
    {
        const auto change = [&](ProjectFile& settings) {
            edit(settings);
            return Status();
        };
        return save(changeSettings(project, change, {}).value());
    }

    FileEdits appendToSetup(const QByteArray& text)
    {
        const QString path = project.root + "/app/setup.sql";
        const QByteArray before = readFile(path, megabyte).value();
        return save({{path, before, QByteArray(before + text)}});
    }

    FileEdits save(const FileEdits& edits)
    {
        project = project.applied(edits).value();
        return edits;
    }

    std::shared_ptr<Connection> connection;
    Project project;
    AccountSnapshot snapshot;
    FileComparison files;
};

} // namespace

class ReplanTest : public QObject {
    Q_OBJECT

    std::unique_ptr<test::Sandbox> m_demo;

    OpenProject open() const { return {m_demo->project(), test::signIn(*m_demo)}; }

    // How many procedures were generated for this edit.
    static qsizetype generatedBy(OpenProject& open, const std::function<void(ProjectFile&)>& edit)
    {
        const auto before = open.wanted();
        const ProcedureSummaries known = before->summaries().value();
        open.change(edit);
        return std::ranges::count_if(
            open.wanted()->summaries().value(),
            [&](const ProcedureSummary* summary) { return summary && !known.contains(summary); });
    }

private slots:
    void init()
    {
        m_demo = std::make_unique<test::Sandbox>();
        QCOMPARE(test::cli(m_demo->project(), {"push", "--yes"}).exit, 0);
        QCOMPARE(test::cli(m_demo->project(), {"regenerate"}).exit, 0);
    }

    void cleanup() { m_demo.reset(); }

    void marksFollowTheFolderOfTheEnvironment()
    {
        OpenProject edited = open();
        QVERIFY(edited.outOfDate().isEmpty());
        const QString other = m_demo->project() + "/generated/prod";
        QVERIFY(QDir().mkpath(other));
        const auto compared = compareGeneratedFiles(edited.wanted(), other, edited.files, {});
        QVERIFY(compared->outOfDate.contains("ANALYTICS.RAW_VAULT.H_ORDERS"));
    }

    void anySeriesOfEditsGivesTheFreshPlanWithNoRoundTrip()
    {
        OpenProject edited = open();
        const std::string original = shown(edited.plan());
        const QByteArray untouched = test::bytesOf(edited.project.settingsPath());
        QList<FileEdits> history;
        const auto undo = [&] { edited.save(reversed(history.takeLast())); };
        QVERIFY(rc::check([&] {
            while (history.size() > 12) { // mostly builds on the case before
                while (!history.isEmpty()) {
                    undo();
                }
                RC_ASSERT(shown(edited.plan()) == original);
            }
            const qint64 statements = m_demo->counter("statements");
            for (int edits = *rc::gen::resize(100, rc::gen::inRange(1, 4)); edits > 0; --edits) {
                const QString kind =
                    test::oneOf({"settings", "settings", "settings", "settings", "app", "undo"});
                if (kind == u"undo" && !history.isEmpty()) {
                    undo();
                } else if (kind == u"app") {
                    history.append(edited.appendToSetup("\nSELECT 1;"));
                } else {
                    history.append(edited.change([](ProjectFile& settings) {
                        RC_LOG() << qPrintable(test::changeSomething(settings)) << '\n';
                    }));
                }
                if (*rc::gen::arbitrary<bool>()) { // a quick user's next edit comes first
                    edited.plan();
                }
            }
            const std::string plan = shown(edited.plan());
            RC_ASSERT(m_demo->counter("statements") == statements);

            OpenProject fresh(m_demo->project(), edited.connection);
            RC_ASSERT(bool(edited.project.settings == fresh.project.settings));
            const QByteArray saved = test::bytesOf(fresh.project.settingsPath());
            RC_ASSERT(bool(saved == untouched || saved == fresh.project.settings.serialize()));
            RC_ASSERT(plan == shown(fresh.plan()));
            RC_ASSERT(bool(edited.outOfDate() == fresh.outOfDate()));
        }));
    }

    void anEditGeneratesOnlyWhatItChanged()
    {
        OpenProject demo = open();
        const QString hub = "ANALYTICS.RAW_VAULT.H_STORES";
        QCOMPARE(
            generatedBy(demo,
                        [&](ProjectFile& file) { file.objects[hub].properties["warehouse"] = "WH_HEAVY"; }),
            1);
        QCOMPARE(demo.outOfDate(), QSet<QString>{hub});
        QCOMPARE(
            generatedBy(demo, [](ProjectFile& file) { file.rules[0].properties["warehouse"] = "WH_HEAVY"; }),
            11);
        QCOMPARE(generatedBy(demo, [](ProjectFile& file) { file.parameters["unused"] = "1"; }), 0);
        // Links include the hub's template.
        QCOMPARE(
            generatedBy(demo, [](ProjectFile& file) { file.templates["hub"] = "DELETE FROM {{target}};"; }),
            22);
        demo.snapshot.warehouses.catalog = refreshCatalog(demo.project, *demo.connection).value();
        QCOMPARE(generatedBy(demo, [](ProjectFile&) {}), 0);
    }

    void whatOnlyTheAccountKnowsIsFollowedAfterARefresh()
    {
        OpenProject demo = open();
        demo.change([](ProjectFile& file) {
            file.objects["ANALYTICS.OPS.LOG_STEP(VARCHAR)"].properties["warehouse"] = "WH_HUBS";
        });
        const Plan pushed = demo.plan();
        QCOMPARE(summarize(push(demo.project.root, pushed, *demo.connection, {}).value()), "1 done");
        m_demo->sql("CREATE OR REPLACE PROCEDURE ANALYTICS.OPS.LOG_STEP(RENAMED VARCHAR) RETURNS INT AS "
                    "'BEGIN RETURN 1; END'");
        demo.snapshot = {};
        VERIFY_CONTAINS(demo.plan().script().value(), ":RENAMED");
    }

    void aHandWrittenNamesakeOfANewLoadIsSeen()
    {
        m_demo->sql("CREATE PROCEDURE ANALYTICS.OPS.LOAD_RUN_LOG() RETURNS INT AS 'BEGIN RETURN 1; END'");
        OpenProject demo = open();
        QCOMPARE(demo.plan().steps.size(), 0);
        demo.change([](ProjectFile& file) {
            file.objects["ANALYTICS.OPS.RUN_LOG"].load = {"append", "ANALYTICS.STAGE.STG_ORDERS", {}, {"A"}};
        });
        VERIFY_CONTAINS(demo.plan().steps.value(0).drift, "did not make");
    }

    void aFileChangedSinceItWasCheckedIsNotPlanned()
    {
        OpenProject demo = open();
        QVERIFY(!demo.project.app->filesChanged());
        VERIFY_OK(writeFile(m_demo->project() + "/app/setup.sql", "USE ROLE unchecked;"));
        QVERIFY(demo.project.app->filesChanged());
        VERIFY_FAILS(requireNoErrors(demo.plan().diagnostics), "changed after it was checked");
    }

    void anOldSnapshotDoesNotUpgradeToATeammatesFiles()
    {
        OpenProject mine = open();
        QCOMPARE(mine.plan().steps.size(), 0);
        const QString manifest = m_demo->project() + "/app/manifest.yml";
        const QByteArray before = readFile(manifest, megabyte).value();
        VERIFY_OK(writeFile(manifest, before + "\n# theirs\n"));
        QCOMPARE(test::cli(m_demo->project(), {"push", "--yes"}).exit, 0);
        VERIFY_OK(writeFile(manifest, before));

        mine.appendToSetup("\nSELECT 'mine';");
        const Plan plan = mine.plan();
        const QList<Outcome> outcomes = push(mine.project.root, plan, *mine.connection, {}).value();
        const auto upgrade = std::ranges::find(plan.steps, Action::Upgrade, &PlannedStep::action);
        QVERIFY(upgrade != plan.steps.end());
        QCOMPARE(outcomes[upgrade - plan.steps.begin()].state, StepState::NotRun);
        VERIFY_CONTAINS(summarize(outcomes), "1 refused");
    }
};

SNOWDESK_TEST(ReplanTest);
#include "ReplanTest.moc"
