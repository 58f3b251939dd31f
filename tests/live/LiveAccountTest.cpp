#include "core/base/Json.h"
#include "core/project/ProjectFile.h"
#include "tests/support/Cli.h"
#include "tests/support/Folder.h"
#include "tests/support/SignedIn.h"
#include "tests/support/Test.h"
#include "tests/support/Writer.h"

#include <QRandomGenerator>

using namespace snowdesk;

// Checks what only Snowflake can confirm, in a scratch schema that it creates in the connection's database
// and drops again. SNOWDESK_LIVE_CONNECTION names the connection; without it the sandbox stands in.
class LiveAccountTest : public QObject {
    Q_OBJECT

    std::unique_ptr<test::Sandbox> m_sandbox;
    std::shared_ptr<Connection> m_connection;
    test::Folder m_project;
    QString m_schema;

    QString load() const { return m_schema + ".LOAD_H_THINGS()"; }

    Json run(const QStringList& arguments, int exit = 0) const
    {
        const test::CliRun done = test::cli(
            m_project.path(), arguments + QStringList{"--json", "-c", m_connection->profile().name});
        [&] { QVERIFY2(done.exit == exit, qPrintable(done.err + done.out)); }();
        return parseJson(done.out).value_or(Json());
    }

private slots:
    void initTestCase()
    {
        const QString name = qEnvironmentVariable("SNOWDESK_LIVE_CONNECTION");
        if (name.isEmpty()) {
            m_sandbox = std::make_unique<test::Sandbox>();
        }
        const Result<Profile> profile = m_sandbox
                                            ? test::profileOf(*m_sandbox, {{"database", "ANALYTICS"}})
                                            : Profiles::read(snowflakeHome()).value_or(Profiles()).find(name);
        VERIFY_OK(profile);
        QVERIFY2(!profile->value("database").isEmpty() && !profile->value("warehouse").isEmpty(),
                 "the connection must name a database and a warehouse");
        const auto connection = Connection::open(*profile);
        VERIFY_OK(connection);
        m_connection = *connection;

        const QString schema = profile->value("database").toUpper() + ".SNOWDESK_SCRATCH_" +
                               QString::number(QRandomGenerator::system()->generate());
        VERIFY_OK(test::Writer::write(*m_connection, "CREATE SCHEMA " + schema));
        m_schema = schema;
        for (const QString table : {".STAGED", ".H_THINGS"}) {
            VERIFY_OK(
                test::Writer::write(*m_connection, "CREATE TABLE " + m_schema + table +
                                                       " (\"key \\ 'é'\" VARCHAR, LOAD_DTS TIMESTAMP_NTZ)"));
        }
        // The column's name tests how GET_DDL and DESC return backslashes, quotes and accents.
        const QString key = "\"key \\ 'é'\"";
        ProjectFile settings;
        settings.objects[m_schema + ".H_THINGS"].load = {.templateName = "hub",
                                                         .source = m_schema + ".STAGED",
                                                         .keys = {key},
                                                         .columns = {key, "LOAD_DTS"},
                                                         .loadTime = "LOAD_DTS"};
        m_project.write(ProjectFile::fileName, settings.serialize());
    }

    void cleanupTestCase()
    {
        if (!m_schema.isEmpty()) {
            VERIFY_OK(test::Writer::write(*m_connection, "DROP SCHEMA " + m_schema));
        }
        m_connection.reset();
        m_sandbox.reset();
    }

    void everyProbePasses() { QVERIFY(run({"doctor"})["probes"].size() > 10); }

    void valuesArriveWhole()
    {
        const QString text = QString("é😀").repeated(30000);
        const auto result = m_connection->read("SELECT '" + text + "', " + QString(38, '9'));
        VERIFY_OK(result);
        QVERIFY(result->rows.value(0) == QStringList({text, QString(38, '9')}));
    }

    void aPushedProcedureReadsBackUnchanged()
    {
        QCOMPARE(run({"push", "--yes"})["steps"].size(), 1U);
        QCOMPARE(run({"plan"})["steps"].size(), 0U);
    }

    void replacingKeepsGrants()
    {
        VERIFY_OK(
            test::Writer::write(*m_connection, "GRANT USAGE ON PROCEDURE " + load() + " TO ROLE PUBLIC"));
        run({"assign", m_schema + ".H_THINGS", m_connection->profile().value("warehouse")});
        QCOMPARE(run({"push", "--yes"})["steps"].size(), 1U);
        const ResultSet grants = m_connection->read("SHOW GRANTS ON PROCEDURE " + load()).value();
        QVERIFY(
            std::ranges::any_of(grants.rows, [](const QStringList& row) { return row.contains("PUBLIC"); }));
    }

    void theLoadRuns() { VERIFY_OK(test::Writer::write(*m_connection, "CALL " + load())); }

    void undoRestoresTheEarlierBody()
    {
        run({"undo", "--yes"});
        const QString body = m_connection->read("DESC PROCEDURE " + load()).value().property(u"body");
        QVERIFY(body.contains("INSERT INTO") && !body.contains("USE WAREHOUSE"));
    }
};

SNOWDESK_TEST(LiveAccountTest);
#include "LiveAccountTest.moc"
