#include "core/base/Files.h"
#include "core/base/Lock.h"
#include "core/workspace/Objects.h"
#include "tests/support/Cli.h"
#include "tests/support/Folder.h"
#include "tests/support/Sandbox.h"
#include "tests/ui/support/TestWindow.h"
#include "ui/document/Drafts.h"

#include <QDir>

using namespace snowdesk;

// Finding steps on the Changes page, and what the window must not lose.
class ReviewTest : public QObject {
    Q_OBJECT

    test::Sandbox m_sandbox;
    std::unique_ptr<test::TestWindow> m_window;

    void openChanges()
    {
        m_window = std::make_unique<test::TestWindow>();
        m_window->openProject(m_sandbox.project(), "sandbox");
        m_window->goTo("Changes");
        m_window->settle();
    }

    void prepare(const QStringList& arguments) const
    {
        const test::CliRun run = test::cli(m_sandbox.project(), arguments);
        QVERIFY2(run.exit == 0, qPrintable(run.err));
    }

    void setParameter(const QString& name) const
    {
        m_window->document().project.edit(name, [name](const Project& project) {
            return changeSettings(project,
                                  [&](ProjectFile& settings) {
                                      settings.parameters.insert(name, "1");
                                      return Status();
                                  },
                                  {});
        });
    }

    QString settings() const { return test::bytesOf(m_sandbox.project() + "/snowdesk.json"); }
    QString rows(const QString& table) const { return m_window->rows(table).join('\n'); }

private slots:
    void cleanup() { m_window.reset(); }

    void pushesOnlyTheChosenGroup()
    {
        prepare({"assign", "NIGHTLY_PUBLISH", "WH_HUBS"});
        const QString script = m_sandbox.project() + "/app/setup.sql";
        VERIFY_OK(writeFile(script, test::bytesOf(script) + "\nCREATE SCHEMA IF NOT EXISTS MORE;"));
        m_sandbox.sql(
            "CREATE PROCEDURE ANALYTICS.RAW_VAULT.LOAD_H_ORDERS() RETURNS INT AS $$ BEGIN RETURN 1; END $$");
        openChanges();
        TRY_CONTAINS(rows("stepGroups"), "ANALYTICS.OPS | 3");
        VERIFY_CONTAINS(rows("stepGroups"), "Connector | ");
        VERIFY_CONTAINS(rows("stepGroups"), "ANALYTICS.RAW_VAULT 1 drift");
        m_window->photograph("groups");
        m_window->type("stepFilter", "drift");
        QTRY_COMPARE(m_window->rows("stepTable").size(), 1);
        TRY_CONTAINS(rows("stepGroups"), "ANALYTICS.OPS | 0");
        m_window->photograph("filtered");
        m_window->clickRow("stepGroups", "    ANALYTICS.OPS");
        QTRY_VERIFY(!m_window->find("push")->isEnabled());

        m_window->type("stepFilter", "alter publish");
        TRY_CONTAINS(m_window->text("push"), "Push 1 shown and 2 needed to");
        m_window->click("push");
        TRY_CONTAINS(m_window->text("pushReport"), "Pushed 3 changes");
        m_window->settle();
        TRY_CONTAINS(rows("stepTable"), "LOAD_H_STORES");
        QVERIFY(!rows("stepTable").contains("NIGHTLY"));
        VERIFY_CONTAINS(m_window->text("push"), "Push to");
    }

    void aPushThatLeavesProblemsDoesNotContradictItself()
    {
        prepare({"assign", "H_STORES", "WH_ABSENT"});
        openChanges();
        m_window->click("push");
        TRY_CONTAINS(m_window->text("pushReport"), "Pushed ");
        TRY_CONTAINS(m_window->text("changesState"), "Only problems remain");
        m_window->photograph("problems-remain");
    }

    void runsAreListedApartWithNoUndo()
    {
        prepare({"push", "--yes", "--only", "LOAD_H_ORDERS"});
        prepare({"run", "H_ORDERS"});
        openChanges();
        m_window->clickTab("changesTabs", "History");
        TRY_CONTAINS(rows("pushedStepTable"), "create");
        QCOMPARE(m_window->rows("pushTable").size(), 1);
        m_window->photograph("pushes");
        m_window->click("historyRuns");
        TRY_CONTAINS(rows("pushedStepTable"), "call");
        QVERIFY(!m_window->shows("reviewUndo"));
    }

    void discardAsksAboutPushedEdits()
    {
        openChanges();
        setParameter("pushed_one");
        m_window->settle();
        m_window->click("push");
        TRY_CONTAINS(m_window->text("pushReport"), "Pushed ");
        setParameter("later_one");
        m_window->settle();
        m_window->click("discardEdits");
        TRY_CONTAINS(m_window->text("discardAccept"), "only the 1 later edit");
        m_window->photograph("discard");
        VERIFY_CONTAINS(settings(), "later_one");
        m_window->click("discardAccept");
        QTRY_VERIFY(!settings().contains("later_one"));
        m_window->settle();
        VERIFY_CONTAINS(settings(), "pushed_one");
        m_window->click("discardEdits");
        m_window->click("discardAccept");
        QTRY_VERIFY(!settings().contains("pushed_one"));
    }

    void anEditWaitsForAnotherEditor()
    {
        openChanges();
        HeldLock lock = lockEdits(m_window->document().project.current()->root).value();
        setParameter("waiting");
        QTest::qWait(300);
        QVERIFY(!settings().contains("waiting"));
        lock.reset();
        TRY_CONTAINS(settings(), "waiting");
    }

    void aDamagedHistoryIsToldOf()
    {
        VERIFY_OK(writeFile(dataPath("history.sqlite"), QByteArray(9000, 'z')));
        openChanges();
        TRY_CONTAINS(m_window->text("damageBanner"), "kept as history.sqlite.damaged-");
        TRY_CONTAINS(rows("stepTable"), "LOAD_H_STORES");
    }

    void draftsAndTheConnectionFollowARename()
    {
        const QString profiles = m_sandbox.dir() + "/connections.toml";
        const QByteArray own = test::bytesOf(profiles);
        VERIFY_OK(
            writeFile(profiles, own + own.sliced(own.indexOf("[sandbox]")).replace("[sandbox]", "\n[dev]")));
        m_window = std::make_unique<test::TestWindow>();
        m_window->openProject(m_sandbox.project(), "dev");
        QTRY_VERIFY(m_window->document().account.connection());
        m_window->settle();
        ui::Drafts(m_window->document().project, "notes").insert("a", "typed");
        m_window.reset();

        QVERIFY(QDir().rename(m_sandbox.project(), m_sandbox.dir() + "/renamed"));
        m_window = std::make_unique<test::TestWindow>();
        m_window->openProject(m_sandbox.dir() + "/renamed");
        QTRY_COMPARE(m_window->document().account.profileName(), "dev");
        const ui::Drafts drafts(m_window->document().project, "notes");
        QTRY_COMPARE(drafts.value("a"), "typed");
    }
};

SNOWDESK_TEST(ReviewTest);
#include "ReviewTest.moc"
