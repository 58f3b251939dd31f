#include "core/migration/ClassicUses.h"
#include "tests/core/migration/ScannerSamples.h"
#include "tests/support/Test.h"

#include <QRegularExpression>
#include <QStringEncoder>

#include <rapidcheck.h>

using namespace snowdesk;
using namespace snowdesk::migration;

class ScannerTest : public QObject {
    Q_OBJECT

private slots:
    void findsEachUseAndNothingElse()
    {
        QStringList expected;
        for (const auto& [file, bytes] : samples.asKeyValueRange()) {
            const QString text(bytes);
            for (const auto& mark : QRegularExpression("@@([a-z-]+)").globalMatch(text)) {
                const int line = int(text.first(mark.capturedStart()).count('\n')) + 1;
                expected.append(Place{file, line}.text() + ' ' + mark.captured(1));
            }
        }
        const test::Folder folder(samples);
        const auto scan = scanFolder(folder.path());
        VERIFY_OK(scan);
        QStringList found;
        for (const Finding& finding : scan->findings) {
            found.append(finding.place.text() + ' ' + finding.code);
        }
        QCOMPARE(found, expected);
        VERIFY_FAILS(scanFolder(folder.path("absent")), "no such folder");
    }

    void readsFilesAsTheyAreSaved()
    {
        const QString source = "// A writer\nimport net.snowflake.ingest.streaming.*;\n";
        const auto utf16 = [](const QString& text) -> QByteArray {
            return QStringEncoder(QStringConverter::Utf16LE, QStringConverter::Flag::WriteBom)(text);
        };
        const test::Folder folder(test::FileContents{
            {"Mac.java", QString(source).replace('\n', '\r').toUtf8()},
            {"Marked.java", "\xEF\xBB\xBF" + source.toUtf8()},
            {"UPPER.JAVA", source.toUtf8()},
            {"Wide.java", utf16(source)},
            {"pom.xml", utf16("<?xml version='1.0' encoding='UTF-16'?>\n"
                              "<dependency><artifactId>snowflake-ingest-sdk</artifactId></dependency>")}});
        Meter meter;
        const auto scan = scanFolder(folder.path(), {}, &meter);
        VERIFY_OK(scan);
        QStringList found;
        for (const Finding& finding : scan->findings) {
            found.append(finding.place.text() + ' ' + finding.code);
        }
        QCOMPARE(found, QStringList({"Mac.java:2 import", "Marked.java:2 import", "UPPER.JAVA:2 import",
                                     "Wide.java:2 import", "pom.xml:2 dependency"}));
        QCOMPARE(meter.percent(), 100);

        const std::stop_source stop;
        stop.request_stop();
        VERIFY_FAILS(scanFolder(folder.path(), stop.get_token()), "Cancelled");
    }

    void tellsTheTwoInsertRowsApart()
    {
        const auto findings = classicUses("import net.snowflake.ingest.streaming.*; class A { "
                                          "void f(SnowflakeStreamingIngestChannel c) { "
                                          "c.insertRows(new Rows<K, V>(a, b), t); c.insertRows(r, s, t); } }",
                                          {});
        QCOMPARE(findings.size(), 3);
        VERIFY_CONTAINS(findings[1].replacement, "one offset is gone");
        QVERIFY(!findings[2].replacement.contains("one offset"));
    }

    void survivesDamagedSources()
    {
        QVERIFY(rc::check([] {
            QString text(samples["Plain.java"]);
            for (int cuts = *rc::gen::inRange(1, 30); cuts > 0; --cuts) {
                const auto at = *rc::gen::resize(100, rc::gen::inRange<qsizetype>(0, text.size()));
                text.replace(at, *rc::gen::inRange(0, 9), *rc::gen::elementOf(std::string("(){}[]<>.\";")));
            }
            for (const Finding& finding : classicUses(text, {})) {
                RC_ASSERT(finding.place.line >= 1 && finding.place.line <= text.count('\n') + 1);
            }
        }));
    }
};

SNOWDESK_TEST(ScannerTest);
#include "ScannerTest.moc"
