#include "core/streaming/ChannelStore.h"

#include "core/base/Files.h"
#include "tests/core/streaming/Simulation.h"
#include "tests/support/Test.h"

#include <QSqlQuery>

using namespace snowdesk;
using namespace snowdesk::streaming;
using test::Simulation;

class ChannelStoreTest : public QObject {
    Q_OBJECT

private slots:
    void aRestartKeepsWhatWasLearned()
    {
        Simulation before;
        before.statuses["A"].lastError = {"Old error", "3", oneDay};
        before.run(11 * oneMinute, 2 * oneSecond);
        VERIFY_OK(ChannelStore::open("restart", before.now)->save(before.fleet.records(), before.now));

        Simulation after;
        after.fleet.restore(ChannelStore::open("restart", before.now)->records().value());
        const Record& saved = *before.fleet.records().first();
        const Record& restored = *after.fleet.records().first();
        QCOMPARE(restored.track.status, saved.track.status);
        QCOMPARE(restored.events.last().text, saved.events.last().text);
        QCOMPARE(restored.series.rowsPerSecond(), 5.0);

        after.statuses = before.statuses;
        after.now = before.now + oneHour;
        after.poll();
        QCOMPARE(after.health(), "stalled");
        QVERIFY(ChannelStore::open("another account", before.now)->records()->isEmpty());
        QVERIFY(ChannelStore::open("restart", before.now + 36 * oneDay)->records()->isEmpty());
    }

    void historyThinsWithAgeAndStopsGrowing()
    {
        Simulation account;
        account.interval = 5 * oneMinute;
        for (int day = 0; day < 45; ++day) {
            account.run(20 * oneHour, account.interval);
            account.run(4 * oneHour);
        }
        const Record& record = *account.fleet.records().first();
        const QList<Series::Point>& month = record.series.levels.back();
        QCOMPARE(month.size(), 120);
        float rows = 0;
        for (const Series::Point& point : month.mid(100, 4)) {
            rows += point.inserted;
        }
        QCOMPARE(rows, 20 * 12 * 10);

        VERIFY_OK(ChannelStore::open("month", account.now)->save({&record}, account.now));
        QSqlDatabase file = QSqlDatabase::addDatabase("QSQLITE", "inspect");
        file.setDatabaseName(dataPath("channels.sqlite"));
        QVERIFY(file.open());
        QSqlQuery size = file.exec("SELECT LENGTH(data) FROM records WHERE account = 'month'");
        QVERIFY(size.next() && size.value(0).toInt() < 20'000);
        size.finish();

        file.exec("UPDATE records SET data = SUBSTR(data, 1, 3000) WHERE account = 'month'");
        QVERIFY(ChannelStore::open("month", account.now)->records()->isEmpty());
    }
};

SNOWDESK_TEST(ChannelStoreTest);
#include "ChannelStoreTest.moc"
