#include "core/workspace/Migrating.h"
#include "tests/support/Folder.h"
#include "tests/support/Test.h"

#include <rapidcheck.h>

using namespace snowdesk;
using namespace snowdesk::migration;

class ProgressFileTest : public QObject {
    Q_OBJECT

private slots:
    void readsWhatItWrites()
    {
        QVERIFY(rc::check([](const std::string& bytes, bool flag) {
            const QString text = "0" + QString::fromLatin1(bytes.c_str());
            Progress progress{.costs = {.creditsPerGigabyte = 0}};
            TableProgress& table = progress.of({"DB", "s", text});
            table = {table.table,
                     Phase::Code,
                     flag ? PipeChoice{PipeChoice::Kind::Transform, text, true, text, {{text, "DATE"}}}
                          : PipeChoice(),
                     {{text, "N", text, "4", 2, text}},
                     {{text, ""}},
                     {text, flag},
                     {text, 3, 1},
                     {{QDateTime::fromMSecsSinceEpoch(1001), Event::Kind::Forced, Phase::Stop, text, text}}};
            const auto again = Progress::parse(progress.serialize(), {});
            RC_ASSERT(again && *again == progress && again->serialize() == progress.serialize());
        }));
    }

    void namesTheFault_data()
    {
        QTest::addColumn<QByteArray>("file");
        QTest::addColumn<QString>("error");
        const auto table = [](const QByteArray& members) {
            return QByteArray(R"({"format": 1, "tables": {"A.B.C": {)" + ('\n' + members) + "}}}");
        };
        QTest::newRow("newer") << QByteArray(R"({"format": 2, "new": 1})") << "is 2, from a newer Snowdesk";
        QTest::newRow("no format") << QByteArray("[]") << "\"format\" must be given";
        QTest::newRow("no settling") << QByteArray(R"({"format": 1, "settleSeconds": 0})")
                                     << "must be from 1";
        QTest::newRow("deep") << QByteArray(100000, '[') << "nests deeper";
        QTest::newRow("step") << table(R"("step": "go")") << "m.json:2: \"step\" must be one of";
        QTest::newRow("number") << table(R"("channels": [{"offset": 7}])")
                                << "m.json:2: \"offset\" must be text";
        QTest::newRow("twice") << table(R"("log": [{}], "scan": {"files": 1}, "log": [])")
                               << "m.json:2: \"log\" is given twice";
        QTest::newRow("fraction") << table(R"("scan": {"findings": 0.5})")
                                  << "\"findings\" must be a whole number";
        QTest::newRow("unknown") << table(R"("note": "")") << "m.json:2: \"note\" is not a known";
    }

    void namesTheFault()
    {
        QFETCH(QByteArray, file);
        QFETCH(QString, error);
        VERIFY_FAILS(Progress::parse(file, "m.json"), error);
    }

    void neverOverwritesAnotherVersion()
    {
        const test::Folder folder(test::FileContents{{"snowdesk.json", R"({"format": 1})"}});
        const auto project = Project::open(folder.path());
        VERIFY_OK(project);
        const auto edits = setSettling(*project, 5);
        VERIFY_OK(edits);
        folder.write(Progress::fileName, R"({"format": 9})");
        VERIFY_FAILS(project->applied(*edits), "changed on disk");
        VERIFY_FAILS(setSettling(*project, 5), "newer Snowdesk");
        QCOMPARE(folder.read(Progress::fileName), R"({"format": 9})");
    }
};

SNOWDESK_TEST(ProgressFileTest);
#include "ProgressFileTest.moc"
