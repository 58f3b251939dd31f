#include "core/base/Files.h"
#include "core/base/Json.h"
#include "tests/sandbox/Client.h"

using namespace snowdesk;
using namespace snowdesk::test;

class FolderTest : public QObject {
    Q_OBJECT

    // Runs the program with its input closed, and gives its exit code and all that it printed.
    static QString runOnce(const QString& folder, const QStringList& arguments = {})
    {
        QProcess process;
        process.setProcessChannelMode(QProcess::MergedChannels);
        process.start(SNOWDESK_BIN_DIR "/snowdesk-sandbox",
                      QStringList{"--exit-with-stdin", "--dir", folder} + arguments);
        process.closeWriteChannel();
        return process.waitForFinished() ? QString::number(process.exitCode()) + ' ' + process.readAll()
                                         : "still running";
    }

    static Json loadsOf(const Sandbox& sandbox)
    {
        return parseJson(*readFile(sandbox.project() + "/snowdesk.json", 100 * megabyte))->at("objects");
    }

private slots:
    void everyLoadMatchesItsTables()
    {
        const Sandbox sandbox;
        Client client(sandbox);
        const Json objects = loadsOf(sandbox);
        QCOMPARE(objects.size(), 40);
        for (const auto& [name, object] : objects.items()) {
            const Json& load = object["load"];
            QCOMPARE(client.column("DESC TABLE " + QString::fromStdString(name), "name"),
                     load["columns"].get<QStringList>());
            const QStringList source = client.column("DESC TABLE " + textAt(load, "source"), "name");
            for (const std::string column : load["columns"]) {
                QVERIFY2(
                    source.contains(
                        load.value("mapping", Json::object()).value(column, Json(column)).get<QString>()),
                    name.c_str());
            }
        }
    }

    void survivesAKillAndKeepsTheUsersEdits()
    {
        Sandbox sandbox;
        sandbox.sql("CREATE PROCEDURE ANALYTICS.OPS.KEPT() RETURNS INT AS 'BEGIN RETURN 7; END'");
        sandbox.sql("DROP TABLE ANALYTICS.OPS.RUN_LOG");
        VERIFY_OK(writeFile(sandbox.project() + "/snowdesk.json", "edited"));
        QFile journal(sandbox.dir() + "/state/journal.jsonl");
        QVERIFY(journal.open(QIODevice::Append) && journal.write("[{cut off") > 0 && journal.flush());
        sandbox.restart();
        sandbox.sql("CREATE ROLE LATER");
        sandbox.restart();

        Client client(sandbox);
        QCOMPARE(client.value("CALL ANALYTICS.OPS.KEPT()"), "7");
        QCOMPARE(client.code("DESC TABLE ANALYTICS.OPS.RUN_LOG"), 2003);
        QCOMPARE(client.code("USE ROLE LATER"), 0);
        QCOMPARE(
            client.column("SHOW GRANTS ON PROCEDURE ANALYTICS.OPS.LOG_STEP(STRING)", "grantee_name").value(1),
            "LOADER");
        QCOMPARE(*readFile(sandbox.project() + "/snowdesk.json", megabyte), "edited");
    }

    void generatesPastTheRowLimit()
    {
        const Sandbox sandbox({"--objects", "10001", "--channels", "1001"});
        Client client(sandbox);
        QCOMPARE(loadsOf(sandbox).size(), 10'001);
        QCOMPARE(client.code("SHOW TERSE TABLES IN DATABASE ANALYTICS"), 90153);
        QCOMPARE(client.column("SHOW TERSE TABLES IN SCHEMA ANALYTICS.VAULT_006", "name"),
                 QStringList({"ITEM_SOURCE", "L_ITEM_010001"}));
        QCOMPARE(client.rows("DESC TABLE ANALYTICS.VAULT_006.L_ITEM_010001").size(), 20);
        QCOMPARE(client.rows("SHOW PIPES IN ACCOUNT").size(), 3);
        QCOMPARE(client.rows("SHOW CHANNELS IN ACCOUNT").size(), 1001);
    }

    void guardsItsFolder()
    {
        const QTemporaryDir own;
        VERIFY_CONTAINS(runOnce(own.path()), "0 ready http://127.0.0.1:");
        QCOMPARE(QFile::permissions(own.filePath("connections.toml")) & (QFile::ReadGroup | QFile::ReadOther),
                 QFile::Permissions());
        VERIFY_CONTAINS(runOnce(own.path(), {"--objects", "5"}), "made with other --objects");
        QVERIFY(runOnce(own.path(), {"--objects", "-5"}).startsWith("2 "));
        VERIFY_CONTAINS(runOnce(Sandbox().dir()), "Another sandbox is running");

        const QTemporaryDir foreign;
        VERIFY_OK(writeFile(foreign.filePath("connections.toml"), "[mine]"));
        VERIFY_CONTAINS(runOnce(foreign.path()), "not a sandbox's");
        QCOMPARE(*readFile(foreign.filePath("connections.toml"), megabyte), "[mine]");
    }
};

SNOWDESK_TEST(FolderTest);
#include "FolderTest.moc"
