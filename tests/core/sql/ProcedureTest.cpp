#include "core/sql/Procedure.h"

#include "core/sql/Splitter.h"
#include "tests/support/Generators.h"
#include "tests/support/Test.h"

using namespace snowdesk;

class ProcedureTest : public QObject {
    Q_OBJECT

private slots:
    void readsEveryClause()
    {
        const auto procedure = sql::parseProcedure(
            u"create or replace secure procedure app.run(id string default concat('a', ')'), n number(3, 0)) "
            u"copy grants "
            u"returns table (a int) language java runtime_version = 11 packages = ('p:1') imports = "
            u"('/a.jar', '/b.jar') "
            u"handler = 'a.B.c' secrets = ('k' = s) called on null input comment = 'it''s' execute as owner");
        VERIFY_OK(procedure);
        QCOMPARE(procedure->signature(), "APP.RUN(VARCHAR, NUMBER)");
        QCOMPARE(procedure->arguments.first().defaultValue, "concat('a', ')')");
        QCOMPARE(procedure->returns, "table (a int)");
        QCOMPARE(procedure->runtimeVersion, "11");
        QCOMPARE(procedure->imports, QStringList({"/a.jar", "/b.jar"}));
        QCOMPARE(procedure->otherClauses, QStringList({"secrets = ('k' = s)", "called on null input"}));
        QCOMPARE(procedure->comment, "it's");
        QCOMPARE(sql::parseProcedure(procedure->sql()).value(), *procedure);
    }

    void keepsABareBodysIndentation()
    {
        QCOMPARE(sql::parseProcedure(u"CREATE PROCEDURE p() RETURNS INT AS\n  BEGIN\n    RETURN 1;\n  END")
                     .value()
                     .body,
                 "  BEGIN\n    RETURN 1;\n  END");
    }

    void namesTheLineOfAMistake()
    {
        VERIFY_FAILS(sql::parseProcedure(u"CREATE PROCEDURE p()\nRETURNS INT\nHANDLER = 'a'\nGRANT USAGE",
                                         {"a.sql", 10}),
                     "a.sql:13: Expected a clause such as RETURNS, LANGUAGE or AS, but found GRANT. A "
                     "semicolon is probably missing");
        VERIFY_FAILS(sql::parseProcedure(u"CREATE PROCEDURE p(a) RETURNS INT AS 'x'"), "a name and a type");
        VERIFY_FAILS(sql::parseProcedure(u"CREATE PROCEDURE p() RETURNS INT"), "AS and a body");
    }

    void anyBodySurvivesWritingAndReading()
    {
        QVERIFY(rc::check([] {
            const sql::Procedure written{.name = {"D", "s t", "P"},
                                         .returns = "VARCHAR",
                                         .comment = *test::awkwardText(),
                                         .body = *test::awkwardText()};
            const QString script = written.sql() + ';' + written.sql();
            const sql::SplitScript split = sql::split(script);
            RC_ASSERT(split.statements.size() == 2);
            RC_ASSERT(sql::parseProcedure(split.statements.first().text).value() == written);
        }));
    }
};

SNOWDESK_TEST(ProcedureTest);
#include "ProcedureTest.moc"
