#include "ui/channels/ChannelsPage.h"

#include "core/base/Csv.h"
#include "core/base/Json.h"
#include "tests/support/Sandbox.h"
#include "tests/ui/support/TestWindow.h"
#include "ui/channels/HeatMap.h"
#include "ui/widgets/FactList.h"
#include "ui/widgets/TableView.h"
#include "ui/widgets/TimeChart.h"

#include <QClipboard>
#include <QDBusConnection>
#include <QGuiApplication>
#include <QScrollBar>
#include <QSettings>
#include <QSpinBox>
#include <QTabWidget>

using namespace snowdesk;

// Stands in for the desktop's notification service, on a bus of its own.
class Desktop : public QObject {
    Q_OBJECT
    Q_CLASSINFO("D-Bus Interface", "org.freedesktop.Notifications")

public:
    QStringList notices;

    bool start()
    {
        m_bus.start("dbus-daemon", {"--session", "--print-address", "--address=unix:dir=" + m_folder.path()});
        if (!m_bus.waitForReadyRead()) {
            return false;
        }
        const QByteArray address = m_bus.readLine().trimmed();
        qputenv("DBUS_SESSION_BUS_ADDRESS", address);
        QDBusConnection bus = QDBusConnection::connectToBus(address, "desktop");
        return bus.registerObject("/org/freedesktop/Notifications", this, QDBusConnection::ExportAllSlots) &&
               bus.registerService("org.freedesktop.Notifications");
    }

    ~Desktop() override
    {
        m_bus.terminate();
        m_bus.waitForFinished();
    }

public slots:
    uint Notify(const QString& /*program*/, uint /*replaces*/, const QString& /*icon*/, const QString& title,
                const QString& body, const QStringList& /*actions*/, const QVariantMap& /*hints*/,
                int /*timeout*/)
    {
        notices.append(title + '\n' + body);
        return notices.size();
    }

private:
    QTemporaryDir m_folder;
    QProcess m_bus;
};

class ChannelsPageTest : public QObject {
    Q_OBJECT

    test::Sandbox m_sandbox;
    Desktop m_desktop;
    std::unique_ptr<test::TestWindow> m_window;

    QString badge() { return m_window->find("goToChannels")->accessibleDescription(); }

    QString rowOf(const QString& name) const
    {
        return m_window->rows("channelTable").filter(name + ' ').value(0);
    }

    ui::ChannelsPage* page() const { return m_window->findChild<ui::ChannelsPage*>(); }
    void showTab(int index) { m_window->find<QTabWidget>("channelTabs")->setCurrentIndex(index); }
    QString errorLog() { return m_window->find("errorLog")->property("plainText").toString(); }

    void openAndConnect()
    {
        m_window = std::make_unique<test::TestWindow>();
        m_window->openProject(m_sandbox.project());
        m_window->goTo("Channels");
        TRY_CONTAINS(m_window->text("channelsStateRemedy"), "Connect to sandbox");
        QVERIFY(page()->channels().isEmpty());
        m_window->click("channelsStateRemedy");
    }

    // Until then the rows still change places.
    void waitUntilChannelsFlow() { TRY_CONTAINS(rowOf("WEB_CLICKS_0"), "flowing"); }

    void makeATillRejectRows()
    {
        m_sandbox.control("channel", toBytes({{"pipe", "INGEST.EVENTS.\"TILL_RECEIPTS-STREAMING\""},
                                              {"name", "TILLS_2"},
                                              {"rejectRate", 5},
                                              {"errorMessage", "<b>Bad</b> row"}}));
    }

    void openARejectingTill()
    {
        makeATillRejectRows();
        TRY_CONTAINS(rowOf("TILLS_2"), "rejecting");
        m_window->clickRow("channelTable", "TILLS_2");
    }

    void mute(const QString& channel)
    {
        m_window->clickRow("channelTable", channel);
        m_window->click("muteChannel");
        m_window->click("muteAccept");
    }

    void expectLoyaltyScansEverySecond()
    {
        m_window->clickRow("channelTable", "SCANS_EAST");
        m_window->click("declareRhythm");
        m_window->choose("choiceScope", "Every channel of LOYALTY_SCANS");
        m_window->choose("rhythmUnit", "seconds");
        m_window->find<QSpinBox>("rhythmAmount")->setValue(1);
        m_window->photograph("channels-rhythm");
        m_window->click("rhythmAccept");
        TRY_CONTAINS(rowOf("SCANS_WEST"), "stalled");
        TRY_CONTAINS(m_desktop.notices.join('\n'), "LOYALTY_SCANS: 2 channels need attention");
    }

    void acknowledgeAll()
    {
        m_window->click("acknowledgeAll");
        QTRY_COMPARE(badge(), "");
    }

private slots:
    void init()
    {
        QVERIFY2(m_desktop.start(), "dbus-daemon did not start");
        QSettings().setValue("channels/intervalMs", 1000);
        QSettings().setValue("channels/listingIntervalMs", 1000);
        m_sandbox.control("channel",
                          toBytes({{"pipe", "INGEST.EVENTS.\"STOCK_MOVES-STREAMING\""}, {"reopenRate", 0}}));
        openAndConnect();
        TRY_CONTAINS(m_window->text("channelsStateRemedy"), "Watch channels");
        m_window->click("channelsStateRemedy");
        TRY_CONTAINS(rowOf("WEB_CLICKS_13"), "invalid");
        TRY_CONTAINS(rowOf("SHOP_ORDERS_7"), "rejecting");
    }

    void cleanup()
    {
        m_window.reset();
        QCOMPARE(m_sandbox.counter("channelWrites"), 0);
    }

    void listsWorstFirstAndMoves()
    {
        TRY_CONTAINS(rowOf("WEB_CLICKS_0"), "flowing");
        const QStringList rows = m_window->rows("channelTable");
        QCOMPARE(rows.size(), 69);
        VERIFY_CONTAINS(rows.value(0), "WEB_CLICKS_13 CLICKSTREAM_PIPE | invalid");
        VERIFY_CONTAINS(rows.value(1), "SHOP_ORDERS_7 ORDER_EVENTS_PIPE | rejecting");
        VERIFY_CONTAINS(rowOf("SCANS_EAST"),
                        "classic | learning | 00000000000048213377 | unknown | unknown | unknown");
        VERIFY_CONTAINS(rowOf("ELASTIC"), "| not used |");
        TRY_CONTAINS(m_window->text("channelsPageSubtitle"), "69 channels, read ");
        QCOMPARE(badge(), "2");
        QTRY_COMPARE(m_desktop.notices.filter("CLICKSTREAM_PIPE: WEB_CLICKS_13 is invalid").size(), 1);
        m_window->photograph("channels");
    }

    void tilesAndSearchFilterTheTableAndTheExport()
    {
        QTRY_COMPARE(m_window->text("tileFailing"), "2 Failing");
        m_window->click("tileFailing");
        QTRY_COMPARE(m_window->rows("channelTable").size(), 2);
        m_window->type("channelSearch", "order_events");
        m_window->click("exportChannels");
        m_window->pickFile(m_sandbox.dir() + "/export.csv");
        TRY_CONTAINS(m_window->text("channelsReport"), "Exported 1 channel");
        m_window->click("channelsReportDismiss");
        const auto sheet = readCsv(m_sandbox.dir() + "/export.csv", {"name", "health"});
        VERIFY_OK(sheet);
        QCOMPARE(sheet->value(sheet->rows.first(), "health"), "rejecting");

        m_window->type("channelSearch", "no such channel");
        TRY_CONTAINS(m_window->text("channelListState"), "No channel matches");
        page()->reveal("INGEST.EVENTS.CLICKSTREAM_PIPE", "WEB_CLICKS_20");
        QTRY_COMPARE(m_window->text("channelTitle"), "WEB_CLICKS_20");
        QTRY_COMPARE(m_window->rows("channelTable").size(), 69);
    }

    void selectionAndScrollHoldStillAsAFaultRises()
    {
        waitUntilChannelsFlow();
        page()->reveal("INGEST.EVENTS.CLICKSTREAM_PIPE", "WEB_CLICKS_20");
        QTRY_COMPARE(m_window->text("channelTitle"), "WEB_CLICKS_20");
        auto* table = m_window->find<ui::TableView>("channelTable");
        const int scroll = table->verticalScrollBar()->value();
        QVERIFY(scroll > 0);
        makeATillRejectRows();
        TRY_CONTAINS(m_window->rows("channelTable").mid(0, 3).join('\n'), "TILLS_2 ");
        QTRY_COMPARE(m_window->text("channelTitle"), "WEB_CLICKS_20");
        QCOMPARE(table->verticalScrollBar()->value(), scroll);
        TRY_CONTAINS(m_desktop.notices.join('\n'), "&lt;b&gt;Bad&lt;/b&gt; row");
    }

    void theHeatMapOpensAChannel()
    {
        auto* map = m_window->find<ui::HeatMap>("channelHeatMap");
        const QPoint first(4, map->fontMetrics().height() + 6);
        QTest::mouseClick(map, Qt::LeftButton, {}, first);
        QTRY_COMPARE(m_window->text("channelTitle"), "DEPOT_0");
    }

    void thePaneExplainsAndWakesAWarehouseOnlyOnRequest()
    {
        makeATillRejectRows();
        m_window->clickRow("channelTable", "SHOP_ORDERS_7");
        TRY_CONTAINS(m_window->text("channelReason"), "NULL result in a non-nullable column");
        auto* chart = m_window->find<ui::TimeChart>("rejectionChart");
        QTRY_VERIFY(!chart->points().isEmpty());
        QTest::mouseMove(chart, chart->rect().center());
        VERIFY_CONTAINS(chart->readout(), " rows/s at ");
        m_window->photograph("channels-detail");
        showTab(1);
        QCOMPARE(m_window->find<ui::FactList>("channelFacts")->value("Status code"), "SUCCESS");
        showTab(2);
        TRY_CONTAINS(m_window->rows("channelTimeline").join('\n'), "Rejecting.");
        m_window->photograph("channels-timeline");

        m_window->settle();
        const qint64 woken = m_sandbox.counter("warehouseStatements");
        showTab(3);
        TRY_CONTAINS(m_window->text("lastError"), "At or before offset");
        m_window->click("loadErrorHistory");
        TRY_CONTAINS(errorLog(), "Rows rejected: 1");
        m_window->click("loadRejectedRows");
        TRY_CONTAINS(errorLog(), R"(Row: {"ORDER_NUMBER":null})");
        QCOMPARE(m_sandbox.counter("warehouseStatements"), woken + 2);
        m_window->photograph("channels-errors");

        m_window->clickRow("channelTable", "TILLS_2");
        QCOMPARE(errorLog(), "");
        m_window->click("loadRejectedRows");
        TRY_CONTAINS(errorLog(), "SET ERROR_LOGGING = TRUE");
    }

    void aSlowErrorLogCanBeCancelled()
    {
        m_window->clickRow("channelTable", "SHOP_ORDERS_7");
        showTab(3);
        m_sandbox.control("hang", R"({"match": "CHANNEL_HISTORY"})");
        m_window->click("loadErrorHistory");
        QTRY_COMPARE(m_sandbox.counter("hanging"), 1);
        m_window->click("errorLogWorkCancel");
        QTRY_COMPARE(m_sandbox.counter("hanging"), 0);
        QVERIFY(!m_window->shows("errorLogWork"));
    }

    void theKeyboardReachesEverything()
    {
        openARejectingTill();
        m_window->activateWindow();
        QTRY_VERIFY(m_window->isActiveWindow());
        const auto press = [this](const QString& name, Qt::Key key) {
            m_window->find(name)->setFocus();
            QTest::keyClick(m_window->find(name), key);
        };
        showTab(0);
        auto* chart = m_window->find<ui::TimeChart>("throughputChart");
        QTRY_VERIFY(!chart->points().isEmpty());
        press("throughputChart", Qt::Key_Left);
        VERIFY_CONTAINS(chart->accessibleDescription(), " rows/s at ");
        press("copyChannel", Qt::Key_Space);
        VERIFY_CONTAINS(QGuiApplication::clipboard()->text(), "Table: INGEST.EVENTS.TILL_RECEIPTS\n");

        press("channelTable", Qt::Key_Escape);
        QVERIFY(!m_window->shows("channelTitle"));
        press("tileAll", Qt::Key_Right);
        QTRY_COMPARE(m_window->rows("channelTable").size(), 3);
        press("tileFailing", Qt::Key_Left);
        m_window->clickRow("channelTable", "TILLS_2");
    }

    void acknowledgeMuteAndDeclareARhythm()
    {
        openARejectingTill();
        QCOMPARE(badge(), "3");
        m_window->click("acknowledge");
        QTRY_COMPARE(badge(), "2");
        mute("WEB_CLICKS_13");
        QTRY_COMPARE(badge(), "1");

        expectLoyaltyScansEverySecond();
        QCOMPARE(badge(), "3");
        acknowledgeAll();
    }

    void aFailingPipeLeavesThePageWorking()
    {
        waitUntilChannelsFlow();
        m_sandbox.control("pipe", R"({"match": "STOCK", "times": -1, "status": 503})");
        TRY_CONTAINS(m_window->text("channelsProblem"),
                     "STOCK_MOVES-STREAMING\": The account answered HTTP 503");
        const QString before = rowOf("WEB_CLICKS_0");
        QTRY_VERIFY(rowOf("WEB_CLICKS_0") != before);
        m_sandbox.control("reset");
        m_window->click("channelsProblemRemedy");
        QTRY_COMPARE(m_window->text("channelsProblem"), "");
    }

    void pauseHoldsTheReadings()
    {
        waitUntilChannelsFlow();
        acknowledgeAll();
        m_window->click("pausePolling");
        TRY_CONTAINS(m_window->text("channelsPageSubtitle"), "Paused, read 2 s ago");
        QCOMPARE(badge(), "?");
        const QString before = rowOf("WEB_CLICKS_0");
        m_window->click("pausePolling");
        QTRY_VERIFY(rowOf("WEB_CLICKS_0") != before);
    }

    void historyAndChoicesSurviveARestart()
    {
        waitUntilChannelsFlow();
        mute("WEB_CLICKS_13");
        expectLoyaltyScansEverySecond();
        acknowledgeAll();
        const qsizetype noticed = m_desktop.notices.size();
        m_window.reset();
        QVERIFY(jobPool().waitForDone(30000));
        const qint64 closedAt = streaming::currentTime();
        openAndConnect();
        TRY_CONTAINS(rowOf("SCANS_WEST"), "stalled");
        m_window->clickRow("channelTable", "WEB_CLICKS_13");
        QTRY_COMPARE(m_window->text("muteChannel"), "Unmute");
        const auto* chart = m_window->find<ui::TimeChart>("latencyChart");
        QTRY_VERIFY(!chart->points().isEmpty());
        QVERIFY(chart->points().first().at < closedAt);
        QTRY_COMPARE(badge(), "");
        QCOMPARE(m_desktop.notices.size(), noticed);
        m_window->click("muteChannel");
        QTRY_COMPARE(badge(), "1");
    }

    void disconnectingStopsTheMonitor()
    {
        m_window->document().account.disconnectAccount();
        TRY_CONTAINS(m_window->text("channelsState"), "Not connected");
        QCOMPARE(badge(), "off");
        QCOMPARE(m_sandbox.counter("channelWrites"), 0);
    }
};

SNOWDESK_TEST(ChannelsPageTest);
#include "ChannelsPageTest.moc"
