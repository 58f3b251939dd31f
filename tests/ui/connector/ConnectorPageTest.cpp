#include "ui/connector/ConnectorPage.h"

#include "core/base/Files.h"
#include "tests/support/Folder.h"
#include "tests/support/Sandbox.h"
#include "tests/ui/support/TestWindow.h"
#include "ui/widgets/FactList.h"
#include "ui/widgets/TimeChart.h"

#include <QAccessible>
#include <QApplication>
#include <QPushButton>
#include <QTabBar>
#include <QTabWidget>

using namespace snowdesk;

class ConnectorPageTest : public QObject {
    Q_OBJECT

    test::Sandbox m_sandbox;
    std::unique_ptr<test::TestWindow> m_window;
    QByteArray m_setup;

    QString file(const QString& name) const
    {
        return m_window->document().project.current()->root + '/' + name;
    }
    QByteArray setup() const { return test::bytesOf(file("app/setup.sql")); }
    void reveal(const QString& signature)
    {
        m_window->find<ui::ConnectorPage>("connectorPage")->reveal(signature);
    }

    void showTab(const QString& tabs, int index)
    {
        QTabBar* bar = m_window->find<QTabWidget>(tabs)->tabBar();
        QTest::mouseClick(bar, Qt::LeftButton, {}, bar->tabRect(index).center());
    }

    void accept(const QString& dialog)
    {
        m_window->click(dialog + "Accept");
        QTRY_VERIFY(!m_window->shows(dialog));
        m_window->settle();
    }

    void undoEverything()
    {
        m_window->document().project.undoAll();
        m_window->settle();
        QCOMPARE(setup(), m_setup);
    }

    void editOutside(const QString& name, const QByteArray& bytes)
    {
        VERIFY_OK(writeFile(file(name), bytes));
        m_window->document().project.reload();
        m_window->settle();
    }

    // What a screen reader says at each of the next presses of Tab.
    QStringList tabStopsAfter(const QString& name, int count)
    {
        QWidget* start = m_window->find(name);
        start->activateWindow();
        start->setFocus();
        QStringList stops;
        while (stops.size() < count &&
               QTest::qWaitFor([] { return QApplication::focusWidget() != nullptr; })) {
            QTest::keyClick(QApplication::focusWidget(), Qt::Key_Tab);
            stops.append(QAccessible::queryAccessibleInterface(QApplication::focusWidget())
                             ->text(QAccessible::Name)
                             .trimmed());
        }
        return stops;
    }

private slots:
    void init()
    {
        m_window = std::make_unique<test::TestWindow>();
        m_window->resize(1280, 720);
        m_window->openProject(m_sandbox.project(), "sandbox");
        m_window->settle();
        m_setup = setup();
    }

    void cleanup() { m_window.reset(); }

    void theFlowShowsWhatFillsEachSlot()
    {
        m_window->type("procedureSearch", "nothing of the kind");
        TRY_CONTAINS(m_window->text("procedureListState"), "No procedure matches");
        reveal("PUBLIC.PAUSE_CONNECTOR()");
        TRY_CONTAINS(m_window->text("withCallbackRuns"), "ShopApi::unsubscribe");
        TRY_CONTAINS(m_window->text("withCallbackUnreached"),
                     "PAUSE_CONNECTOR_INTERNAL is not reached: ShopPauseHandler.java:12");
        TRY_CONTAINS(m_window->rows("procedureTree").join('\n'),
                     "PAUSE_CONNECTOR_INTERNAL() default Hook, never called");
        m_window->photograph("connector-flow");
        showTab("procedureTabs", 2);
        TRY_CONTAINS(m_window->text("defaultDiff"), "lifecycle.pause.PauseConnectorHandler");
        TRY_CONTAINS(m_window->text("defaultDiff"), "ShopPauseHandler");

        showTab("procedureTabs", 0);
        m_window->click("withStateValidatorHook");
        TRY_CONTAINS(m_window->text("bodyEditor"), "response_code");
        reveal("PUBLIC.PAUSE_CONNECTOR_INTERNAL()");
        TRY_CONTAINS(m_window->text("bodyState"), "never called");
    }

    void aBodyIsCheckedAsItIsTypedAndResetsExactly()
    {
        reveal("PUBLIC.CONFIGURE_CONNECTOR_VALIDATE(VARIANT)");
        m_window->type("bodyEditor", "BEGIN\n    RETURN 'OK';\nEND;");
        TRY_CONTAINS(m_window->text("bodyHint"), "Line 2: This returns no response_code");
        m_window->click("saveOverride");
        TRY_CONTAINS(m_window->text("procedureBanner"), "no response_code");
        m_window->photograph("connector-body");
        QCOMPARE(setup(), m_setup);

        m_window->type("bodyEditor", "BEGIN\n    RETURN {'response_code': 'OK'};\nEND;");
        m_window->click("saveOverride");
        TRY_CONTAINS(setup(), "{'response_code': 'OK'}");
        m_window->click("resetOverride");
        QTRY_COMPARE(setup(), m_setup);
        undoEverything();
    }

    void tickingASlotPreviewsSavesAndAsksForABuild()
    {
        reveal("PUBLIC.UPDATE_CONNECTION_CONFIGURATION(VARIANT)");
        TRY_CONTAINS(m_window->text("procedureFinding"),
                     "TEST_DRAFT_CONNECTION(VARIANT), which nothing defines");
        m_window->click("editSlots");
        m_window->click("withDraftConnectionValidator");
        TRY_CONTAINS(m_window->text("previewDiff"), "CustomUpdateConnectionConfigurationHandler");
        m_window->choose("previewFiles",
                         "src/main/java/com/example/shop/overrides/CustomUpdateConnectionConfigurationDraft");
        TRY_CONTAINS(m_window->text("previewDiff"), "implements DraftConnectionValidator");
        m_window->photograph("connector-slots");
        QCOMPARE(setup(), m_setup);
        accept("slotsDialog");
        TRY_CONTAINS(m_window->text("withDraftConnectionValidatorRuns"), "new Custom");
        TRY_CONTAINS(m_window->text("connectorReport"), "Build the connector");
        m_window->photograph("connector-stale");
        m_window->click("regenerateConnector");
        TRY_CONTAINS(m_window->text("connectorReport"), "up to date");
        undoEverything();
        QCOMPARE(test::contentsOf(file("src/main/java/com/example/shop/overrides")), test::FileContents());
    }

    void aSlotsJavaIsEditedInTheWindowAndKeepsItsDraft()
    {
        const QString name = "src/main/java/com/example/shop/ShopAddressValidator.java";
        const QByteArray original = test::bytesOf(file(name));
        reveal("PUBLIC.SET_CONNECTION_CONFIGURATION(VARIANT)");
        m_window->click("withInputValidatorJava");
        TRY_CONTAINS(m_window->text("sourceEditor"), "class ShopAddressValidator");
        m_window->type("sourceEditor", original + "// mine\n");
        m_window->click("sourceDialogCancel");
        QCOMPARE(test::bytesOf(file(name)), original);

        editOutside(name, QByteArray(original).replace("\n", "\r\n"));
        reveal("PUBLIC.SET_CONNECTION_CONFIGURATION_VALIDATE(VARIANT)");
        m_window->click("bodyStateRemedy");
        TRY_CONTAINS(m_window->text("sourceDialogProblem"), "The file has changed since");
        m_window->photograph("connector-source");
        accept("sourceDialog");
        QCOMPARE(test::bytesOf(file(name)), QByteArray(original + "// mine\n").replace("\n", "\r\n"));
        QVERIFY(!m_window->find<ui::ConnectorPage>("connectorPage")->hasUnsavedWork());
        undoEverything();
    }

    void aNameThatBlocksTheDeployIsListedAndOpensItsFile()
    {
        const QByteArray original = test::bytesOf(file("snowflake.yml"));
        editOutside("snowflake.yml", QByteArray(original).replace("SHOP_CONNECTOR_PKG", "<! name !>"));
        showTab("connectorTabs", 1);
        m_window->clickRow("findingTable", "<! name !> is not filled in");
        m_window->click("openFinding");
        TRY_CONTAINS(m_window->text("sourceEditor"), "<! name !>");
        m_window->type("sourceEditor", original);
        accept("sourceDialog");
        QTRY_COMPARE(m_window->rows("findingTable").filter("no-target"), QStringList());
        undoEverything();
    }

    void tabGoesThroughThePaneInOrder()
    {
        reveal("PUBLIC.PAUSE_CONNECTOR()");
        TRY_CONTAINS(m_window->text("withCallbackRuns"), "ShopApi");
        showTab("procedureTabs", 0);
        QCOMPARE(tabStopsAfter("procedureTree", 7).join(", "),
                 "Flow, Slots in call order, Edit the SQL of State validator, Edit the Java of Callback, "
                 "Slots…, Handler…, Reset to default");
    }

    void aLongNameLeavesItsFindingReadable()
    {
        const QByteArray name = "PUBLIC." + QByteArray(255, 'A');
        editOutside("app/setup.sql",
                    m_setup + "GRANT USAGE ON PROCEDURE " + name + "() TO APPLICATION ROLE ADMIN;");
        showTab("connectorTabs", 1);
        m_window->clickRow("findingTable", "The script has no");
        TRY_CONTAINS(m_window->text("findingDetail"), "PUBLIC.AAAAAAAAA…AAAAAAAAAAAAAA() at this point");
        QCOMPARE(m_window->size(), QSize(1280, 720));
    }

    void theListIsFilteredFromTheKeyboard()
    {
        reveal("PUBLIC.PAUSE_CONNECTOR()");
        QWidget* all = m_window->find("showAll");
        m_window->activateWindow();
        all->setFocus();
        QTRY_VERIFY(all->hasFocus());
        QTest::keyClick(all, Qt::Key_Right);
        QTRY_COMPARE(m_window->rows("procedureTree").filter(") default"), QStringList());

        reveal("PUBLIC.PAUSE_CONNECTOR()");
        m_window->type("procedureSearch", "validator pause");
        QTRY_COMPARE(m_window->rows("procedureTree").filter("PUBLIC.").size(), 2);
    }

    void aSuggestedHandlerReplacesASqlProcedure()
    {
        reveal("PUBLIC.RESET_CONFIGURATION_VALIDATE()");
        m_window->click("editHandler");
        m_window->choose("handlerChoice", "com.example.shop.ShopConnectionHandler.testConnection");
        TRY_CONTAINS(m_window->text("previewDiff"), "PUBLIC.RESET_CONFIGURATION_VALIDATE()");
        m_window->photograph("connector-handler");
        accept("handlerDialog");
        QCOMPARE(setup().count("ShopConnectionHandler.testConnection"), 2);
        undoEverything();
    }

    void componentsKeepTheirDependencies()
    {
        m_window->click("editComponents");
        m_window->click("observability/connector_stats.sql");
        TRY_CONTAINS(m_window->text("previewState"), "sync_status.sql needs");
        m_window->click("observability/sync_status.sql");
        TRY_CONTAINS(m_window->text("previewDiff"), "lifecycle/pause.sql");
        m_window->photograph("connector-components");
        accept("componentsDialog");
        QVERIFY(!setup().contains("all.sql") && !setup().contains("observability"));
        undoEverything();
    }

    void aHandMadeMistakeHasAOneClickFix()
    {
        editOutside(
            "app/setup.sql",
            QByteArray(m_setup).replace(
                "\nGRANT USAGE ON PROCEDURE PUBLIC.PAUSE_CONNECTOR() TO APPLICATION ROLE ADMIN;", ""));
        showTab("connectorTabs", 1);
        m_window->clickRow("findingTable", "Replacing this procedure");
        TRY_CONTAINS(m_window->text("findingDetail"), "app/setup.sql:49");
        m_window->photograph("connector-problems");
        m_window->click("fixFinding");
        QTRY_COMPARE(setup(), m_setup);
        QTRY_COMPARE(m_window->rows("findingTable").filter("lost-grant"), QStringList());
    }

    void theBuildRunsOnlyOnAClick()
    {
        editOutside("gradlew", R"(printf '\033[92mcompiling\033[0m\r\nno line end'; touch ran; exit 3)");
        m_window->click("buildConnector");
        VERIFY_CONTAINS(m_window->find<ui::FactList>("buildFacts")->value("Command"),
                        "sh gradlew copyInternalComponents copySdkComponents");
        QVERIFY(!QFile::exists(file("ran")));
        m_window->click("buildDialogAccept");
        TRY_CONTAINS(m_window->text("buildDialogProblem"), "exit code 3");
        QTRY_COMPARE(m_window->text("buildOutput"), "compiling\nno line end");
        m_window->photograph("connector-build");
        m_window->click("buildDialogCancel");
        m_window->settle();
    }

    void aBuildShowsProgressAndCanBeStopped()
    {
        editOutside("gradlew", "echo started; exec sleep 600");
        m_window->click("buildConnector");
        m_window->click("buildDialogAccept");
        TRY_CONTAINS(m_window->text("buildOutput"), "started");
        QVERIFY(m_window->shows("buildProgress"));
        m_window->click("stopBuild");
        TRY_CONTAINS(m_window->text("buildDialogProblem"), "The build was stopped.");
        QVERIFY(!m_window->shows("buildProgress"));
        m_window->click("buildDialogCancel");
        m_window->settle();
    }

    void pausesAndResumesTheInstalledConnector()
    {
        showTab("connectorTabs", 2);
        TRY_CONTAINS(m_window->rows("appProcedureTable").join('\n'),
                     "PUBLIC.PAUSE_CONNECTOR_INTERNAL() hidden");
        TRY_CONTAINS(m_window->text("statusState"), "uses credits");
        // Answers come through the event loop, so each of these is still being read when it is cancelled.
        m_window->find<QPushButton>("statusStateRemedy")->click();
        m_window->find<QPushButton>("cancelStatus")->click();
        TRY_CONTAINS(m_window->text("statusState"), "uses credits");
        auto* reload = m_window->find<QPushButton>("reloadApps");
        QTRY_COMPARE(reload->text(), "Reload the list");
        reload->click();
        QCOMPARE(reload->text(), "Cancel");
        reload->click();
        QCOMPARE(reload->text(), "Reload the list");

        m_window->click("statusStateRemedy");
        const auto* facts = m_window->find<ui::FactList>("statusFacts");
        QCOMPARE(facts->value("Status"), "Started");
        QCOMPARE(m_window->find<ui::TimeChart>("ingestionChart")->points().size(), 48);
        m_window->photograph("connector-installed");

        m_window->click("changeWarehouse");
        m_window->choose("connectorWarehouse", "WH_HEAVY");
        m_window->click("warehouseDialogAccept");
        TRY_CONTAINS(m_window->text("statusReport"), "INACCESSIBLE_WAREHOUSE");

        m_sandbox.control("hang", R"({"match": "PAUSE_CONNECTOR"})");
        m_window->click("pauseConnector");
        m_window->click("confirmAccept");
        QTRY_COMPARE(m_sandbox.counter("hanging"), 1);
        m_window->click("cancelStatus");
        TRY_CONTAINS(m_window->text("statusReport"), "It may still take effect");
        QCOMPARE(m_window->find<ui::FactList>("statusFacts")->value("Status"), "Started");

        m_window->click("pauseConnector");
        m_window->click("confirmAccept");
        QTRY_COMPARE(facts->value("Status"), "Paused");
        m_window->click("resumeConnector");
        QTRY_COMPARE(facts->value("Status"), "Started");
    }
};

SNOWDESK_TEST(ConnectorPageTest);
#include "ConnectorPageTest.moc"
