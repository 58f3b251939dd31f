#include "ui/warehouses/WarehousesPage.h"

#include "tests/support/Cli.h"
#include "tests/support/Folder.h"
#include "tests/support/Sandbox.h"
#include "tests/ui/support/HeldJobs.h"
#include "tests/ui/support/TestWindow.h"

#include <QClipboard>
#include <QDrag>
#include <QDropEvent>
#include <QListView>
#include <QMimeData>
#include <QPushButton>
#include <QTableView>

using namespace snowdesk;

// Each test prepares its project through the command line, and then opens it.
class WarehousesPageTest : public QObject {
    Q_OBJECT

    test::Sandbox m_sandbox;
    test::Folder m_project{{{"snowdesk.json", R"({"format": 1, "databases": ["ANALYTICS"]})"}}};
    std::unique_ptr<test::TestWindow> m_window;

    QString rows(const QString& table) const { return m_window->rows(table).join('\n'); }
    QString object(const QString& name) const
    {
        return m_window->rows("objectTable").filter(name + " |").value(0);
    }
    void showTab(const QString& title) { m_window->clickTab("warehouseTabs", title); }

    void accept(const QString& dialog)
    {
        m_window->click(dialog + "Accept");
        QTRY_VERIFY2_WITH_TIMEOUT(!m_window->shows(dialog), qPrintable(m_window->text(dialog + "Problem")),
                                  10000);
        m_window->settle();
    }

    void selectAllOf(const QString& filter)
    {
        m_window->type("objectSearch", filter);
        m_window->find<QTableView>("objectTable")->selectAll();
    }

    void prepare(const QStringList& command) const
    {
        const test::CliRun run = test::cli(m_project.path(), command);
        QVERIFY2(run.exit == 0, qPrintable(command.join(' ') + ": " + run.err));
    }

    void defineVaultLoads() const { prepare({"load", "define", "RAW_VAULT.*"}); }
    void sendLargeHubsToANewWarehouse() const
    {
        prepare({"rule", "add", "WH_NEW", "--name", "H_*", "--min-rows", "20M"});
    }

    // 40 loads and one wrapper. A rule and an environment send H_ORDERS to WH_NEW_DEV.
    void defineRoutedLoads() const
    {
        defineVaultLoads();
        sendLargeHubsToANewWarehouse();
        m_sandbox.sql("CREATE WAREHOUSE WH_NEW_DEV");
        prepare({"environment", "define", "dev", "sandbox", "--shared", "ANALYTICS", "--warehouses",
                 "WH_NEW = WH_NEW_DEV"});
        prepare({"assign", "SCORE_CUSTOMERS*", "WH_HEAVY"});
    }

    void pushRoutedLoads() const
    {
        defineRoutedLoads();
        prepare({"push", "--yes"});
    }

    void runTheOrdersLoad()
    {
        m_window->find<ui::WarehousesPage>("warehousesPage")->reveal("ANALYTICS.RAW_VAULT.H_ORDERS");
        m_window->click("runSelected");
        TRY_CONTAINS(rows("evidenceTable"), "H_ORDERS | WH_NEW_DEV | WH_NEW_DEV | confirmed");
        m_window->settle();
    }

    void open()
    {
        m_window = std::make_unique<test::TestWindow>();
        m_window->resize(1280, 720);
        m_window->openProject(m_project.path(), "sandbox");
        m_window->goTo("Warehouses");
        m_window->settle();
    }

private slots:
    void cleanup() { m_window.reset(); }

    void choosesDatabases()
    {
        m_project.write("snowdesk.json", "");
        open();
        m_window->click("chooseDatabases");
        m_window->clickRow("databaseList", "ANALYTICS");
        QTest::keyClick(m_window->find("databaseList"), Qt::Key_Space);
        m_window->photograph("warehouses-databases");
        accept("databases");
        VERIFY_CONTAINS(m_project.read("snowdesk.json"), "[\"ANALYTICS\"]");
        TRY_CONTAINS(object("H_ORDERS"), "table");
        QTRY_VERIFY(!rows("objectTable").contains("EVENTS"));
        QVERIFY(m_window->find<QTableView>("objectTable")->columnWidth(0) >= 240);
    }

    void definesManyLoadsThenEditsOne()
    {
        open();
        selectAllOf("RAW_VAULT");
        m_window->click("editLoad");
        TRY_CONTAINS(m_window->text("loadPreview"), "FROM ANALYTICS.STAGE.STG_CATEGORIES");
        accept("load");
        TRY_CONTAINS(object("S_ORDERS"), "satellite");

        m_window->clickRow("objectTable", "S_STORES");
        m_window->click("editLoad");
        TRY_CONTAINS(m_window->text("loadMapping"), "HASHDIFF = STORE_HASHDIFF");
        m_window->choose("loadTemplate", "merge");
        m_window->type("loadKeys", "nope");
        TRY_CONTAINS(m_window->text("loadProblem"), "NOPE, which is not among its columns");
        m_window->type("loadKeys", "store_hk");
        TRY_CONTAINS(m_window->text("loadPreview"), "MERGE INTO");
        m_window->photograph("warehouses-load");
        accept("load");
        TRY_CONTAINS(object("S_STORES"), "merge");
    }

    void definesAPropertyAndAParameter()
    {
        open();
        showTab("Properties");
        m_window->click("propertiesAdd");
        m_window->type("propertyName", "Tier");
        m_window->choose("propertyType", "choice");
        m_window->type("propertyChoices", "gold, tin");
        m_window->type("propertyDefault", "lead");
        m_window->click("propertyAccept");
        TRY_CONTAINS(m_window->text("propertyProblem"), "lead is not a value of tier");
        m_window->photograph("warehouses-property");
        m_window->type("propertyDefault", "tin");
        accept("property");
        m_window->click("parametersAdd");
        m_window->type("parameterName", "days");
        m_window->type("parameterValue", "7");
        accept("parameter");
        TRY_CONTAINS(rows("parametersTable"), "days | 7");
        m_window->photograph("warehouses-properties");

        m_window->find<ui::WarehousesPage>("warehousesPage")->reveal("ANALYTICS.OPS.RUN_LOG");
        m_window->choose("property_tier", "gold");
        TRY_CONTAINS(m_project.read("snowdesk.json"),
                     "RUN_LOG\": {\n      \"properties\":{\"tier\":\"gold\"}\n");
    }

    void showsARulesMatchesWhileItIsTyped()
    {
        open();
        showTab("Rules");
        m_window->click("rulesAdd");
        m_window->type("ruleName", "h_*");
        TRY_CONTAINS(m_window->text("ruleMatchCount"), "Matches 11 objects");
        m_window->type("ruleRowsLeast", "20M");
        TRY_CONTAINS(m_window->text("ruleMatchCount"), "Matches 2 objects");
        m_window->type("rule_warehouse", "wh_new");
        m_window->photograph("warehouses-rule");
        accept("rule");
        m_window->click("rulesAdd");
        m_window->type("ruleName", "H_*");
        m_window->choose("rule_warehouse", "WH_HUBS");
        accept("rule");
        TRY_CONTAINS(rows("rulesTable"), "warehouse = WH_HUBS | 11 | 9");
        m_window->clickRow("rulesTable", "objects named H_*");
        QTest::keyClick(m_window->find("rulesTable"), Qt::Key_Enter);
        QTRY_COMPARE(m_window->text("ruleName"), "H_*");
        m_window->click("ruleCancel");
        m_window->click("rulesUp");
        TRY_CONTAINS(rows("rulesTable"), "warehouse = WH_NEW | 2 | 0");
        m_window->click("rulesDown");
        TRY_CONTAINS(rows("rulesTable"), "warehouse = WH_NEW | 2 | 2");
        m_window->photograph("warehouses-rules");
    }

    void offersToCreateTheMappedWarehouse()
    {
        defineVaultLoads();
        sendLargeHubsToANewWarehouse();
        open();
        showTab("Environments");
        m_window->click("environmentsAdd");
        m_window->type("environmentName", "dev");
        m_window->type("environmentWarehouses", "wh_new = wh_new_dev");
        m_window->photograph("warehouses-environment");
        accept("environment");
        TRY_CONTAINS(m_window->text("warehousesProblem"), "The account lacks WH_NEW_DEV");
        showTab("Objects");
        m_window->photograph("warehouses-missing");
        const auto buttons = m_window->find("warehousesProblem")->findChildren<QPushButton*>();
        (*std::ranges::find(buttons, QString("Create it suspended…"), &QPushButton::text))->click();
        accept("warehouse");
        QTRY_VERIFY(!m_window->shows("warehousesProblem"));
        VERIFY_CONTAINS(m_sandbox.sql("SHOW WAREHOUSES LIKE 'WH_NEW_DEV'"), "SUSPENDED");
    }

    void assignsByDropPasteAndImport()
    {
        defineVaultLoads();
        open();
        selectAllOf("L_*");
        auto* strip = m_window->find<QListView>("warehouseStrip");
        const QModelIndex links =
            strip->model()->match(strip->model()->index(0, 0), Qt::DisplayRole, "WH_LINKS").first();
        auto* table = m_window->find<QTableView>("objectTable");
        const QPoint pressed = table->visualRect(table->model()->index(0, 0)).center();
        QTest::mousePress(table->viewport(), Qt::LeftButton, {}, pressed);
        QMouseEvent move(QEvent::MouseMove, pressed + QPoint(40, 0), QPoint(), Qt::NoButton, Qt::LeftButton,
                         {});
        QCoreApplication::sendEvent(table->viewport(), &move);
        // The offscreen platform ends a drag at once, so its data is carried over by hand.
        const auto* drag = table->findChild<QDrag*>();
        QVERIFY(drag);
        QDragEnterEvent enter(strip->visualRect(links).center(), Qt::MoveAction, drag->mimeData(),
                              Qt::LeftButton, {});
        QDropEvent drop(enter.position(), Qt::MoveAction, drag->mimeData(), Qt::LeftButton, {});
        QCoreApplication::sendEvent(strip->viewport(), &enter);
        QCoreApplication::sendEvent(strip->viewport(), &drop);
        QTest::mouseRelease(table->viewport(), Qt::LeftButton, {}, pressed);
        QTRY_COMPARE(rows("objectTable").count("WH_LINKS | object"), 11);
        m_window->type("objectSearch", "");

        QGuiApplication::clipboard()->setText("Object\tWarehouse\nscore_customers\twh_heavy\n");
        m_window->click("pasteAssignments");
        accept("paste");
        m_window->clickRow("objectTable", "SCORE_CUSTOMERS");
        TRY_CONTAINS(m_window->text("assignmentEffect"), "Call SCORE_CUSTOMERS_ROUTED() instead");

        m_window->click("exportAssignments");
        m_window->pickFile(m_project.path("out.csv"));
        TRY_CONTAINS(m_window->text("regenerateReport"), "Exported");
        m_project.write("in.csv", m_project.read("out.csv").replace("S_ORDERS,", "S_ORDERS,WH_SATS"));
        m_window->click("importAssignments");
        m_window->pickFile(m_project.path("in.csv"));
        TRY_CONTAINS(object("S_ORDERS"), "WH_SATS | object");
    }

    void previewsATemplateWhileItIsEdited()
    {
        defineVaultLoads();
        prepare({"load", "define", "S_STORES", "--template", "merge", "--keys", "STORE_HK"});
        prepare({"parameter", "set", "days", "7"});
        open();
        showTab("Templates");
        m_window->choose("templateChoice", "merge");
        TRY_CONTAINS(m_window->text("templatePreview"), "MERGE INTO ANALYTICS.RAW_VAULT.S_STORES");
        m_window->photograph("warehouses-templates");
        m_window->type("templateEditor", "DELETE FROM {{target}}\nWHERE {{dys}} > 1;");
        TRY_CONTAINS(m_window->text("templatePreviewState"), "template merge:2: There is no name \"dys\"");
        m_window->type("templateEditor", "DELETE FROM {{target}}\nWHERE {{parameters.days}} > 1;");
        m_window->type("templateTable", "H_ORDERS");
        TRY_CONTAINS(m_window->text("templatePreview"), "H_ORDERS\n    WHERE 7 > 1;");
        const auto* page = m_window->find<ui::WarehousesPage>("warehousesPage");
        QVERIFY(page->hasUnsavedWork());
        m_window->click("templateSave");
        QTRY_VERIFY(!page->hasUnsavedWork());
        VERIFY_CONTAINS(m_project.read("snowdesk.json"), "WHERE {{parameters.days}}");
    }

    void cancelsRegenerating()
    {
        defineVaultLoads();
        open();
        {
            const test::HeldJobs held;
            m_window->click("regenerate");
            QVERIFY(m_window->find("regenerateWork"));
            m_window->photograph("warehouses-regenerating");
            m_window->click("regenerateWorkCancel");
        }
        TRY_CONTAINS(m_window->text("regenerateReport"), "Cancelled");
        QVERIFY(!QFile::exists(m_project.path("generated")));
    }

    void regeneratesPushesAndVerifies()
    {
        defineRoutedLoads();
        open();
        m_window->find<ui::WarehousesPage>("warehousesPage")->reveal("ANALYTICS.RAW_VAULT.H_ORDERS");
        m_window->click("regenerateSelected");
        TRY_CONTAINS(m_window->text("regenerateReport"), "Regenerated 1 procedure;");
        TRY_CONTAINS(m_window->text("regenerate"), "Regenerate 40");
        m_window->photograph("warehouses-out-of-date");
        QTRY_COMPARE(rows("objectTable").count("out of date"), 40);
        m_window->click("regenerate");
        TRY_CONTAINS(m_window->text("regenerateReport"), "Regenerated 40 procedures; 1 already");
        QTRY_COMPARE(m_window->text("regenerate"), "Regenerate");
        m_window->photograph("warehouses-objects");
        m_window->click("review");
        m_window->click("push");
        TRY_CONTAINS(m_window->text("pushReport"), "Pushed 41");
        m_window->settle();

        m_window->goTo("Warehouses");
        m_window->click("runSelected");
        TRY_CONTAINS(rows("evidenceTable"), "H_ORDERS | WH_NEW_DEV | WH_NEW_DEV | confirmed");
        m_window->click("verifyAll");
        TRY_CONTAINS(m_window->text("verifySummary"), "1 confirmed, 0 mismatches, 40 with no evidence");
        m_window->photograph("warehouses-verify");
    }

    void cancelsARun()
    {
        pushRoutedLoads();
        open();
        runTheOrdersLoad();
        m_sandbox.control("hang", R"({"match": "^CALL", "when": "before"})");
        m_window->clickRow("evidenceTable", "ANALYTICS.RAW_VAULT.H_ORDERS");
        m_window->click("runAgain");
        TRY_CONTAINS(m_window->text("pendingSummary"), "Running ");
        QTRY_COMPARE(m_sandbox.counter("hanging"), 1);
        m_window->click("evidenceStateRemedy");
        TRY_CONTAINS(m_window->text("verifyProblem"), "Cancelled");
        QCOMPARE(m_sandbox.counter("hanging"), 0);
    }

    void theWindowStaysOpenDuringARun()
    {
        pushRoutedLoads();
        open();
        runTheOrdersLoad();
        m_window->clickRow("evidenceTable", "ANALYTICS.RAW_VAULT.H_ORDERS");
        m_sandbox.control("hang", R"({"match": "^CALL", "when": "before"})");
        m_window->click("runAgain");
        QTRY_COMPARE(m_sandbox.counter("hanging"), 1);
        QVERIFY(!m_window->close());
        m_window->click("windowBannerRemedy");
        TRY_CONTAINS(m_window->text("verifyProblem"), "Cancelled");
        QVERIFY(!m_window->document().changes.writing());
    }

    void marksOnlyWhatAnEditOutdates()
    {
        defineVaultLoads();
        prepare({"regenerate"});
        open();
        showTab("Objects");
        m_window->clickRow("objectTable", "H_STORES");
        m_window->choose("warehouseChoice", "WH_HEAVY");
        QTRY_COMPARE(m_window->text("regenerate"), "Regenerate 1");
        TRY_CONTAINS(m_window->rows("objectTable").filter("out of date").join('\n'), "H_STORES");
        m_window->click("undo");
        QTRY_COMPARE(m_window->text("regenerate"), "Regenerate");
    }

    void aCardListsOnlyItsOwnObjects()
    {
        defineVaultLoads();
        prepare({"assign", "L_*", "WH_LINKS"});
        open();
        m_window->clickRow("warehouseStrip", "WH_LINKS");
        QTRY_COMPARE(m_window->rows("objectTable").size(), 11);
        m_window->type("objectSearch", "warehouse:WH_LINK");
        QTRY_COMPARE(m_window->rows("objectTable").size(), 0);
        m_window->type("objectSearch", "");
    }

    void typingAValueSurvivesANewListing()
    {
        open();
        showTab("Properties");
        m_window->click("propertiesAdd");
        m_window->type("propertyName", "region");
        m_window->choose("propertyType", "text");
        accept("property");
        m_window->find<ui::WarehousesPage>("warehousesPage")->reveal("ANALYTICS.OPS.RUN_LOG");
        m_window->activateWindow();
        QVERIFY(QTest::qWaitForWindowActive(m_window.get()));
        QWidget* box = m_window->find("property_region");
        box->setFocus();
        QTest::keyClicks(box, "eur");
        m_window->document().readAgain();
        m_window->settle();
        QTest::keyClicks(box, "ope\r");
        TRY_CONTAINS(m_project.read("snowdesk.json"), R"("region":"europe")");
        m_window->settle();
        QTest::keySequence(box, QKeySequence::SelectAll);
        QTest::keyClicks(box, "EU\r");
        TRY_CONTAINS(m_project.read("snowdesk.json"), R"("region":"EU")");
    }

    void cancelsReadingTheAccount()
    {
        pushRoutedLoads();
        open();
        m_window->goTo("Changes");
        m_sandbox.control("hang", R"({"match": "^SHOW TABLES", "when": "before"})");
        m_window->click("planAgain");
        QTRY_COMPARE(m_sandbox.counter("hanging"), 1);
        m_window->click("cancelPush");
        TRY_CONTAINS(m_window->text("changesState"), "Cancelled");
        QTRY_COMPARE(m_sandbox.counter("hanging"), 0);
        m_window->click("changesStateRemedy");
        TRY_CONTAINS(m_window->text("changesState"), "Nothing to do");
    }

    void pointsToAWarehouseThatDiffersInCase()
    {
        open();
        m_sandbox.sql("CREATE WAREHOUSE \"elt_small\"");
        m_window->goTo("Warehouses");
        m_window->document().account.refresh();
        TRY_CONTAINS(rows("warehouseStrip"), "elt_small");
        QGuiApplication::clipboard()->setText(
            "object\twarehouse\nDAILY_SALES\telt_small\nCURRENT_STOCK\tELT_SMALL");
        m_window->click("pasteAssignments");
        accept("paste");
        showTab("Objects");
        m_window->type("objectSearch", "MARTS");
        TRY_CONTAINS(object("DAILY_SALES"), "\"elt_small\"");
        TRY_CONTAINS(m_window->text("warehousesProblem"), "It has \"elt_small\"");
        m_window->photograph("warehouses-namesake");
        m_window->click("warehousesProblemRemedy");
        TRY_CONTAINS(object("CURRENT_STOCK"), "\"elt_small\"");
        QTRY_VERIFY(!m_window->shows("warehousesProblem"));
    }

    void worksOfflineFromTheCache()
    {
        open();
        TRY_CONTAINS(object("STG_ORDERS"), "table");
        m_window.reset();
        const qint64 statements = m_sandbox.counter("statements");
        m_window = std::make_unique<test::TestWindow>();
        m_window->openProject(m_project.path());
        m_window->goTo("Warehouses");
        m_window->clickRow("objectTable", "STG_ORDERS");
        m_window->choose("warehouseChoice", "WH_SATS · Medium");
        TRY_CONTAINS(object("STG_ORDERS"), "WH_SATS | object");
        QCOMPARE(m_sandbox.counter("statements"), statements);
    }
};

SNOWDESK_TEST(WarehousesPageTest);
#include "WarehousesPageTest.moc"
