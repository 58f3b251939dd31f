#include "core/streaming/Offsets.h"

#include "tests/support/Test.h"

#include <rapidcheck.h>

using namespace snowdesk::streaming;

class OffsetsTest : public QObject {
    Q_OBJECT

private slots:
    void offsetsOrderAsTheirNumbersDo()
    {
        QVERIFY(rc::check([](qint64 a, qint64 b) {
            const Order unequal = a < b ? Order::Before : Order::After;
            RC_ASSERT(compareOffsets(QString::number(a), QString::number(b)) ==
                      (a == b ? Order::Same : unequal));
        }));
        QCOMPARE(compareOffsets(u"99999999999999999998", u"99999999999999999999"), Order::Before);
        QCOMPARE(compareOffsets(u"0010", u"9"), Order::After);
        QCOMPARE(compareOffsets(u"007", u"7"), Order::Same);
        QCOMPARE(compareOffsets(u"log.3:9", u"log.3:10"), Order::Before);
        QCOMPARE(compareOffsets(u"", u"0"), Order::Before);
        QCOMPARE(compareOffsets(u"log.4:9", u"log.3:10"), Order::Unknown);
        QCOMPARE(compareOffsets(u"abc", u"abd"), Order::Unknown);
    }

    void listsSortByTheFinalNumber()
    {
        QStringList names = {"P_10", "950", "P_2", "P_02", "0048", "P_", "1000"};
        std::ranges::sort(names, naturallyBefore);
        QCOMPARE(names, QStringList({"0048", "950", "1000", "P_", "P_02", "P_2", "P_10"}));
    }
};

SNOWDESK_TEST(OffsetsTest);
#include "OffsetsTest.moc"
