#include "core/sql/Splitter.h"

#include "tests/support/Test.h"

using namespace snowdesk;

class SplitterTest : public QObject {
    Q_OBJECT

private slots:
    void keepsAStatementWhole_data()
    {
        QTest::addColumn<QString>("statement");
        const QString header = "CREATE PROCEDURE p() RETURNS INT EXECUTE AS OWNER AS ";
        const auto body = [&](const char* name, const char* text) { QTest::newRow(name) << header + text; };
        QTest::newRow("strings") << R"(SELECT ';', 'it''s;', 'a\';', "b;", $$;$$)";
        QTest::newRow("comments") << "SELECT 1 -- ;\n// ;\n/* ; */ + 2";
        QTest::newRow("file address") << "PUT file:///tmp/a.sql @s//x";
        QTest::newRow("transaction") << "BEGIN";
        QTest::newRow("named transaction") << "BEGIN NAME t1";
        QTest::newRow("alias") << "SELECT a AS begin FROM t";
        QTest::newRow("anonymous block") << "DECLARE x INT; BEGIN x := 1; END";
        QTest::newRow("task") << "CREATE TASK t AS BEGIN CALL a(); CALL b(); END";
        body("nested", "BEGIN BEGIN RETURN 1; END; EXCEPTION WHEN OTHER THEN BEGIN RAISE; END; END");
        body("branch", "BEGIN IF (a) THEN RETURN 1; ELSE BEGIN RETURN 2; END; END IF; END");
        body("case ended by END", "BEGIN CASE WHEN a THEN RETURN 1; ELSE RETURN 2; END; END");
        body("case ended by END CASE", "BEGIN CASE (a) WHEN 1 THEN RETURN 1; END CASE; END");
        body("case expressions", "BEGIN RETURN CASE WHEN a THEN CASE WHEN b THEN begin END ELSE 2 END; END");
        body("loops", "BEGIN FOR i IN 1 TO 2 DO BEGIN x := 1; END; END FOR; LOOP BREAK; END LOOP; "
                      "REPEAT BEGIN x := 1; END; UNTIL (a) END REPEAT; WHILE (a) LOOP BREAK; END LOOP; END");
        body("inner transaction", "BEGIN BEGIN TRANSACTION; COMMIT; BEGIN; COMMIT; END");
        body("keywords as columns", "BEGIN SELECT begin, end, t.case, v:end, 1 AS begin FROM t; END");
        body("inner procedure", "BEGIN CREATE PROCEDURE q() RETURNS INT AS BEGIN RETURN 1; END; END");
        body("lower case", "declare a int; begin return a; end");
    }

    void keepsAStatementWhole()
    {
        QFETCH(QString, statement);
        const QString script = "SELECT 0;\n" + statement + ";\n;SELECT 9";
        const sql::SplitScript split = sql::split(script);
        QVERIFY(!split.problem);
        QCOMPARE(split.statements.size(), 3);
        QCOMPARE(split.statements[1].text, statement);
        QCOMPARE(split.statements[1].line, 2);
        QVERIFY(split.statements[1].terminated());
        QVERIFY(!split.statements[2].terminated());
    }

    void namesWhatIsLeftOpen_data()
    {
        QTest::addColumn<QString>("rest");
        QTest::addColumn<QString>("message");
        QTest::newRow("string") << "SELECT 'a;" << "a.sql:2: The string";
        QTest::newRow("string before others")
            << "SELECT 'a;\nSELECT 'b';\nSELECT 'c';" << "a.sql:2: The string";
        QTest::newRow("name") << "SELECT \"a;" << "a.sql:2: The quoted name";
        QTest::newRow("comment") << "/* a;" << "a.sql:2: The comment";
        QTest::newRow("body before others") << "CALL $$ a;\nCALL $$ b\n$$;" << "a.sql:2: The $$ body";
        QTest::newRow("block") << "CREATE TASK t AS\nBEGIN\nCALL a();" << "a.sql:3: The block";
        QTest::newRow("declarations") << "DECLARE a INT;" << "a.sql:2: The block";
    }

    void namesWhatIsLeftOpen()
    {
        QFETCH(QString, rest);
        QFETCH(QString, message);
        const QString script = "SELECT 0;\r\n" + rest;
        const sql::SplitScript split = sql::split(script, "a.sql");
        QVERIFY(split.problem);
        VERIFY_CONTAINS(split.problem->text(), message);
        QCOMPARE(split.statements.size(), 1);
    }
};

SNOWDESK_TEST(SplitterTest);
#include "SplitterTest.moc"
