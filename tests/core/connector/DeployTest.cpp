#include "core/account/Profiles.h"
#include "core/plan/Push.h"
#include "core/workspace/ConnectorPlanning.h"
#include "tests/core/connector/DemoConnector.h"
#include "tests/core/connector/TestApp.h"

using namespace snowdesk;
using namespace snowdesk::test;

class DeployTest : public QObject {
    Q_OBJECT

    const QStringList m_upgraded = {"upload done", "upload done", "validate done", "upgrade done",
                                    "upload done"};
    const QString m_api = "src/main/java/com/example/shop/ShopApi.java";

    static QStringList errors(const DemoConnector& demo, const QString& command)
    {
        return demo.list({command}, "diagnostics", {"severity", "code", "message"}, 1).filter("error ");
    }

    static void setModified(const QString& path, int secondsFromNow)
    {
        QFile file(path);
        QVERIFY(file.open(QIODevice::ReadOnly) &&
                file.setFileTime(QDateTime::currentDateTime().addSecs(secondsFromNow),
                                 QFile::FileModificationTime));
    }

private slots:
    void firstInstallThenUpgrade()
    {
        const DemoConnector demo;
        QCOMPARE(demo.list({"check"}, "diagnostics", {"severity", "code"}), QStringList{"note missing-hook"});
        demo.replace("snowflake.yml", "SHOP_CONNECTOR", "FRESH");
        const QStringList planned = demo.plan();
        QCOMPARE(planned.filter("create"), (QStringList{"create FRESH_PKG", "create FRESH_PKG.APP_SRC",
                                                        "create FRESH_PKG.APP_SRC.STAGE", "create FRESH"}));
        QCOMPARE(demo.push().filter("done").size(), planned.size());
        QCOMPARE(demo.plan(), QStringList());

        // A SQL edit needs no build, and the build's copy of the script is not what goes up.
        demo.appendToSetup(sqlProcedure("ADDED()") + grantToAdmin("ADDED()"));
        QCOMPARE(demo.push(), m_upgraded);
        VERIFY_CONTAINS(demo.sql("SHOW PROCEDURES IN APPLICATION FRESH"), "ADDED");
        QCOMPARE(demo.plan(), QStringList());
    }

    void aValidationFailureShowsItsLineAndStopsTheUpgrade()
    {
        const DemoConnector demo;
        demo.replace("app/setup.sql", "-- References", "SELEKT 1;");
        const QStringList steps = demo.list({"push", "--yes"}, "steps", {"action", "outcome", "message"}, 1);
        VERIFY_CONTAINS(steps.value(2), "validate failed");
        VERIFY_CONTAINS(steps.value(2), "app/setup.sql:6: ");
        VERIFY_CONTAINS(steps.value(3), "upgrade not run");
    }

    void anUploadWhoseUpgradeFailedIsStillPending()
    {
        const DemoConnector demo;
        demo.push();
        demo.appendToSetup("SELECT 1;");
        demo.control("fail", R"({"match": "^ALTER APPLICATION", "code": 1234, "message": "No."})");
        QCOMPARE(demo.push(1), (QStringList{"upload done", "upload done", "validate done", "upgrade failed",
                                            "upload not run"}));
        QCOMPARE(demo.push(), m_upgraded.mid(2));
        QCOMPARE(demo.plan(), QStringList());
    }

    void aRevertWhoseUpgradeFailedIsStillPending()
    {
        const DemoConnector demo;
        demo.push();
        demo.appendToSetup("SELECT 1;");
        demo.control("fail", R"({"match": "^PUT .*deployed"})");
        QCOMPARE(demo.push(1).last(), "upload failed");
        demo.replace("app/setup.sql", "SELECT 1;", "");
        demo.control("fail", R"({"match": "^ALTER APPLICATION"})");
        QVERIFY(demo.push(1).contains("upgrade failed"));
        QCOMPARE(demo.push(), m_upgraded.mid(2));
        QCOMPARE(demo.plan(), QStringList());
    }

    void anInstallResolvesViews()
    {
        const DemoConnector demo;
        demo.appendToSetup("CREATE OR REPLACE VIEW PUBLIC.SHOPS AS SELECT * FROM STATE.SHOPS;\n");
        VERIFY_CONTAINS(demo.list({"push", "--yes"}, "steps", {"outcome", "message"}, 1).value(3),
                        "SHOP_CONNECTOR.STATE.SHOPS' does not exist");
        demo.replace("app/setup.sql", "-- References", "CREATE TABLE IF NOT EXISTS STATE.SHOPS (ID INT);");
        // This schema is one that a call makes.
        demo.appendToSetup(
            "CALL TASK_REACTOR.CREATE_INSTANCE_OBJECTS('WORK', 'PUBLIC.WORKER', 'VIEW', 'WORK.NEXT', NULL);\n"
            "CREATE OR REPLACE VIEW WORK.NEXT AS SELECT * FROM WORK.QUEUE;\n");
        QCOMPARE(demo.push(), m_upgraded);
    }

    void aCopyWhoseOriginalIsGoneIsPointedOut()
    {
        const DemoConnector demo;
        VERIFY_OK(applyEdits({{demo.file("sf_build/extra.sql"), {}, "SELECT 1;"}}));
        VERIFY_CONTAINS(demo.list({"check"}, "diagnostics", {"code", "file"}).join('\n'),
                        "stale-build sf_build/extra.sql");
    }

    void aFileChangedAfterReviewIsNotSent()
    {
        const DemoConnector demo;
        demo.appendToSetup("SELECT 1;");
        const auto connection = Connection::open(Profiles::read(demo.dir())->find({}).value()).value();
        const Project project = Project::open(demo.project()).value();
        Plan plan = test::freshDeployPlan(project, *connection);
        plan.madeFor = connection->identity();
        demo.appendToSetup("USE ROLE unreviewed;");
        const auto outcomes = push(project.root, plan, *connection, {});
        VERIFY_OK(outcomes);
        VERIFY_CONTAINS(outcomes->at(1).message, "changed after the plan was made");
        QCOMPARE(summarize(*outcomes), "1 done, 1 failed, 3 not run");
        VERIFY_FAILS(
            requireNoErrors(test::freshDeployPlan(project.reopen().value(), *connection).diagnostics),
            "may not change");
    }

    void aTeammatesDeployAfterReviewIsNotOverwritten()
    {
        const DemoConnector demo;
        const auto connection = Connection::open(Profiles::read(demo.dir())->find({}).value()).value();
        demo.appendToSetup("SELECT 'mine';");
        const Project project = Project::open(demo.project()).value();
        Plan plan = test::freshDeployPlan(project, *connection);
        plan.madeFor = connection->identity();

        demo.replace("app/setup.sql", "'mine'", "'theirs'");
        QCOMPARE(demo.push(), m_upgraded);
        demo.replace("app/setup.sql", "'theirs'", "'mine'");
        QCOMPARE(summarize(push(project.root, plan, *connection, {}).value()), "1 refused, 4 not run");
    }

    void aJavaEditBlocksTheDeployUntilItIsBuilt()
    {
        const DemoConnector demo;
        setModified(demo.file("sf_build/shop-connector.jar"), -60);
        demo.replace(m_api, "answered", "replied");
        VERIFY_CONTAINS(errors(demo, "plan").join('\n'),
                        "stale-build This source is newer than shop-connector.jar");
        QCOMPARE(demo.push(1), QStringList());

        VERIFY_OK(
            applyEdits({{demo.file("gradlew"), {}, "echo \"$@\" > ran; touch sf_build/shop-connector.jar"}}));
        demo.run({"build"}, 2);
        QVERIFY(!QFile::exists(demo.file("ran")));
        demo.run({"build", "--yes"});
        VERIFY_CONTAINS(bytesOf(demo.file("ran")), "copyInternalComponents copySdkComponents");
        demo.push();
    }

    void handlersAreLookedUpInTheJars()
    {
        const DemoConnector demo;
        QVERIFY(QDir(demo.file("src")).removeRecursively());
        demo.run({"check"});
        QVERIFY(demo.run({"handlers", "RESUME_CONNECTOR"})["handlers"].size() == 3);
        demo.replace("app/setup.sql", "ShopPauseHandler.pauseConnector", "ShopPauseHandler.halt");
        demo.replace("app/setup.sql", "ShopResumeHandler.", "Nobody.");
        demo.replace("app/setup.sql", "ShopConnectionHandler.testConnection",
                     "ShopConnectionHandler.setConnectionConfiguration");
        const QStringList found = errors(demo, "check").filter("handler-not-found");
        VERIFY_CONTAINS(
            found.value(0),
            "setConnectionConfiguration(Session, Variant), which does not fit PUBLIC.TEST_CONNECTION()");
        VERIFY_CONTAINS(found.value(1), "has no method halt");
        VERIFY_CONTAINS(found.value(2), "holds the class com.example.shop.Nobody");

        QVERIFY(QFile::remove(demo.file("sf_build/shop-connector.jar")));
        VERIFY_CONTAINS(errors(demo, "plan").join('\n'), "not-built");
    }

    void anAppInstalledFromAVersionGetsAPatchOrAVersion()
    {
        const DemoConnector demo;
        demo.sql("ALTER APPLICATION PACKAGE SHOP_CONNECTOR_PKG ADD VERSION V1 USING "
                 "@SHOP_CONNECTOR_PKG.APP_SRC.STAGE");
        demo.sql("CREATE APPLICATION RELEASED FROM APPLICATION PACKAGE SHOP_CONNECTOR_PKG USING VERSION V1");
        demo.replace("snowflake.yml", "identifier: SHOP_CONNECTOR\n", "identifier: RELEASED\n");
        demo.replace("app/manifest.yml", "name: V1", "name: V1\n  patch: 0");
        const auto installed = [&] {
            return demo.list({"app", "list"}, "applications", {"name", "version", "patch"})
                .filter("RELEASED")
                .join("");
        };

        demo.control("fail", R"({"match": "UPGRADE USING", "code": 1234, "message": "No."})");
        QCOMPARE(demo.push(1), (QStringList{"upload done", "upload done", "validate done", "alter done",
                                            "upload done", "upgrade failed"}));
        QCOMPARE(demo.push(), QStringList{"upgrade done"});
        QCOMPARE(installed(), "RELEASED V1 1");

        demo.replace("app/manifest.yml", "name: V1", "name: v2");
        demo.push();
        QCOMPARE(installed(), "RELEASED V2 0");
        QCOMPARE(demo.plan(), QStringList());
    }

    void aPackageWithReleaseChannelsRegistersItsVersions()
    {
        const DemoConnector demo;
        demo.replace("snowflake.yml", "SHOP_CONNECTOR", "FRESH");
        demo.replace("snowflake.yml", "type: application package\n",
                     "type: application package\n    enable_release_channels: true\n");
        demo.push();
        demo.sql("ALTER APPLICATION PACKAGE FRESH_PKG REGISTER VERSION V1 USING @FRESH_PKG.APP_SRC.STAGE");
        demo.sql("CREATE APPLICATION RELEASED FROM APPLICATION PACKAGE FRESH_PKG USING VERSION V1");
        demo.replace("snowflake.yml", "identifier: FRESH\n", "identifier: RELEASED\n");

        demo.replace("app/manifest.yml", "name: V1", "name: '2.0'\n  patch: 3");
        VERIFY_CONTAINS(errors(demo, "plan").join(""), "The new version 2.0 cannot start at patch 3.");
        demo.replace("app/manifest.yml", "patch: 3", "patch: 0");
        QCOMPARE(demo.list({"plan"}, "steps", {"sql"}).filter("ALTER APPLICATION PACKAGE"),
                 QStringList{"ALTER APPLICATION PACKAGE FRESH_PKG REGISTER VERSION \"2.0\" USING "
                             "@FRESH_PKG.APP_SRC.STAGE"});
        demo.push();
        demo.appendToSetup("SELECT 1;");
        demo.push();
        QVERIFY(demo.list({"app", "list"}, "applications", {"name", "version", "patch"})
                    .contains("RELEASED 2.0 1"));
        QCOMPARE(demo.plan(), QStringList());
    }

    void anApplicationMayHaveTheLongestName()
    {
        const DemoConnector demo;
        demo.replace("snowflake.yml", "identifier: SHOP_CONNECTOR\n",
                     "identifier: " + QByteArray(255, 'A') + '\n');
        QCOMPARE(demo.push(), (QStringList{"upload done", "validate done", "create done", "upload done"}));
        QCOMPARE(demo.plan(), QStringList());
    }

    void aFileLeftOnTheStageIsPointedOut()
    {
        const DemoConnector demo;
        VERIFY_OK(applyEdits({{demo.file("app/page.py"), {}, "pass"}}));
        demo.push();
        QVERIFY(QFile::remove(demo.file("app/page.py")));
        QCOMPARE(demo.list({"plan"}, "diagnostics", {"message"}),
                 QStringList{"The app keeps 1 staged file that the project lacks."});
        VERIFY_CONTAINS(demo.list({"plan"}, "diagnostics", {"hint"}).value(0), "STAGE/page.py;");
    }
};

SNOWDESK_TEST(DeployTest);
#include "DeployTest.moc"
