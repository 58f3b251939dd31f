#include "core/base/Files.h"
#include "core/base/Json.h"
#include "core/workspace/Objects.h"
#include "tests/support/Cli.h"
#include "tests/support/Folder.h"
#include "tests/support/Sandbox.h"
#include "tests/support/Test.h"

using namespace snowdesk;

// Cuts a mixed push off at each of its statements, in each way, and pushes again. Every case starts from
// the end state of the one before, and asks for the other of two warehouses.
class InterruptedPushTest : public QObject {
    Q_OBJECT

    static inline const QStringList replaced = {"H_CATEGORIES", "H_CUSTOMERS", "H_ORDERS",
                                                "H_PRODUCTS",   "H_STORES",    "H_SUPPLIERS"};
    static inline const QStringList created = {"H_EMPLOYEES", "H_PAYMENTS"};
    static inline const QString vault = "ANALYTICS.RAW_VAULT.";

    std::unique_ptr<test::Sandbox> m_sandbox;
    QByteArray m_setupScript;
    QString m_warehouse;
    int m_cases = 0;

    void wantTheOtherState()
    {
        m_warehouse = m_warehouse == u"WH_HUBS" ? "WH_SATS" : "WH_HUBS";
        const Project project = Project::open(m_sandbox->project()).value();
        ProjectFile wanted = project.settings;
        wanted.rules.clear();
        wanted.objects.removeIf(
            [](const auto& entry) { return !(replaced + created).contains(entry.key().section('.', -1)); });
        const QStringList scheduled = {"ANALYTICS.OPS.NIGHTLY_START", "ANALYTICS.OPS.NIGHTLY_PUBLISH",
                                       "ANALYTICS.OPS.NIGHTLY_FINISH", "ANALYTICS.MARTS.DAILY_SALES"};
        for (const QString& object : wanted.objects.keys() + scheduled) {
            wanted.objects[object].properties.insert(warehouseProperty, m_warehouse);
        }
        VERIFY_OK(writeFile(project.settingsPath(), wanted.serialize()));
        VERIFY_OK(writeFile(project.root + "/app/setup.sql",
                            m_setupScript + "\nCREATE OR REPLACE PROCEDURE PUBLIC.MARK_" +
                                m_warehouse.toUtf8() + "() RETURNS INT AS $$ BEGIN RETURN 1; END $$;\n" +
                                "GRANT USAGE ON PROCEDURE PUBLIC.MARK_" + m_warehouse.toUtf8() +
                                "() TO APPLICATION ROLE ADMIN;\n"));
        for (const QString& table : created) {
            m_sandbox->sql("DROP PROCEDURE IF EXISTS " + vault + "LOAD_" + table + "()");
        }
    }

    Json rowsOf(const QString& sql) const { return parseJson(m_sandbox->sql(sql)).value()["rows"]; }

    void verifyEndState()
    {
        for (const QString& table : replaced + created) {
            const QString procedure = "PROCEDURE " + vault + "LOAD_" + table + "()";
            VERIFY_CONTAINS(m_sandbox->sql("DESC " + procedure), "USE WAREHOUSE " + m_warehouse);
            QCOMPARE(m_sandbox->sql("SHOW GRANTS ON " + procedure).contains("LOADER"),
                     replaced.contains(table));
        }
        for (const QString task : {"NIGHTLY_START", "NIGHTLY_PUBLISH", "NIGHTLY_FINISH"}) {
            const Json shown = rowsOf("SHOW TASKS LIKE '" + task + "' IN SCHEMA ANALYTICS.OPS")[0];
            QCOMPARE(textAt(shown, "state") + ' ' + textAt(shown, "warehouse"), "started " + m_warehouse);
        }
        QCOMPARE(textAt(rowsOf("SHOW DYNAMIC TABLES LIKE 'DAILY_SALES' IN SCHEMA ANALYTICS.MARTS")[0],
                        "warehouse"),
                 m_warehouse);
        VERIFY_CONTAINS(m_sandbox->sql("SHOW PROCEDURES IN APPLICATION SHOP_CONNECTOR"),
                        "MARK_" + m_warehouse);
    }

    void pushToTheEnd()
    {
        const test::CliRun run = test::cli(m_sandbox->project(), {"push", "--yes"});
        QVERIFY2(run.exit == 0, qPrintable(run.err + run.out));
    }

    void pushAndKill()
    {
        QProcess pushing;
        pushing.start(SNOWDESK_BIN_DIR "/snowdesk-cli", {"push", "--yes", "-p", m_sandbox->project()});
        while (m_sandbox->counter("hanging") == 0) {
            QVERIFY2(!pushing.waitForFinished(2), "the push ended before the statement that was to hang");
        }
        pushing.kill();
        pushing.waitForFinished();
        // A statement held back would otherwise be released by the reset.
        QVERIFY(QTest::qWaitFor([&] { return m_sandbox->counter("hanging") == 0; }));
    }

    qint64 statementsOfAWholePush()
    {
        wantTheOtherState();
        const qint64 before = m_sandbox->counter("statements");
        pushToTheEnd();
        return m_sandbox->counter("statements") - before;
    }

private slots:
    void initTestCase()
    {
        m_sandbox = std::make_unique<test::Sandbox>();
        m_setupScript = test::bytesOf(m_sandbox->project() + "/app/setup.sql");
        wantTheOtherState();
        pushToTheEnd();
        for (const QString& table : replaced) {
            m_sandbox->sql("GRANT USAGE ON PROCEDURE " + vault + "LOAD_" + table + "() TO ROLE LOADER");
        }
    }

    void aSecondPushReachesTheSameEnd_data()
    {
        QTest::addColumn<QString>("fault");
        QTest::addColumn<QString>("when");
        QTest::newRow("killed before") << "hang" << "before";
        QTest::newRow("killed in mid-statement") << "hang" << "after";
        QTest::newRow("dropped before") << "drop" << "before";
        QTest::newRow("dropped in mid-statement") << "drop" << "after";
        QTest::newRow("expired") << "expire" << "";
        QTest::newRow("expired, with a password") << "expire" << "";
    }

    void aSecondPushReachesTheSameEnd()
    {
        QFETCH(QString, fault);
        QFETCH(QString, when);
        if (QByteArray(QTest::currentDataTag()).endsWith("password")) {
            qputenv("SNOWFLAKE_CONNECTIONS_SANDBOX_AUTHENTICATOR", "snowflake");
        }
        const qint64 statements = statementsOfAWholePush();
        for (qint64 nth = 1; nth <= statements && !QTest::currentTestFailed(); ++nth, ++m_cases) {
            wantTheOtherState();
            m_sandbox->control(
                fault, toBytes(when.isEmpty() ? Json{{"nth", nth}} : Json{{"nth", nth}, {"when", when}}));
            if (fault == u"hang") {
                pushAndKill();
            } else {
                QVERIFY(test::cli(m_sandbox->project(), {"push", "--yes"}).exit >= 0);
            }
            m_sandbox->control("reset");
            pushToTheEnd();
            verifyEndState();
            QVERIFY2(!QTest::currentTestFailed(), qPrintable(QString("at statement %1").arg(nth)));
        }
    }

    void cleanup() { qunsetenv("SNOWFLAKE_CONNECTIONS_SANDBOX_AUTHENTICATOR"); }

    void cleanupTestCase()
    {
        m_sandbox.reset();
        qInfo("%d interrupted pushes", m_cases);
        QVERIFY(m_cases >= 200);
    }
};

SNOWDESK_TEST(InterruptedPushTest);
#include "InterruptedPushTest.moc"
