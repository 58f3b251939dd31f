#include "core/base/Files.h"
#include "tests/support/Folder.h"
#include "tests/support/Sandbox.h"
#include "tests/ui/support/TestWindow.h"
#include "ui/document/Drafts.h"

#include <QAccessible>
#include <QTabBar>

using namespace snowdesk;

class WindowTest : public QObject {
    Q_OBJECT

    std::unique_ptr<test::Sandbox> m_sandbox;
    std::unique_ptr<test::TestWindow> m_window;

    QString setupScript() const { return m_sandbox->project() + "/app/setup.sql"; }

    void open(const QString& page, const QString& connection = {})
    {
        m_window.reset();
        m_window = std::make_unique<test::TestWindow>();
        m_window->openProject(m_sandbox->project(), connection);
        m_window->goTo(page);
        m_window->settle();
    }

    void locate(const QString& words)
    {
        m_window->activateWindow();
        QVERIFY(QTest::qWaitForWindowActive(m_window.get()));
        QTest::keyClick(m_window.get(), Qt::Key_K, Qt::ControlModifier);
        m_window->type("locatorField", words);
        QTest::keyClick(m_window->find("locatorField"), Qt::Key_Return);
        QTRY_VERIFY(!m_window->shows("locator"));
    }

    void draftTheHook(const QString& body)
    {
        m_window->clickRow("procedureTree", "PUBLIC.CONFIGURE_CONNECTOR_INTERNAL");
        m_window->type("bodyEditor", body);
    }

    QStringList namelessControls() const
    {
        QStringList nameless;
        for (QWidget* widget : m_window->findChildren<QWidget*>()) {
            const bool takesFocus =
                widget->isVisible() && widget->focusPolicy() & Qt::TabFocus && !widget->focusProxy();
            if (takesFocus &&
                QAccessible::queryAccessibleInterface(widget)->text(QAccessible::Name).trimmed().isEmpty()) {
                nameless.append(QString(widget->metaObject()->className()) + ' ' + widget->objectName());
            }
        }
        return nameless;
    }

    static void addProcedureByHand(const QString& script)
    {
        VERIFY_OK(writeFile(script, test::bytesOf(script) +
                                        "\nCREATE PROCEDURE PUBLIC.BY_HAND() RETURNS INT AS 'x';"));
    }

private slots:
    void init() { m_sandbox = std::make_unique<test::Sandbox>(); }

    void cleanup()
    {
        m_window.reset();
        m_sandbox.reset();
    }

    void aFolderWithNoProjectIsNamedAndCanBecomeOne()
    {
        const test::Folder empty;
        m_window = std::make_unique<test::TestWindow>();
        m_window->openProject(empty.path());
        TRY_CONTAINS(m_window->text("windowBanner"), empty.path() + ": This folder holds no project");
        QVERIFY(test::contentsOf(empty.path()).isEmpty());

        m_window->click("newProject");
        m_window->pickFile(empty.path());
        m_window->goTo("Warehouses");
        QCOMPARE(test::contentsOf(empty.path()).keys(), QStringList{"snowdesk.json"});
    }

    void remembersProjectsAndTheirLastPage()
    {
        open("Changes");
        m_window = std::make_unique<test::TestWindow>();
        m_window->clickRow("recentProjects", "project");
        QVERIFY(m_window->find("changesPage"));
    }

    void undoRedoAndDiscardRestoreTheBytes()
    {
        const QByteArray before = test::bytesOf(setupScript());
        open("Connector");
        draftTheHook("BEGIN RETURN OBJECT_CONSTRUCT('response_code', 'OK', 'by', 'me'); END;");
        m_window->click("saveOverride");
        m_window->click("undo");
        m_window->settle();
        QCOMPARE(test::bytesOf(setupScript()), before);
        m_window->click("redo");
        TRY_CONTAINS(test::bytesOf(setupScript()), "'by', 'me'");
        m_window->click("discardEdits");
        QTRY_COMPARE(test::bytesOf(setupScript()), before);
    }

    void anOutsideChangeReloadsAndKeepsTheDraft()
    {
        open("Connector");
        draftTheHook("BEGIN -- half done");
        addProcedureByHand(setupScript());
        TRY_CONTAINS(m_window->rows("procedureTree").join('\n'), "PUBLIC.BY_HAND()");
        QTRY_COMPARE(m_window->text("bodyEditor"), "BEGIN -- half done");
    }

    void anOutsideChangeIsSeenWhileTheProjectOpens()
    {
        m_window = std::make_unique<test::TestWindow>();
        // The files have been read by then, and are not watched yet.
        connect(&m_window->document().project, &ui::ProjectDocument::opened, this,
                [this] { addProcedureByHand(m_sandbox->project() + "/app/setup.sql"); });
        m_window->openProject(m_sandbox->project());
        TRY_CONTAINS(m_window->rows("procedureTree").join('\n'), "PUBLIC.BY_HAND()");
    }

    void anEditDoesNotHideAnOutsideChangeToAnotherFile()
    {
        open("Connector");
        addProcedureByHand(setupScript());
        m_window->document().project.edit("Add a parameter", [](const Project& project) {
            return project.editSettings([](ProjectFile& settings) {
                settings.parameters.insert("days", "7");
                return Status();
            });
        });
        TRY_CONTAINS(m_window->rows("procedureTree").join('\n'), "PUBLIC.BY_HAND()");
    }

    void aDraftFollowsItsProcedureAndWarnsOfANewerBody()
    {
        addProcedureByHand(setupScript());
        open("Connector");
        m_window->clickRow("procedureTree", "PUBLIC.BY_HAND");
        m_window->type("bodyEditor", "BEGIN -- half done");
        VERIFY_OK(writeFile(setupScript(), test::bytesOf(setupScript())
                                               .replace("BY_HAND() RETURNS INT AS 'x'",
                                                        "BY_HAND(a INT) RETURNS INT AS 'y'")));
        m_window->clickRow("procedureTree", "PUBLIC.BY_HAND(NUMBER)");
        QTRY_COMPARE(m_window->text("bodyEditor"), "BEGIN -- half done");
        TRY_CONTAINS(m_window->text("procedureBanner"), "has changed since you typed");
    }

    void aDraftIsOnDiskWhileTheWindowStillRuns()
    {
        open("Connector");
        draftTheHook("BEGIN -- half done");
        QTRY_VERIFY(test::contentsOf(dataPath("drafts"))
                        .contains(projectKey(m_window->document().project.current()->root) + "-procedures"));
        open("Connector");
        m_window->clickRow("procedureTree", "PUBLIC.CONFIGURE_CONNECTOR_INTERNAL");
        QTRY_COMPARE(m_window->text("bodyEditor"), "BEGIN -- half done");
    }

    void twoWindowsKeepEachOthersDrafts()
    {
        open("Connector");
        const ui::ProjectDocument& project = m_window->document().project;
        {
            ui::Drafts first(project, "shared");
            ui::Drafts second(project, "shared");
            first.insert("a", "one");
            second.insert("b", "two");
        }
        const ui::Drafts later(project, "shared");
        QTRY_COMPARE(later.all().values(), QStringList({"one", "two"}));
    }

    void theLocatorFindsEachKind()
    {
        open("Overview", "sandbox");
        locate("h_categ");
        TRY_CONTAINS(m_window->text("loadProcedure"), "LOAD_H_CATEGORIES");
        locate("pause_connector_validate");
        TRY_CONTAINS(m_window->text("bodyEditor"), "response_code");
        m_window->watchChannels();
        locate("channels action");
        TRY_CONTAINS(m_window->rows("channelTable").join('\n'), "WEB_CLICKS_13");
        locate("web_clicks_13");
        TRY_CONTAINS(m_window->text("channelTitle"), "WEB_CLICKS_13");
    }

    void theOverviewLeadsToWhatNeedsAttention()
    {
        VERIFY_OK(writeFile(setupScript(),
                            test::bytesOf(setupScript()) + "\nEXECUTE IMMEDIATE FROM 'absent.sql';"));
        open("Overview", "sandbox");
        m_window->watchChannels();
        TRY_CONTAINS(m_window->rows("attentionTable").join('\n'), "in trouble");
        TRY_CONTAINS(m_window->rows("attentionTable").join('\n'), "to review and push");
        m_window->photograph("overview");
        m_window->clickRow("attentionTable", "The app has no file absent.sql");
        QVERIFY(m_window->find("connectorPage"));
    }

    void everyPageFitsASmallScreenAndNamesItsControls()
    {
        // These two pages show their controls only once the account has answered.
        open("Channels", "sandbox");
        m_window->watchChannels();
        m_window->clickRow("channelTable", "WEB_CLICKS_13");
        m_window->goTo("Migration");
        TRY_CONTAINS(m_window->text("migrationPageSubtitle"), "of 3 tables");
        for (const QString page :
             {"Overview", "Connector", "Warehouses", "Channels", "Migration", "Changes"}) {
            m_window->goTo(page);
            QStringList nameless = namelessControls();
            for (QTabBar* tabs : m_window->findChildren<QTabBar*>()) {
                for (int tab = 0; tabs->isVisible() && tab < tabs->count(); ++tab) {
                    tabs->setCurrentIndex(tab);
                    QCoreApplication::processEvents();
                    nameless += namelessControls();
                }
            }
            QVERIFY2(nameless.isEmpty(), qPrintable(page + ": " + nameless.join(", ")));
            const QSize least = m_window->minimumSizeHint();
            QVERIFY2(
                least.width() <= 1280 && least.height() <= 720,
                qPrintable(QString("%1 needs %2 x %3").arg(page).arg(least.width()).arg(least.height())));
        }
    }
};

SNOWDESK_TEST(WindowTest);
#include "WindowTest.moc"
