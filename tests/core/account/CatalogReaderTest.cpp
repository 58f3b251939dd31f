#include "core/account/CatalogReader.h"

#include "core/base/Json.h"
#include "tests/support/SignedIn.h"
#include "tests/support/Test.h"

using namespace snowdesk;

class CatalogReaderTest : public QObject {
    Q_OBJECT

    std::unique_ptr<test::Sandbox> m_sandbox;
    std::shared_ptr<Connection> m_connection;
    QStringList m_databases;

    // Each object with its columns, and each gap.
    QStringList read(const QStringList& databases, CatalogDepth depth)
    {
        const Catalog catalog = readCatalog(*m_connection, databases, depth).value();
        QStringList lines = catalog.gaps;
        for (const CatalogObject& object : catalog.objects) {
            lines.append(object.fullName() + ' ' + object.columns.list().join(',') +
                         (object.declaration.isEmpty() ? "" : "declared"));
        }
        lines.sort();
        return lines;
    }

    qint64 tripsToRead(const QStringList& databases, CatalogDepth depth)
    {
        const qint64 before = m_sandbox->counter("statements");
        read(databases, depth);
        return m_sandbox->counter("statements") - before;
    }

private slots:
    void init()
    {
        m_sandbox = std::make_unique<test::Sandbox>();
        m_connection = test::signIn(*m_sandbox);
        for (int number = 0; number < 40; ++number) {
            m_databases.append(QString("db %1").arg(number));
            QString script = "CREATE DATABASE @;";
            for (const QString schema : {"A", "\"b.c\"", "D", "E", "F"}) {
                script += QString("CREATE SCHEMA @.%1; CREATE TABLE @.%1.T (C%2 INT);"
                                  "CREATE PROCEDURE @.%1.P() RETURNS INT AS 'BEGIN RETURN 1; END';")
                              .arg(schema)
                              .arg(number);
            }
            m_sandbox->sql("EXECUTE IMMEDIATE $$BEGIN " +
                           script.replace('@', '"' + m_databases.last() + '"') + " END$$");
        }
    }

    void cleanup()
    {
        m_connection.reset();
        m_sandbox.reset();
    }

    void listingsDoNotGrowWithSchemas()
    {
        QCOMPARE(tripsToRead(m_databases.first(2), CatalogDepth::Names), 1 + 2 * 4);
        QCOMPARE(tripsToRead(m_databases, CatalogDepth::Names), 1 + 1 + 4);
    }

    void smallSchemasShareARoundTrip()
    {
        QCOMPARE(tripsToRead(m_databases, CatalogDepth::Definitions),
                 6 + 29); // 200 schemas, 7 to a statement
    }

    void everyWayOfListingFindsTheSame()
    {
        const QStringList databases = m_databases + QStringList("ABSENT");
        const QStringList expected = read(databases, CatalogDepth::Definitions);
        QCOMPARE(expected.size(), 40 * 5 * 2 + 1);
        QVERIFY(expected.contains(R"("db 7"."b.c".T C7)"));
        QCOMPARE(expected.filter("declared").size(), 40 * 5);
        QCOMPARE(expected.filter("lacks the database ABSENT").size(), 1);
        for (const char* refused : {" IN ACCOUNT", "^SHOW (?!SCHEMAS).* IN DATABASE", "GET_DDL..SCHEMA"}) {
            m_sandbox->control("fail", toBytes({{"times", -1}, {"match", refused}}));
            QCOMPARE(read(databases, CatalogDepth::Definitions), expected);
        }
    }
};

SNOWDESK_TEST(CatalogReaderTest);
#include "CatalogReaderTest.moc"
