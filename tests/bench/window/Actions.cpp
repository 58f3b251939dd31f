#include "tests/bench/window/Driver.h"
#include "ui/theme/Theme.h"

#include <QAbstractItemView>
#include <QAction>
#include <QComboBox>
#include <QHeaderView>
#include <QLineEdit>
#include <QPointer>
#include <QTabBar>
#include <QTableView>
#include <QTest>

#include <cstdio>
#include <ctime>

namespace snowdesk::bench {
namespace {

void locate(Driver& driver, const QString& words)
{
    driver.window.findChild<QAction*>("findAnything")->trigger();
    driver.type("locatorField", words);
    QTest::keyClick(driver.find("locatorField"), Qt::Key_Return);
    driver.waitUntil([locator = QPointer(driver.window.findChild<QWidget*>("locator"))] {
        return !locator || locator->isHidden();
    });
}

void assignSelection(Driver& driver, const QString& warehouse = "WH_HEAVY")
{
    auto* choice = driver.find<QComboBox>("warehouseChoice");
    choice->setCurrentIndex(choice->findText(warehouse, Qt::MatchStartsWith));
    emit choice->activated(choice->currentIndex());
}

void open(Driver& driver, const QString& project)
{
    driver.window.show();
    driver.window.activateWindow();
    QTest::qWait(200);
    driver.measure("open, sign in and plan", [&] {
        driver.window.openProject(project, "sandbox");
        driver.waitUntil([&] { return driver.window.document().changes.plan() != nullptr; });
    });
}

void showObjects(Driver& driver)
{
    driver.measure("show the objects", [&] {
        driver.click("goToWarehouses");
        driver.waitForRows("objectTable");
    });
}

void workOnObjects(Driver& driver)
{
    auto* table = driver.find<QTableView>("objectTable");
    driver.measure("filter", [&] { driver.type("objectSearch", "h_"); });
    driver.measure("sort", [&] { table->sortByColumn(0, Qt::DescendingOrder); });
    driver.measure("select all", [&] { QTest::keySequence(table, QKeySequence::SelectAll); });
    driver.measure("sort the selection", [&] { table->sortByColumn(0, Qt::AscendingOrder); });
    driver.measure("assign them all", [&] { assignSelection(driver); });
    driver.measure("undo", [&] { driver.click("undo"); });
    driver.measure("regenerate", [&] { driver.click("regenerate"); });
    driver.measure("edit a rule", [&] {
        driver.find<QTabBar>("warehouseTabs")->setCurrentIndex(1);
        driver.click("rulesAdd");
        driver.type("ruleName", "S_*1");
        driver.type("rule_warehouse", "WH_LINKS");
        driver.click("ruleAccept");
    });
}

void workOnProcedures(Driver& driver)
{
    // The last procedure of the script is the largest, where the input has a large one.
    const QString name = driver.window.document()
                             .project.current()
                             ->app->script.procedures.last()
                             .inEffect()
                             .procedure.name.last();
    driver.measure("Ctrl+K to a procedure", [&] { locate(driver, name + " procedure"); });
    driver.measure("type in the editor", [&] { driver.type("bodyEditor", "/* typed */ "); });
    driver.measure("save it", [&] { driver.click("saveOverride"); });
    driver.measure("show the plan and a diff", [&] {
        driver.click("goToChanges");
        driver.waitForRows("stepTable");
    });
}

void pushAndLookBack(Driver& driver)
{
    driver.measure("push", [&] {
        driver.click("push");
        driver.waitUntil([&] { return !driver.window.document().changes.pushing(); });
    });
    driver.measure("show its history", [&] {
        driver.find<QTabBar>("changesTabs")->setCurrentIndex(3);
        driver.waitForRows("pushedStepTable");
    });
    driver.measure("assign them all again", [&] {
        driver.click("goToWarehouses");
        driver.find<QTabBar>("warehouseTabs")->setCurrentIndex(0);
        assignSelection(driver);
    });
}

void watchChannels(Driver& driver)
{
    driver.measure("show the channels", [&] {
        driver.window.document().channels.setWanted(true);
        driver.click("goToChannels");
        driver.waitForRows("channelTable");
    });
    auto* table = driver.find<QTableView>("channelTable");
    driver.measure("sort, select and filter them", [&] {
        table->sortByColumn(0, Qt::DescendingOrder);
        table->selectRow(0);
        driver.type("channelSearch", "_1");
        driver.find<QLineEdit>("channelSearch")->clear();
    });
    driver.measure("polls landing for 5 s", [] { QTest::qWait(5000); });
    driver.measure("switch theme", [] { ui::Theme::instance().setMode(ui::ThemeMode::Dark); });

    driver.click("pausePolling");
    QTest::qWait(3000);
    const std::clock_t before = std::clock();
    QEventLoop idle;
    QTimer::singleShot(5000, &idle, &QEventLoop::quit);
    idle.exec();
    std::printf("{\"percent\": %.2f}\n", double(std::clock() - before) / CLOCKS_PER_SEC / 5 * 100);
}

} // namespace

void timeActions(const QString& project)
{
    Driver driver;
    open(driver, project);
    showObjects(driver);
    workOnObjects(driver);
    workOnProcedures(driver);
    pushAndLookBack(driver);
    watchChannels(driver);
}

// Each ends when the file is saved, and the table, the plan and the out-of-date marks are current.
void timeEdits(const QString& project)
{
    Driver driver;
    open(driver, project);
    showObjects(driver);
    auto* table = driver.find<QTableView>("objectTable");
    for (int round = 1; round <= 11; ++round) {
        table->selectRow(table->model()->rowCount() * round / 12);
        QTest::qWait(500);
        driver.measure("assign one", [&] { assignSelection(driver, "WH_LINKS"); });
        driver.measure("undo that", [&] { driver.click("undo"); });
    }
}

} // namespace snowdesk::bench
