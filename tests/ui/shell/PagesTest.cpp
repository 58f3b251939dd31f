#include "core/base/Files.h"
#include "tests/support/Sandbox.h"
#include "tests/ui/support/TestWindow.h"
#include "ui/widgets/Page.h"

#include <QSettings>

using namespace snowdesk;

class PagesTest : public QObject {
    Q_OBJECT

private slots:
    void theStoredPageAloneIsCreated_data()
    {
        QTest::addColumn<QString>("stored");
        QTest::addColumn<QString>("id");
        QTest::newRow("an id") << "migration" << "migration";
        QTest::newRow("a page that is gone") << "gone" << "connector";
        for (const char* title :
             {"Overview", "Connector", "Warehouses", "Channels", "Migration", "Changes"}) {
            QTest::addRow("%s, as 0.2.0 stored it", title) << title << QString(title).toLower();
        }
    }

    void theStoredPageAloneIsCreated()
    {
        QFETCH(QString, stored);
        QFETCH(QString, id);
        const test::Sandbox sandbox;
        const QString setting = "pages/" + projectKey(sandbox.project());
        QSettings().setValue(setting, stored);
        test::TestWindow window;
        window.openProject(sandbox.project());
        QTRY_VERIFY_WITH_TIMEOUT(window.shows(id + "Page"), 30000);
        QCOMPARE(window.findChildren<ui::Page*>().size(), 1);
        QCOMPARE(QSettings().value(setting).toString(), id);
    }

    void theOverviewSpeaksForPagesThatDoNotExistYet()
    {
        const test::Sandbox sandbox;
        QSettings().setValue("pages/" + projectKey(sandbox.project()), "overview");
        test::TestWindow window;
        window.openProject(sandbox.project());
        TRY_CONTAINS(window.text("figureOfConnector"), "procedures");
        TRY_CONTAINS(window.text("figureOfWarehouses"), "loads");
        QCOMPARE(window.text("figureOfChanges"), "Unknown");
        QCOMPARE(window.findChildren<ui::Page*>().size(), 1);
        window.click("tileOfWarehouses");
        QVERIFY(window.shows("warehousesPage"));
    }
};

SNOWDESK_TEST(PagesTest);
#include "PagesTest.moc"
