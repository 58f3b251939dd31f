#include "tests/support/Folder.h"
#include "tests/ui/support/TestWindow.h"
#include "ui/widgets/FactList.h"

#include <QAbstractItemView>

using namespace snowdesk;

// One user's way through the demo. Each test takes the earlier steps that it needs through the window too.
class MainJobTest : public QObject {
    Q_OBJECT

    std::unique_ptr<test::TestWindow> m_window;

    QString projectFile(const QString& name)
    {
        return m_window->document().project.current()->root + '/' + name;
    }

    Result<ResultSet> ask(const QString& sql) { return m_window->document().account.connection()->read(sql); }

    void saveAHookThatAudits()
    {
        m_window->clickRow("procedureTree", "PUBLIC.CONFIGURE_CONNECTOR_INTERNAL");
        m_window->type("bodyEditor", "BEGIN\n    -- Every new configuration leaves a trace.\n"
                                     "    INSERT INTO STATE.AUDIT SELECT CURRENT_TIMESTAMP(), :config;\n"
                                     "    RETURN OBJECT_CONSTRUCT('response_code', 'OK');\nEND;");
        m_window->click("saveOverride");
        TRY_CONTAINS(m_window->rows("procedureTree").join('\n'),
                     "CONFIGURE_CONNECTOR_INTERNAL(VARIANT) overridden");
        m_window->settle();
    }

    void selectTheHub()
    {
        m_window->goTo("Warehouses");
        m_window->clickRow("objectTable", "H_CATEGORIES");
    }

    void moveTheHubAndRegenerate()
    {
        selectTheHub();
        m_window->choose("warehouseChoice", "WH_HUBS");
        m_window->click("regenerate");
        TRY_CONTAINS(m_window->text("regenerateReport"), "Regenerated");
        m_window->settle();
    }

    void pushEverything()
    {
        m_window->goTo("Changes");
        m_window->click("push");
        TRY_CONTAINS(m_window->text("pushReport"), "Pushed ");
        TRY_CONTAINS(m_window->text("changesState"), "Nothing to do");
    }

    void runTheHubsLoad()
    {
        m_window->goTo("Warehouses");
        m_window->click("runSelected");
        TRY_CONTAINS(m_window->rows("evidenceTable").join('\n'),
                     "H_CATEGORIES | WH_HUBS | WH_HUBS | confirmed");
    }

private slots:
    void init()
    {
        // As people at a desktop sign in: once.
        qputenv("SNOWFLAKE_CONNECTIONS_SANDBOX_AUTHENTICATOR", "snowflake");
        m_window = std::make_unique<test::TestWindow>();
        m_window->photograph("welcome");
        m_window->click("openDemo");
        m_window->settle();
        TRY_CONTAINS(m_window->text("pendingSummary"), "to push");
    }

    void cleanup() { m_window.reset(); }

    void browse()
    {
        TRY_CONTAINS(m_window->rows("procedureTree").join('\n'),
                     "PUBLIC.GET_CONNECTOR_STATUS() default SQL · ADMIN, VIEWER · core.sql:");
        m_window->type("procedureSearch", "configure_connector");
        QTRY_COMPARE(m_window->rows("procedureTree").filter("PUBLIC.").size(), 3);
        m_window->clickRow("procedureTree", "PUBLIC.CONFIGURE_CONNECTOR(");
        const auto* facts = m_window->find<ui::FactList>("procedureFacts");
        QCOMPARE(facts->value("Granted to"), "ADMIN");
        VERIFY_CONTAINS(facts->value("Handler"), "ConfigureConnectorHandler.configureConnector");
        m_window->type("procedureSearch", "");
    }

    void overrideAHook()
    {
        const QByteArray before = test::bytesOf(projectFile("app/setup.sql"));
        saveAHookThatAudits();
        m_window->photograph("connector");

        QByteArray after = test::bytesOf(projectFile("app/setup.sql"));
        const qsizetype begin =
            after.indexOf("\n\nCREATE OR REPLACE PROCEDURE PUBLIC.CONFIGURE_CONNECTOR_INTERNAL");
        QVERIFY(begin > after.lastIndexOf("EXECUTE IMMEDIATE FROM"));
        QVERIFY(begin < after.indexOf("CALL PUBLIC.SETUP_EXTERNAL_INTEGRATION"));
        QCOMPARE(after.remove(begin, after.size() - before.size()), before);
    }

    void assignAndRegenerate()
    {
        selectTheHub();
        QVERIFY(!m_window->text("loadProcedure").contains("USE WAREHOUSE"));
        moveTheHubAndRegenerate();
        TRY_CONTAINS(m_window->text("loadProcedure"), "USE WAREHOUSE WH_HUBS;");
        QCOMPARE(test::bytesOf(projectFile("generated/ANALYTICS/RAW_VAULT/LOAD_H_CATEGORIES.sql")),
                 m_window->text("loadProcedure").toUtf8() + ";\n");
        m_window->settle();
        auto* table = m_window->find<QAbstractItemView>("objectTable");
        table->scrollTo(table->currentIndex(), QAbstractItemView::PositionAtCenter);
        m_window->photograph("warehouses");
    }

    void reviewAndPush()
    {
        saveAHookThatAudits();
        moveTheHubAndRegenerate();
        m_window->click("review");
        m_window->clickRow("stepTable", "setup.sql");
        TRY_CONTAINS(m_window->text("stepDiff"), "INSERT INTO STATE.AUDIT");
        TRY_CONTAINS(m_window->text("stepDiff"), "unchanged lines");
        TRY_CONTAINS(m_window->text("stepSql"), "/app/setup.sql' @");
        m_window->photograph("changes");
        m_window->clickRow("stepTable", "ANALYTICS.RAW_VAULT.LOAD_H_CATEGORIES");
        const QString reviewed = m_window->text("stepSql");

        pushEverything();
        m_window->click("planAgain");
        m_window->settle();
        TRY_CONTAINS(m_window->text("changesState"), "Nothing to do");
        m_window->photograph("changes-none");

        const auto described = ask("DESC PROCEDURE ANALYTICS.RAW_VAULT.LOAD_H_CATEGORIES()");
        VERIFY_OK(described);
        QCOMPARE(described->property(u"body"), reviewed.section("$$", 1, 1));
    }

    void runAndVerify()
    {
        moveTheHubAndRegenerate();
        pushEverything();
        runTheHubsLoad();
    }

    void undo()
    {
        saveAHookThatAudits();
        moveTheHubAndRegenerate();
        pushEverything();
        runTheHubsLoad();
        m_window->goTo("Changes");
        m_window->clickTab("changesTabs", "History");
        QTRY_COMPARE(m_window->rows("pushTable").size(), 1);
        TRY_CONTAINS(m_window->rows("pushedStepTable").join('\n'), "setup.sql");
        m_window->click("reviewUndo");
        TRY_CONTAINS(m_window->text("stepSql"), "DROP PROCEDURE");
        m_window->click("push");
        m_window->click("confirmAccept");
        QTRY_VERIFY(!ask("DESC PROCEDURE ANALYTICS.RAW_VAULT.LOAD_H_CATEGORIES()"));
        m_window->settle();
    }

    void watch()
    {
        m_window->goTo("Channels");
        m_window->click("channelsStateRemedy");
        const auto flowingChannel = [&] {
            return m_window->rows("channelTable").filter("WEB_CLICKS_0 ").value(0).split(" | ");
        };
        QTRY_COMPARE_WITH_TIMEOUT(flowingChannel().value(1), "flowing", 30000);
        const QString offset = flowingChannel().value(2);
        QTRY_VERIFY_WITH_TIMEOUT(flowingChannel().value(2) != offset, 30000);
        QTRY_VERIFY(m_window->rows("channelTable").size() >= 60);
        m_window->clickRow("channelTable", "SHOP_ORDERS_7");
        m_window->photograph("channels");
    }
};

SNOWDESK_TEST(MainJobTest);
#include "MainJobTest.moc"
