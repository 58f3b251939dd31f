#include "core/base/Files.h"

#include "core/base/FileEdit.h"
#include "core/base/Seal.h"
#include "tests/support/Folder.h"
#include "tests/support/Generators.h"
#include "tests/support/Test.h"

using namespace snowdesk;

class FilesTest : public QObject {
    Q_OBJECT

private slots:
    void decodesWhatEditorsSave()
    {
        QCOMPARE(decodeText("\xEF\xBB\xBF\xC3\xA9", {}).value(), "é");
        QCOMPARE(decodeText(QByteArray("\xFF\xFE\xE9\0", 4), {}).value(), "é");
        VERIFY_FAILS(decodeText("one\ncaf\xE9\n", "a.sql"), "a.sql:2: The text is not valid UTF-8");
        VERIFY_FAILS(decodeText("cut short \xC3", "a.sql"), "a.sql:1");
    }

    void refusesALargeFileUnread()
    {
        const test::Folder folder({{"big", QByteArray(megabyte + 1, 'x')}});
        VERIFY_FAILS(readFile(folder.path("big"), megabyte), "limit of 1 MB");
        VERIFY_FAILS(readFile(folder.path(), megabyte), "not a regular file");
    }

    void anEditAndItsReverseAreExact()
    {
        const test::Folder folder;
        QVERIFY(rc::check([&] {
            const QString shared = *test::awkwardText();
            const QByteArray before = QString(shared + *test::awkwardText() + shared).toUtf8();
            const QByteArray after = QString(shared + *test::awkwardText() + shared).toUtf8();
            folder.write("a", before);
            const FileEdits edits = {{folder.path("a"), before, after}};
            RC_ASSERT(applyEdits(edits).has_value());
            RC_ASSERT(folder.read("a") == after);
            RC_ASSERT(applyEdits(reversed(edits)).has_value());
            RC_ASSERT(folder.read("a") == before);
        }));
    }

    void undoingACreationRemovesTheFile()
    {
        const test::Folder folder;
        const FileEdits edits = {{folder.path("new/a"), std::nullopt, QByteArray()}};
        VERIFY_OK(applyEdits(edits));
        QVERIFY(QFile::exists(folder.path("new/a")));
        VERIFY_OK(applyEdits(reversed(edits)));
        QVERIFY(!QFile::exists(folder.path("new/a")));
    }

    void changesEveryFileOrNone()
    {
        const test::FileContents files = {{"a", "1"}, {"b", "changed by someone"}};
        const test::Folder folder(files);
        const FileEdit first(folder.path("a"), "1", "2");
        VERIFY_FAILS(applyEdits({first, {folder.path("b"), "1", "2"}}), "changed on disk");
        VERIFY_FAILS(applyEdits({first, {folder.path("b/under a file"), std::nullopt, "2"}}),
                     "cannot be saved");
        QCOMPARE(test::contentsOf(folder.path()), files);
    }

    void aSealShowsAnyEditButNotNewLineEnds()
    {
        const QString text = sealed("BEGIN\n  RETURN 1;\nEND;");
        QCOMPARE(checkSeal(QString('\n' + text + '\n').replace('\n', "\r\n")), Seal::Intact);
        QCOMPARE(checkSeal(QString(text).replace("RETURN 1", "RETURN 2")), Seal::Broken);
        QCOMPARE(checkSeal(u"BEGIN\nEND;"), Seal::Absent);
    }
};

SNOWDESK_TEST(FilesTest);
#include "FilesTest.moc"
