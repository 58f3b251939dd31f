#include "core/sql/Cursor.h"
#include "core/sql/Literals.h"
#include "core/sql/Names.h"
#include "core/sql/Splitter.h"
#include "tests/support/Generators.h"
#include "tests/support/Test.h"

using namespace snowdesk;

class QuotingTest : public QObject {
    Q_OBJECT

private slots:
    void anyTextStaysOneString()
    {
        QVERIFY(rc::check([] {
            const QString text = *test::awkwardText();
            for (const QString& quoted : {sql::quoteString(text), sql::quoteBody(text)}) {
                const QString script = "SELECT " + quoted + "; SELECT 2";
                const sql::SplitScript split = sql::split(script);
                RC_ASSERT(split.statements.size() == 2);
                sql::Cursor cursor(split.statements.first().text);
                cursor.take();
                RC_ASSERT(cursor.string() == text);
                RC_ASSERT(cursor.atEnd());
            }
        }));
    }

    void anyNameSurvivesQuoting()
    {
        QVERIFY(rc::check([] {
            const sql::ObjectName name{"D", "order", *rc::gen::resize(20, test::awkwardText()) + "x"};
            RC_ASSERT(sql::ObjectName::parse(name.sql()).value() == name);
        }));
    }

    void readsEscapes()
    {
        QCOMPARE(sql::Cursor(u"'a\\tb\\x41\\101\\u00e9\\q\\\\n''\\xZ'").string(), "a\tbAAéq\\n'xZ");
    }

    void foldsBareNamesAndQuotesOnlyWhatNeedsIt()
    {
        QCOMPARE(sql::quoteName(sql::parseName(u" raw . \"H_X\".\"a b\" ").value()), "RAW.H_X.\"a b\"");
        QCOMPARE(sql::quoteName("ORDER"), "\"ORDER\"");
    }

    void refusesWhatIsNoName()
    {
        for (const QString& text : {QString(), QString("a b"), QString("a."), QString("a; DROP TABLE t"),
                                    QString("a--b"), QString("\"\""), QString("\"a"), QString(256, 'a')}) {
            VERIFY_FAILS(sql::parseName(text), "not a valid name");
        }
    }

    void spellsSignaturesOneWay()
    {
        QCOMPARE(sql::Cursor(
                     u"public.p(string, NUMBER(10, 2), double precision, timestamp(3) with local time zone)")
                     .signature(),
                 "PUBLIC.P(VARCHAR, NUMBER, FLOAT, TIMESTAMP_LTZ)");
    }
};

SNOWDESK_TEST(QuotingTest);
#include "QuotingTest.moc"
