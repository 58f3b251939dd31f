#include "core/base/Csv.h"

#include "tests/support/Test.h"

#include <rapidcheck.h>

using namespace snowdesk;

class CsvTest : public QObject {
    Q_OBJECT

    static Result<CsvTable> parse(const QString& text)
    {
        return parseCsv(text, {"object", "row_count"}, "f.csv");
    }

private slots:
    void readsASheetHoweverItWasSaved_data()
    {
        QTest::addColumn<QString>("text");
        QTest::addColumn<int>("line");
        QTest::newRow("clean") << "object,row_count\nA.\"b c\",2\n" << 2;
        QTest::newRow("semicolons") << "sep=;\r\nOBJECT;Row Count\r\n\"A.\"\"b c\"\"\";2" << 3;
        QTest::newRow("tabs") << " Object \trow-count\t\r A.\"b c\" \t 2\t\r" << 2;
        QTest::newRow("title") << "Sizes, by object\n\nobject,row_count\n,\n\nA.\"b c\",2\n,,\n" << 6;
        QTest::newRow("tall title") << "\"Two\nlines\"\nrow_count,object\n2,A.\"b c\"" << 4;
    }

    void readsASheetHoweverItWasSaved()
    {
        QFETCH(QString, text);
        const auto table = parse(text);
        VERIFY_OK(table);
        QCOMPARE(table->rows.size(), 1);
        QTEST(table->rows[0].line, "line");
        QCOMPARE(table->value(table->rows[0], "object"), "A.\"b c\"");
        QCOMPARE(table->value(table->rows[0], "row_count"), "2");
    }

    void namesTheFaultyLine()
    {
        VERIFY_FAILS(parse("name,size\na,1"), "No header row names the columns object, row_count");
        VERIFY_FAILS(parse("object,row_count,Object"), "f.csv:1: Two columns are named object");
        VERIFY_FAILS(parse("object,row_count\na,1\n\"b,2\nc,3"), "f.csv:3: A double quote");
        VERIFY_FAILS(parse("object,row_count\na,1,000"), "f.csv:2: The row has more cells");
    }

    void refusesASheetPastItsLimits()
    {
        VERIFY_FAILS(parseCsv("a\n" + QString("1\n").repeated(1000001), {"a"}, "s.csv"), "1,000,000 rows");
        VERIFY_FAILS(parseCsv("a\n1" + QString(5000001, ','), {"a"}, "s.csv"), "s.csv:2: A sheet may have");
        const auto padded = parseCsv("a\n1\n" + QString(",,,,,,,,,\n").repeated(600000), {"a"}, "s.csv");
        VERIFY_OK(padded);
        QCOMPARE(padded->rows.size(), 1);
    }

    void guardsFormulas()
    {
        QCOMPARE(writeCsv({{"=1+1", "-2", "@a,b", "-A1"}}), "'=1+1,-2,\"'@a,b\",'-A1\n");
    }

    void readsWhatItWrites()
    {
        QVERIFY(rc::check([] {
            const QString cell =
                QString::fromStdString(
                    *rc::gen::container<std::string>(rc::gen::elementOf(std::string("a1 ,;|\t\n\"'=-"))))
                    .trimmed();
            const auto table = parse(writeCsv({{"object", "row_count"}, {cell, "1"}}));
            RC_ASSERT(table && table->rows.size() == 1 && table->rows[0].cells[0] == cell);
        }));
    }
};

SNOWDESK_TEST(CsvTest);
#include "CsvTest.moc"
