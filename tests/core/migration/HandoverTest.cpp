#include "core/migration/Handover.h"

#include "core/base/Json.h"
#include "tests/support/Test.h"

using namespace snowdesk;
using namespace snowdesk::migration;

class HandoverTest : public QObject {
    Q_OBJECT

    static TableProgress scans(const QString& name = "SCANS")
    {
        return {.table = {"DB", "S", name},
                .channels = {{"EAST", "EAST", "00048"}, {"WEST", "WEST", "18446744073709551616"}}};
    }

    static Status import(const QString& text, const QList<TableProgress*>& tables)
    {
        TRY_LET(sheet, parseCsv(text, recordColumns, "r.csv"));
        return importRecords(sheet, "r.csv", tables);
    }

    static QString states(const TableProgress& table)
    {
        QStringList words;
        for (const Comparison& row : compareRecords(table)) {
            words.append(row.channel.classicName + ' ' + agreementName(row.agreement));
        }
        return words.join(", ");
    }

private slots:
    void comparesRecords_data()
    {
        QTest::addColumn<QString>("sheet");
        QTest::addColumn<QString>("expected");
        QTest::newRow("as saved")
            << "Offsets\r\n\r\nOffset;Channel\r\n00048;east\r\n;\r\n18446744073709551616;WEST"
            << "EAST matching, WEST matching";
        QTest::newRow("off by one") << "channel,offset\nEAST,49\nWEST,18446744073709551615"
                                    << "EAST behind, WEST ahead";
        QTest::newRow("missing") << "channel,offset\nEAST,x\nNORTH,1"
                                 << "EAST differs, WEST missing record, NORTH missing channel";
        QTest::newRow("other tables") << "table,channel,offset\ns.scans,EAST,48\nS.OTHER,WEST,1"
                                      << "EAST matching, WEST missing record";
    }

    void comparesRecords()
    {
        QFETCH(QString, sheet);
        TableProgress table = scans();
        table.clientOffsets["STALE"] = "1";
        VERIFY_OK(import(sheet, {&table}));
        QTEST(states(table), "expected");
    }

    void refusesBadRecords_data()
    {
        QTest::addColumn<QString>("sheet");
        QTest::addColumn<QString>("error");
        QTest::newRow("rounded") << "channel,offset\nEAST,48\nWEST,1.84467E+19"
                                 << "r.csv:3: The offset 1.84467E+19";
        QTest::newRow("grouped") << "channel;offset\nEAST;1.048" << "r.csv:2: The offset 1.048";
        QTest::newRow("twice") << "channel,offset\nEAST,48\neast,49"
                               << "r.csv:3: The channel east has another";
        QTest::newRow("no name") << "channel,offset\n,48" << "r.csv:2: The row names no channel";
        QTest::newRow("two lines") << "channel,offset,new channel\nEAST,48,\"A\nB\""
                                   << "r.csv:2: The new channel's name holds a line break";
        QTest::newRow("empty") << "channel,offset\n" << "No row";
        QTest::newRow("merged") << "channel,offset,new channel\nEAST,48,west"
                                << "r.csv:2: Both EAST and WEST";
    }

    void refusesBadRecords()
    {
        QFETCH(QString, sheet);
        QFETCH(QString, error);
        TableProgress table = scans();
        VERIFY_FAILS(import(sheet, {&table}), error);
    }

    void neverGuessesTheTable()
    {
        TableProgress first = scans();
        TableProgress second = scans("OTHER");
        VERIFY_FAILS(import("channel,offset\nEAST,48", {&first, &second}), "r.csv:2: More than one channel");
        VERIFY_OK(import("table,channel,offset\nDB.S.OTHER,EAST,48", {&first, &second}));
        QVERIFY(first.clientOffsets.isEmpty());
        QCOMPARE(second.clientOffsets.value("EAST"), "48");
    }

    void offersTheRecordsForEditing()
    {
        TableProgress table = scans();
        table.clientOffsets["EAST"] = "48";
        QCOMPARE(recordsCsv({table}), "channel,offset\nEAST,48\nWEST,\n");
        VERIFY_CONTAINS(recordsCsv({table, scans("OTHER")}), "DB.S.SCANS,WEST,\nDB.S.OTHER,EAST,\n");
    }

    void exportsOffsetsAsText()
    {
        TableProgress table = scans();
        const Json channels = Json::parse(handoverJson({table}).toStdString())["tables"][0]["channels"];
        QCOMPARE(textAt(channels[0], "offset"), "00048");
        QCOMPARE(textAt(channels[1], "offset"), "18446744073709551616");
        VERIFY_OK(import(handoverCsv({table}), {&table}));
        QCOMPARE(table.clientOffsets.values(), QStringList({"00048", "18446744073709551616"}));
    }

    void namesKafkaChannels()
    {
        TableProgress table{.channels = {{"sink_orders_7"}}};
        VERIFY_OK(nameChannels(table, {"sink"}));
        QCOMPARE(table.channels[0].newName, "SINK_sink_orders_7");
        VERIFY_OK(nameChannels(table, {"sink", true}));
        QCOMPARE(table.channels[0].newName, "SINK_orders_7");
        VERIFY_CONTAINS(handoverJson({table}), "classic.offset.migration.include.connector.name\": \"true");
        VERIFY_FAILS(nameChannels(table, {"other", true}), "does not start with");
        table = scans();
        VERIFY_FAILS(nameChannels(table, {"sink"}), "EAST is not named TOPIC_PARTITION");
    }
};

SNOWDESK_TEST(HandoverTest);
#include "HandoverTest.moc"
