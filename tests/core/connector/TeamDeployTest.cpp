#include "tests/core/connector/Teammate.h"
#include "tests/core/connector/TestApp.h"
#include "tests/support/Cli.h"
#include "tests/support/SignedIn.h"
#include "tests/support/Writer.h"

#include <future>

using namespace snowdesk;
using namespace snowdesk::test;

class TeamDeployTest : public QObject {
    Q_OBJECT

    const QString m_api = "src/main/java/com/example/shop/ShopApi.java";
    const sql::ObjectName m_stage = {"SHOP_CONNECTOR_PKG", "APP_SRC", "STAGE"};

    void uploadByHand(const DemoConnector& demo, const QString& path, const QByteArray& bytes) const
    {
        const Folder folder({{path, bytes}});
        VERIFY_OK(
            Writer::write(*signIn(demo), putStatement(folder.path(path), m_stage, path.section('/', 0, -2))));
    }

    static bool isInstalled(const DemoConnector& demo, const char* procedure)
    {
        return demo.sql("SHOW PROCEDURES IN APPLICATION SHOP_CONNECTOR").contains(procedure);
    }

    static void addProcedure(const Teammate& who, const QByteArray& header)
    {
        who.append("app/setup.sql", sqlProcedure(header) + grantToAdmin(header));
    }

    static QStringList objectsOf(QStringList drift)
    {
        return drift.replaceInStrings(QRegularExpression(":.*"), "");
    }

private slots:
    void anOlderCopyDoesNotRevertADeploy()
    {
        const DemoConnector demo;
        const Teammate first(demo);
        const Teammate second(demo);
        addProcedure(first, "FIRSTS()");
        first.push();
        second.write("app/page.py", "pass");
        const QString user = signIn(demo)->identity().user;
        VERIFY_CONTAINS(
            second.drift().join('\n'),
            QRegularExpression("^setup.sql: " + user + R"( pushed this on \d+ \w+ \d{4}, \d\d:\d\d from)"));
        QCOMPARE(textAt(second.run({"push", "--yes"}, 1)["steps"][0], "outcome"), "refused");
        QVERIFY(!demo.sql("LIST @SHOP_CONNECTOR_PKG.APP_SRC.STAGE").contains("page.py"));
        QVERIFY(isInstalled(demo, "FIRSTS"));

        second.write("app/setup.sql", bytesOf(first.path("app/setup.sql")));
        QCOMPARE(second.drift(), QStringList());
        addProcedure(second, "SECONDS()");
        second.push();
        QCOMPARE(objectsOf(first.drift()), QStringList{"setup.sql"});
        first.run({"push", "--yes", "--overwrite-drift"});
    }

    void aChangeCountsOnlyInItsOwnPlace()
    {
        const auto version = [](QByteArray lines) {
            return FileVersion::of(ContentSummary::of(lines.replace(' ', '\n')));
        };
        const FileVersion base = version("a b c d e f");
        QVERIFY(version("z a b X c d e").includes(base, version("a b X c d e f")));
        QVERIFY(version("a b X Y c d e f").includes(base, version("a b X c d e f")));
        QVERIFY(!version("a b c d e X f").includes(base, version("a b X c d e f")));
        QVERIFY(version("a c d e F").includes(base, version("a c d e f")));
        QVERIFY(!version("a B c d e f").includes(base, version("a c d e f")));
    }

    void theStageLearnsNothingOfSecretsAndOldOnesAreReported()
    {
        const DemoConnector demo;
        const Teammate me(demo);
        me.write("gradle.properties", "password=made-up");
        addProcedure(me, "MINE()");
        me.push();
        const QString claim = download(*signIn(demo), m_stage, claimPath, {}).value();
        QVERIFY(claim.contains("ShopApi.java") && !claim.contains("gradle.properties"));
        uploadByHand(demo, ".env", "A=1");
        VERIFY_CONTAINS(toBytes(me.run({"plan"})["diagnostics"]), "secret-on-stage");
    }

    void aBuildFromBeforeThePullDoesNotReplaceTheirs()
    {
        const DemoConnector demo;
        const Teammate first(demo);
        first.startGit();
        const Teammate second(first, {});
        first.run({"plan"});
        second.run({"plan"});
        first.append("build.gradle.kts", "// another version of the SDK\n");
        first.commit();
        first.build();
        first.push();
        second.git({"pull"});
        const QString jar = "sf_build/shop-connector.jar";
        second.write(jar, bytesOf(second.path(jar))); // as restoring a cache would
        VERIFY_CONTAINS(second.drift().join('\n'), "Build again");
        second.build();
        QCOMPARE(second.drift(), QStringList());
    }

    void aCommittedBuildSettingIsASource()
    {
        const DemoConnector demo;
        const Teammate first(demo);
        first.write("gradle.properties", "sdk=1\npassword=made-up\n");
        first.startGit();
        const Teammate second(first, {});
        first.run({"plan"});
        first.write("gradle.properties", "sdk=2\npassword=made-up\n");
        first.build();
        first.push();
        QCOMPARE(objectsOf(second.drift()), QStringList{"shop-connector.jar"});
        const Claim claim = parseClaim(download(*signIn(demo), m_stage, claimPath, {}).value());
        QCOMPARE(claim.first().sources.value("gradle.properties").sum, md5Hex("sdk=2\n"));
    }

    void filesThatAColleagueAddedOrRemovedStaySo()
    {
        const DemoConnector demo;
        const Teammate first(demo);
        first.write("app/old.py", "pass");
        first.startGit();
        first.push();
        const Teammate second(first, {});
        first.git({"rm", "app/old.py"});
        first.write("app/new.py", "pass");
        VERIFY_CONTAINS(toBytes(first.run({"push", "--yes"})["diagnostics"]), "STAGE/old.py");
        VERIFY_CONTAINS(toBytes(first.run({"plan"})["diagnostics"]), "STAGE/old.py");
        demo.sql("REMOVE @SHOP_CONNECTOR_PKG.APP_SRC.STAGE/old.py");

        QCOMPARE(objectsOf(second.drift()), QStringList{"old.py"});
        second.run({"push", "--yes", "--overwrite-drift"});
        QVERIFY(!toBytes(second.run({"plan"})["diagnostics"]).contains("REMOVE"));
    }

    void aJarIsJudgedByItsSources_data()
    {
        QTest::addColumn<bool>("deletes");
        QTest::newRow("an edit") << false;
        QTest::newRow("a deletion") << true;
    }

    void aJarIsJudgedByItsSources()
    {
        QFETCH(bool, deletes);
        const DemoConnector demo;
        const Teammate first(demo);
        first.write("src/main/resources/old.txt", "old");
        first.startGit();
        first.push();
        const Teammate second(first, {"--config=core.autocrlf=true"});
        QVERIFY(bytesOf(second.path(m_api)).contains("\r\n"));
        QCOMPARE(second.drift(), QStringList());

        deletes ? first.git({"rm", "src/main/resources/old.txt"}) : first.append(m_api, "// first\n");
        first.build();
        first.commit();
        first.write("scratch.txt", "never committed");
        first.push();
        QCOMPARE(objectsOf(second.drift()), QStringList{"shop-connector.jar"});

        second.git({"pull"});
        second.append(m_api, "// second\r\n");
        second.write("src/main/resources/new.txt", "new");
        second.build();
        QCOMPARE(second.drift(), QStringList());
    }

    void aLibraryIsNotJudgedByTheJavaBesideIt()
    {
        const DemoConnector demo;
        const Teammate first(demo);
        first.write("app/lib/data.zip", QByteArray("1\0", 2));
        first.startGit();
        first.push();
        const Teammate second(first, {});
        first.write("app/lib/data.zip", QByteArray("2\0", 2));
        first.commit();
        first.push();
        QCOMPARE(objectsOf(second.drift()), QStringList{"lib/data.zip"});
    }

    void aBranchThatWasDeployedIsKnownOnceItLands_data()
    {
        QTest::addColumn<QStringList>("landing");
        QTest::newRow("merge") << QStringList{"merge", "--no-commit", "FETCH_HEAD"};
        QTest::newRow("squash") << QStringList{"merge", "--squash", "FETCH_HEAD"};
        QTest::newRow("rebase") << QStringList{"cherry-pick", "--no-commit", "FETCH_HEAD"};
    }

    void aBranchThatWasDeployedIsKnownOnceItLands()
    {
        QFETCH(QStringList, landing);
        const DemoConnector demo;
        const Teammate main(demo);
        main.startGit();
        main.push();
        const Teammate branch(main, {});
        addProcedure(branch, "BRANCHED()");
        branch.append(m_api, "// branch\n");
        branch.build();
        branch.commit();
        branch.push();

        for (const auto& [name, line] :
             {std::pair(QString("app/setup.sql"), "-- main\n"), {m_api, "// main\n"}}) {
            main.write(name, line + bytesOf(main.path(name)));
        }
        main.build();
        main.commit();
        QCOMPARE(objectsOf(main.drift()), (QStringList{"setup.sql", "shop-connector.jar"}));
        main.git({"fetch", branch.path()});
        main.git(landing);
        main.commit();
        main.build();
        QCOMPARE(main.drift(), QStringList());
        QCOMPARE(Teammate(main, {}).drift(), QStringList());
    }

    void goingBackIsAChangeToo()
    {
        const DemoConnector demo;
        const Teammate first(demo);
        first.startGit();
        first.push();
        addProcedure(first, "REGRETTED()");
        first.commit();
        first.push();
        const Teammate second(first, {});
        first.git({"revert", "--no-edit", "HEAD"});
        first.push();
        QCOMPARE(objectsOf(second.drift()), QStringList{"setup.sql"});
    }

    void anUploadByHandIsDrift()
    {
        const DemoConnector demo;
        const Teammate me(demo);
        me.push();
        uploadByHand(demo, "setup.sql", bytesOf(me.path("app/setup.sql")) + "SELECT 'urgent';");
        VERIFY_CONTAINS(me.drift().join('\n'), "setup.sql: Someone uploaded this without Snowdesk on ");
        me.run({"push", "--yes"}, 1);
    }

    void anotherApplicationOnTheStageDoesNotHideADeploy()
    {
        const DemoConnector demo;
        const Teammate first(demo);
        const Teammate second(demo);
        addProcedure(first, "FIRSTS()");
        first.push();
        const QByteArray definition = bytesOf(second.path("snowflake.yml"));
        second.write("snowflake.yml", QByteArray(definition).replace("SHOP_CONNECTOR\n", "TRIAL\n"));
        second.run({"push", "--yes", "--overwrite-drift"});
        second.write("snowflake.yml", definition);
        VERIFY_CONTAINS(textAt(second.run({"push", "--yes"}, 1)["steps"][0], "message"),
                        "runs another setup.sql");
    }

    void onePersonWithoutGitHasNoDrift()
    {
        const DemoConnector demo;
        Teammate me(demo);
        me.push();
        for (const char* failing :
             {"^PUT .*claim", "^PUT .*setup", "^PUT .*jar", "VALIDATE", "UPGRADE", "deployed"}) {
            me.append("app/setup.sql", "SELECT 1;\n");
            me.append(m_api, "// more\n");
            me.build();
            me.rename();
            QCOMPARE(me.drift(), QStringList());
            demo.control("fail", toBytes({{"match", failing}}));
            me.run({"push", "--yes"}, 1);
        }
        me.build();
        me.push();
    }

    void aFreshCloneKnowsADeployThatFailed()
    {
        const DemoConnector demo;
        const Teammate first(demo);
        first.startGit();
        first.build();
        first.run({"push", "--yes", "--overwrite-drift"});
        for (int attempt = 0; attempt < 4; ++attempt) {
            first.append(m_api, "// more\n");
            first.commit();
            const Teammate pipeline(first, {});
            QCOMPARE(pipeline.drift(), QStringList());
            demo.control("fail", toBytes({{"match", attempt == 0 ? "UPGRADE" : "^PUT .*jar"}}));
            pipeline.run({"push", "--yes"}, 1);
        }
    }

    void whatVersion020DeployedCounts()
    {
        const DemoConnector demo;
        const Teammate me(demo);
        const NativeApp app = NativeApp::read(demo.project()).value();
        QByteArray receipt;
        for (const auto& [path, source] : app.bundle.files.asKeyValueRange()) {
            receipt += md5Hex(bytesOf(source)).toLatin1() + "  " + path.toUtf8() + '\n';
        }
        uploadByHand(demo, "snowdesk/SHOP_CONNECTOR.deployed", receipt);
        QCOMPARE(demo.plan(), QStringList());
        me.append("app/setup.sql", "SELECT 1;");
        me.build();
        me.push();
    }

    void aBuildBeforeTheFirstPlanMakesNoDrift()
    {
        const DemoConnector demo;
        const Teammate me(demo);
        me.append("app/setup.sql", "SELECT 1;");
        me.write("gradlew", "true");
        me.run({"build", "--yes"});
        me.build();
        QCOMPARE(me.drift(), QStringList());
    }

    void anotherCloneStampsTheSameSql()
    {
        const DemoConnector demo;
        const Teammate first(demo);
        first.append("app/setup.sql", "SELECT 1;");
        first.startGit();
        const Teammate second(first, {});
        first.write("notes.txt", "never committed");
        second.write("sf_build/shop-connector.jar", bytesOf(first.path("sf_build/shop-connector.jar")));
        const auto script = [&](const Teammate& who) {
            const Project project = Project::open(who.path()).value();
            LiveApp live;
            [&] { VERIFY_OK(readForConnector(live, project, *signIn(demo), {})); }();
            return planConnector(project, {}, live, {"ANN", "abc"}).steps.first().withText().sql;
        };
        QCOMPARE(script(second), script(first));
    }

    void ofTwoOverlappingDeploysOneIsRefused_data()
    {
        QTest::addColumn<QString>("held");
        QTest::addColumn<QString>("when");
        QTest::addColumn<bool>("encrypted");
        for (const char* held : {"^PUT .*claim", "^PUT .*setup", "VALIDATE", "UPGRADE", "^PUT .*deployed"}) {
            for (const char* when : {"before", "after"}) {
                QTest::addRow("%s %s", when, held) << held << when << false;
            }
        }
        QTest::newRow("a stage without sums") << "UPGRADE" << "before" << true;
    }

    void ofTwoOverlappingDeploysOneIsRefused()
    {
        QFETCH(QString, held);
        QFETCH(QString, when);
        QFETCH(bool, encrypted);
        const DemoConnector demo;
        const Teammate first(demo);
        const Teammate second(demo);
        if (encrypted) {
            demo.sql("CREATE OR REPLACE STAGE SHOP_CONNECTOR_PKG.APP_SRC.STAGE");
            demo.control("variants", R"({"stageMd5": "null"})");
        }
        first.push();
        addProcedure(first, "FIRSTS()");
        addProcedure(second, "SECONDS()");
        demo.control("hang", toBytes({{"match", held}, {"when", when}}));
        auto slow = std::async(std::launch::async, [&] { return cli(first.path(), {"push", "--yes"}); });
        QTRY_COMPARE(demo.counter("hanging"), 1);
        second.run({"push", "--yes", "--overwrite-drift"});
        demo.control("release");
        const CliRun late = slow.get();
        QCOMPARE(late.exit, 1);
        VERIFY_CONTAINS(late.out, QRegularExpression("1 (refused|unknown).*\n$"));
        QVERIFY(isInstalled(demo, "SECONDS"));
        // Nor does trying again revert it.
        QCOMPARE(textAt(first.run({"push", "--yes"}, 1)["steps"][0], "outcome"), "refused");
    }

    void anUpgradeThatInstalledTheOthersFilesIsNotDone()
    {
        const DemoConnector demo;
        const Teammate first(demo);
        const Teammate second(demo);
        addProcedure(first, "FIRSTS()");
        addProcedure(second, "SECONDS()");
        demo.control("hang", R"({"match": "UPGRADE", "when": "before"})");
        auto slow = std::async(std::launch::async, [&] { return cli(first.path(), {"push", "--yes"}); });
        QTRY_COMPARE(demo.counter("hanging"), 1);
        demo.control("fail", R"({"match": "VALIDATE"})");
        second.run({"push", "--yes", "--overwrite-drift"}, 1);
        demo.control("release");
        VERIFY_CONTAINS(slow.get().out, "unknown  upgrade");
        QVERIFY(isInstalled(demo, "SECONDS"));
    }

    void aDeployListsTheStageAFewTimesHoweverManyFilesChange()
    {
        constexpr int files = 200;
        const DemoConnector demo;
        const Teammate me(demo);
        for (const char* text : {"old = ", "new = "}) {
            for (int index = 0; index < files; ++index) {
                me.write(QString("app/pages/page%1.py").arg(index), text + QByteArray::number(index));
            }
            demo.control("log", R"({"clear": true})");
            me.push();
        }
        const QByteArray log = demo.control("log");
        // Each lists every file once: for the plan, the claim, the uploads and the validation, and around
        // the upgrade and the receipt.
        QCOMPARE(log.count("\"LIST "), 8);
        QCOMPARE(log.count("\"PUT "), files + 2);
        QCOMPARE(log.count("\"GET "), 1); // the claim
    }

    void oldUploadCopiesArePruned()
    {
        const DemoConnector demo;
        const auto age = [](const QString& name, const QString& date) {
            VERIFY_OK(writeFile(dataPath("uploads/" + name + "/file"), "old"));
            QCOMPARE(QProcess::execute("touch", {"-d", date, dataPath("uploads/" + name)}), 0);
        };
        age("ancient", "8 days ago");
        age("yesterday", "1 day ago");
        demo.push();
        QVERIFY(!QFile::exists(dataPath("uploads/ancient")));
        QVERIFY(QFile::exists(dataPath("uploads/yesterday")));
        for (int index = 0; index < 30; ++index) {
            age(QString::number(index), "2 hours ago");
        }
        demo.appendToSetup("SELECT 1;");
        demo.push();
        QCOMPARE(QDir(dataPath("uploads")).entryList(QDir::Dirs | QDir::NoDotAndDotDot).size(), 22);
    }
};

SNOWDESK_TEST(TeamDeployTest);
#include "TeamDeployTest.moc"
