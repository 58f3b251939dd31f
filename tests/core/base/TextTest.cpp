#include "core/base/Text.h"

#include "core/base/Diff.h"
#include "tests/support/Test.h"

#include <QRegularExpression>

#include <rapidcheck.h>

using namespace snowdesk;

class TextTest : public QObject {
    Q_OBJECT

    static QString drawnFrom(const std::string& letters)
    {
        return QString::fromStdString(
            *rc::gen::resize(8, rc::gen::container<std::string>(rc::gen::elementOf(letters))));
    }

private slots:
    void globsAgreeWithRegularExpressions()
    {
        QVERIFY(rc::check([] {
            const QString pattern = drawnFrom("aB**?");
            const QString text = drawnFrom("Ab");
            RC_ASSERT(matchesGlob(pattern, text) ==
                      QRegularExpression::fromWildcard(pattern, Qt::CaseInsensitive).match(text).hasMatch());
        }));
    }

    void aDiffMarksTheChangedWordAndSkipsTheRest()
    {
        const QString same = QString("same\n").repeated(20);
        const QList<DiffLine> lines =
            diffLines(same + "USE WAREHOUSE WH_A;\r\n", same + "USE WAREHOUSE WH_HUBS;\n");
        QCOMPARE(lines.size(), 7);
        QCOMPARE(lines[0].text, "16 unchanged lines");
        QCOMPARE(lines[5].kind, DiffLine::Kind::Removed);
        QCOMPARE(lines[6].number, 21);
        QCOMPARE(lines[6].changedWords, (QList<std::pair<int, int>>{{14, 7}}));
    }

    void aDiffOfNothingAddsEveryLine()
    {
        const QList<DiffLine> lines = diffLines({}, "a\nb");
        QCOMPARE(lines.size(), 2);
        QCOMPARE(lines[1].kind, DiffLine::Kind::Added);
    }
};

SNOWDESK_TEST(TextTest);
#include "TextTest.moc"
