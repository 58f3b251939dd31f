#include "tests/support/Cli.h"
#include "tests/support/Sandbox.h"
#include "tests/ui/support/TestWindow.h"

using namespace snowdesk;

class EnvironmentsTabTest : public QObject {
    Q_OBJECT

private slots:
    void aRefusedConnectionIsGivenItsEnvironment()
    {
        const test::Sandbox demo;
        QCOMPARE(test::cli(demo.project(), {"environment", "define", "prod", "live", "--production"}).exit,
                 0);
        test::TestWindow window;
        window.resize(1280, 720);
        window.openProject(demo.project(), "sandbox");
        ui::AccountLink& account = window.document().account;
        TRY_CONTAINS(account.error().value_or(Error()).text(), "No environment uses the connection sandbox");
        QCOMPARE(demo.counter("logins"), 0);

        window.goTo("Warehouses");
        window.clickTab("warehouseTabs", "Environments");
        window.click("environmentsAdd");
        window.type("environmentName", "dev");
        window.click("environmentAccept");
        TRY_CONTAINS(window.text("environmentProblems"), "neither maps nor shares ANALYTICS");
        VERIFY_CONTAINS(window.text("environmentProblems"), "has no package of its own");
        window.photograph("environment-problems");
        account.signIn();
        QTRY_VERIFY(window.document().changes.plan() != nullptr);
        QVERIFY(window.document().changes.plan()->steps.isEmpty());

        window.clickRow("environmentsTable", "dev");
        window.click("environmentsEdit");
        window.type("environmentShared", "analytics");
        window.type("environmentPackage", "shop_dev_pkg");
        window.type("environmentApplication", "shop_dev");
        window.photograph("environment-dialog");
        window.click("environmentAccept");
        QTRY_VERIFY(!window.shows("environmentProblems"));
        window.settle();
        const Plan plan = *window.document().changes.plan();
        QVERIFY(!hasErrors(plan.diagnostics));
        VERIFY_CONTAINS(plan.script().value(),
                        "CREATE APPLICATION SHOP_DEV FROM APPLICATION PACKAGE SHOP_DEV_PKG");
    }
};

SNOWDESK_TEST(EnvironmentsTabTest);
#include "EnvironmentsTabTest.moc"
