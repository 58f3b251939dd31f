#include "core/project/WrittenNames.h"

#include "tests/support/Test.h"

using namespace snowdesk;

class WrittenNamesTest : public QObject {
    Q_OBJECT

private slots:
    // In the SQL, % stands where SALES is to be mapped.
    void findsAndMapsDatabases_data()
    {
        QTest::addColumn<QString>("sql");
        QTest::addColumn<QString>("named");
        const auto row = [](const char* sql, const QString& named) {
            QTest::newRow(sql) << QString(sql) << named;
        };
        row("DELETE FROM %.S.T; -- SALES.S.T", "SALES");
        row("SELECT %.S.F(1), %.S.SEQ.NEXTVAL FROM A.S.T, % . S . U, B..V", "SALES A B");
        row("DELETE FROM IDENTIFIER('%.S.T') USING TABLE($$B.S.T$$)", "SALES B");
        row("EXECUTE IMMEDIATE 'DELETE FROM %.S.T WHERE K IN (SELECT K FROM IDENTIFIER(''B.S.T''))'",
            "SALES B");
        row("COPY INTO @%.S.STAGE/SALES.a.csv FROM '@B.S.STAGE'", "SALES B");
        row("DROP SCHEMA IF EXISTS %.S; GRANT USAGE ON DATABASE B TO ROLE R", "SALES B");
        row("CREATE OR REPLACE SCHEMA B.S CLONE %.S; ALTER DATABASE C SWAP WITH %", "B SALES C");
        row("DROP DATABASE IDENTIFIER('%')", "SALES");
        row("ALTER APPLICATION PACKAGE B ADD PATCH; ALTER APPLICATION C UPGRADE", "B C");
        row("CREATE PROCEDURE B.S.P() LANGUAGE SQL AS $$ DELETE FROM %.S.T $$", "B SALES");
        row("SELECT {'k': %.S.F()}", "SALES");
        row("CALL B.S.PURGE('%.S.T')", "B");
        row("LET t := 'B.S.T'; DELETE FROM IDENTIFIER(:t)", "B ?");
        row("EXECUTE IMMEDIATE 'DELETE FROM ' || '%' || '.S.T'", "?");
        row("EXECUTE IMMEDIATE 'SELECT ''' || x || ''' FROM %.' || y", "?");
        row("DELETE FROM IDENTIFIER('S.T')", "?");
        row("EXECUTE IMMEDIATE 'DELETE FROM S.T'", "?");

        row("SELECT v:SALES.a.b, v[0].SALES.a.b, SALES.AMOUNT FROM B.SALES.T AS SALES", "B");
        row("SELECT S.T.C, database, schema FROM B.S.T", "B");
        row("SELECT 'SALES', 'www.example.com', 'https://sales.example.com', 'Sales. Up. Good.'", "");
        row("USE WAREHOUSE IDENTIFIER(:w); SELECT 'a.b.c' FROM TABLE(FLATTEN(x))", "");
        row("CREATE PROCEDURE B.S.P() LANGUAGE PYTHON AS 'import a.b.c'", "B");
    }

    void findsAndMapsDatabases()
    {
        QFETCH(QString, sql);
        QFETCH(QString, named);
        const auto [text, names] = mapDatabases(QString(sql).replace('%', "sales"), {{"SALES", "DEV"}});
        QCOMPARE(text, QString(sql).replace('%', "DEV"));
        QCOMPARE((names.databases + QStringList(int(names.builtAtRunTime), "?")).join(' '), named);
    }

    void quotesAreKeptApart()
    {
        QCOMPARE(mapDatabases(u"FROM \"SALES\".S.T, \"sales\".S.T, IDENTIFIER('SALES.S.T')",
                              {{"SALES", "\"it's\""}})
                     .text,
                 "FROM \"it's\".S.T, \"sales\".S.T, IDENTIFIER('\"it''s\".S.T')");
    }
};

SNOWDESK_TEST(WrittenNamesTest);
#include "WrittenNamesTest.moc"
