#include "core/base/Files.h"
#include "core/base/Json.h"
#include "tests/support/Cli.h"
#include "tests/support/Folder.h"
#include "tests/support/SignedIn.h"
#include "tests/support/Test.h"

#include <QDir>
#include <QRegularExpression>

using namespace snowdesk;

class CommandLineTest : public QObject {
    Q_OBJECT

    static inline const QString hubLoad = "ANALYTICS.RAW_VAULT.LOAD_H_CATEGORIES()";

    std::unique_ptr<test::Sandbox> m_sandbox;
    QByteArray m_everythingPrinted;

    test::CliRun run(const QStringList& arguments)
    {
        const test::CliRun done = test::cli(m_sandbox->project(), arguments);
        m_everythingPrinted += done.out + done.err.toUtf8();
        return done;
    }

    Json json(const QStringList& arguments, int exit = 0)
    {
        const test::CliRun done = run(arguments + QStringList{"--json"});
        [&] { QVERIFY2(done.exit == exit, qPrintable(done.err)); }();
        return parseJson(done.out).value_or(Json());
    }

    QString hubBody() const { return m_sandbox->sql("DESC PROCEDURE " + hubLoad); }

private slots:
    void init() { m_sandbox = std::make_unique<test::Sandbox>(); }
    void cleanup() { m_sandbox.reset(); }

    void aWrongCallExitsWithTwoAndSendsNothing()
    {
        for (const QStringList& call :
             {QStringList{"plot"}, {"assign", "H_*"}, {"override"}, {"push"}, {"undo", "--push", "last"}}) {
            QCOMPARE(run(call).exit, 2);
        }
        QCOMPARE(m_sandbox->counter("logins"), 0);
    }

    void noProjectNamesThePlaceAndTheRemedy()
    {
        const test::Folder empty;
        const test::CliRun done = test::cli(empty.path(), {"procedures"});
        QCOMPARE(done.exit, 1);
        VERIFY_CONTAINS(done.err, empty.path() + ": This folder holds no project. Choose one with");
    }

    void outputThatIsCutShortFails()
    {
        QProcess process;
        process.setStandardOutputFile("/dev/full");
        process.start(SNOWDESK_BIN_DIR "/snowdesk-cli", {"procedures", "-p", m_sandbox->project()});
        QVERIFY(process.waitForFinished());
        QCOMPARE(process.exitCode(), 1);
        VERIFY_CONTAINS(process.readAllStandardError(), "could not be written whole");
    }

    void everyCommandLooksForAMissingSecret()
    {
        VERIFY_OK(writeFile(m_sandbox->dir() + "/connections.toml",
                            "[sandbox]\naccount = 'a'\nuser = 'u'\nhost = '127.0.0.1'"));
        for (const QStringList& call :
             {QStringList{"plan"}, {"refresh"}, {"channels"}, {"app", "list"}, {"migrate", "status"}}) {
            VERIFY_CONTAINS(run(call).err, "Set SNOWFLAKE_CONNECTIONS_SANDBOX_PASSWORD");
        }
    }

    void readingChangesNoFileAndWakesNoWarehouse()
    {
        const test::FileContents before = test::contentsOf(m_sandbox->project());
        for (const QString command : {"procedures", "check", "objects", "plan", "history", "doctor"}) {
            QVERIFY(json({command}).is_object());
        }
        QCOMPARE(test::contentsOf(m_sandbox->project()), before);
        QCOMPARE(m_sandbox->counter("warehouseStatements"), 0);
    }

    void aFreshCloneSeesTheSamePlanAndTheSameDrift()
    {
        json({"push", "--yes"});
        const QString edited = test::signIn(*m_sandbox)
                                   ->read("DESC PROCEDURE " + hubLoad)
                                   .value()
                                   .property(u"body")
                                   .replace("BEGIN", "BEGIN -- mine");
        m_sandbox->sql("CREATE OR REPLACE PROCEDURE " + hubLoad + " RETURNS VARCHAR EXECUTE AS CALLER AS $$" +
                       edited + "$$");

        const test::Folder clone(test::contentsOf(m_sandbox->project()));
        for (const QString& jar : QDir(clone.path("sf_build")).entryList({"*.jar"})) {
            clone.write("sf_build/" + jar, clone.read("sf_build/" + jar)); // built after the checkout
        }
        const Json steps = parseJson(test::cli(clone.path(), {"plan", "--json"}).out).value()["steps"];
        const QRegularExpression origin(R"(\[snowdesk .*?\])"); // which names the checkout
        QCOMPARE(QString(toBytes(steps)).remove(origin),
                 QString(toBytes(json({"plan"})["steps"])).remove(origin));
        QCOMPARE(steps.size(), 1U);
        VERIFY_CONTAINS(textAt(steps[0], "drift"), "Someone changed");

        VERIFY_CONTAINS(textAt(json({"push", "--yes"}, 1)["steps"][0], "theirs"), "-- mine");
        VERIFY_CONTAINS(hubBody(), "-- mine");
        json({"push", "--yes", "--overwrite-drift"});
        QVERIFY(!hubBody().contains("-- mine"));
        QCOMPARE(run({"undo"}).exit, 2);
        json({"undo", "--yes"});
        VERIFY_CONTAINS(hubBody(), "-- mine");
    }

    void pushesAChosenPart()
    {
        const Json steps = json({"push", "--yes", "--only", "load_h_categories"})["steps"];
        QCOMPARE(steps.size(), 1U);
        QCOMPARE(textAt(steps[0], "object"), hubLoad);
        QCOMPARE(textAt(json({"history"})["pushes"][0], "result"), "1 done");
        QCOMPARE(run({"push", "--yes", "--only", "NO_SUCH*"}).exit, 1);
    }

    void doctorNamesWhatFails()
    {
        m_sandbox->control("fail", R"({"match": "SHOW TASKS", "message": "Insufficient privileges"})");
        const test::CliRun done = run({"doctor"});
        QCOMPARE(done.exit, 1);
        VERIFY_CONTAINS(QString(done.out).simplified(), "failed SHOW TASKS Insufficient privileges");
        VERIFY_CONTAINS(QString(done.out).simplified(), "passed Role DATA_ENGINEER");
        VERIFY_CONTAINS(QString(done.out).simplified(), "passed Streaming host 127.0.0.1");
    }

    void usesAnOdbcDataSource()
    {
        const Profile profile = test::profileOf(*m_sandbox);
        const test::Folder odbc(
            {{"odbc.ini", QString("[Legacy]\nDriver = %1\nServer = 127.0.0.1\nPort = "
                                  "%2\nSSL = off\nAccount = %3\nUID = DEMO\nPWD = %4\npriv_key_file =\n")
                              .arg(profile.value("odbc_driver"), profile.value("port"),
                                   profile.value("account"), profile.value("password"))
                              .toUtf8()}});
        const QByteArray former = qgetenv("ODBCINI");
        qputenv("ODBCINI", odbc.path("odbc.ini").toUtf8());
        const Json objects = json({"objects", "-c", "Legacy"})["objects"];
        qputenv("ODBCINI", former);
        QVERIFY(objects.size() > 40);
    }

    void aFullDiskOrAKillLeavesTheOldFileWhole()
    {
        json({"refresh"});
        const QString path = m_sandbox->project() + "/app/setup.sql";
        const QByteArray before = test::bytesOf(path);
        const test::Folder folder({{"body.sql", "BEGIN RETURN config; END"}});
        // Past the size limit a write kills the program, or fails if that signal is ignored.
        for (const QString limit : {"ulimit -f 1; trap '' XFSZ", "ulimit -c 0; ulimit -f 1"}) {
            QProcess saving;
            saving.start("sh",
                         {"-c", limit + "; exec \"$@\"", "sh", QString(SNOWDESK_BIN_DIR) + "/snowdesk-cli",
                          "override", "set", "CONFIGURE_CONNECTOR_INTERNAL", "--sql", folder.path("body.sql"),
                          "-p", m_sandbox->project()});
            QVERIFY(saving.waitForFinished());
            QVERIFY(saving.exitStatus() == QProcess::CrashExit ||
                    saving.readAllStandardError().contains("cannot be saved"));
            QCOMPARE(test::bytesOf(path), before);
        }
    }

    void noSecretReachesAFileOrTheOutput()
    {
        const QByteArray password = test::profileOf(*m_sandbox).value("password").toUtf8();
        qputenv("SNOWFLAKE_CONNECTIONS_SANDBOX_AUTHENTICATOR", "snowflake");
        for (const QStringList& call : {QStringList{"assign", "H_*", "WH_HUBS"},
                                        {"regenerate"},
                                        {"push", "--yes"},
                                        {"history"},
                                        {"doctor"},
                                        {"undo", "--yes"}}) {
            json(call);
        }
        qputenv("SNOWFLAKE_CONNECTIONS_SANDBOX_PASSWORD", password + "-wrong");
        VERIFY_CONTAINS(run({"plan"}).err, "Cannot sign in");
        qunsetenv("SNOWFLAKE_CONNECTIONS_SANDBOX_PASSWORD");
        qunsetenv("SNOWFLAKE_CONNECTIONS_SANDBOX_AUTHENTICATOR");

        const QByteArray written =
            (test::contentsOf(m_sandbox->project()).values() + test::contentsOf(dataPath({})).values())
                .join();
        QVERIFY(written.contains("LOAD_H_CATEGORIES"));
        QVERIFY(!written.contains(password));
        QVERIFY(!m_everythingPrinted.contains(password));
    }
};

SNOWDESK_TEST(CommandLineTest);
#include "CommandLineTest.moc"
