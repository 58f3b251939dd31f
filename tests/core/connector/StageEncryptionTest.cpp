#include "core/connector/deploy/Stage.h"
#include "core/plan/Push.h"
#include "core/workspace/ConnectorPlanning.h"
#include "tests/core/connector/DemoConnector.h"
#include "tests/support/SignedIn.h"
#include "tests/support/Test.h"
#include "tests/support/Writer.h"

#include <QDirIterator>

using namespace snowdesk;
using namespace snowdesk::test;

// Deploys to a stage with the default encryption, whose listed sums say nothing of the content.
class StageEncryptionTest : public QObject {
    Q_OBJECT

    std::unique_ptr<DemoConnector> m_demo;

    qsizetype downloadsOfAnEmptyPlan() const
    {
        m_demo->control("log", R"({"clear": true})");
        return m_demo->plan().isEmpty() ? m_demo->control("log").count("\"GET ") : -1;
    }

private slots:
    void initTestCase_data()
    {
        QTest::addColumn<QByteArray>("md5");
        QTest::newRow("another md5") << QByteArray("given");
        QTest::newRow("no md5") << QByteArray("null");
    }

    void init()
    {
        QFETCH_GLOBAL(QByteArray, md5);
        m_demo = std::make_unique<DemoConnector>();
        m_demo->sql("CREATE OR REPLACE STAGE SHOP_CONNECTOR_PKG.APP_SRC.STAGE");
        m_demo->control("variants", toBytes({{"stageMd5", QString(md5)}}));
        m_demo->push();
    }

    void cleanup() { m_demo.reset(); }

    void aPlanSettlesAndSendsOnlyWhatChanged()
    {
        QCOMPARE(m_demo->plan(), QStringList());
        m_demo->appendToSetup("SELECT 1;");
        QCOMPARE(m_demo->push(),
                 (QStringList{"upload done", "upload done", "validate done", "upgrade done", "upload done"}));
        QCOMPARE(m_demo->plan(), QStringList());
    }

    void eachUploadIsDownloadedOnce()
    {
        // Without a sum, only an upload that is not brand new is remembered.
        for (QDirIterator next(m_demo->dir() + "/state/stages", QDir::Files, QDirIterator::Subdirectories);
             next.hasNext();) {
            QFile file(next.next());
            QVERIFY(
                file.open(QIODevice::ReadOnly) &&
                file.setFileTime(QDateTime::currentDateTime().addSecs(-3600), QFile::FileModificationTime));
        }
        QVERIFY(downloadsOfAnEmptyPlan() > 1);
        QCOMPARE(downloadsOfAnEmptyPlan(), 1); // the claim
    }

    void anUnchangedAppGetsNoNewPatch()
    {
        m_demo->sql("ALTER APPLICATION PACKAGE SHOP_CONNECTOR_PKG ADD VERSION V1 USING "
                    "@SHOP_CONNECTOR_PKG.APP_SRC.STAGE");
        m_demo->sql(
            "CREATE APPLICATION RELEASED FROM APPLICATION PACKAGE SHOP_CONNECTOR_PKG USING VERSION V1");
        m_demo->replace("snowflake.yml", "identifier: SHOP_CONNECTOR\n", "identifier: RELEASED\n");
        QVERIFY(m_demo->push().contains("alter done"));
        QCOMPARE(m_demo->plan(), QStringList());
    }

    void someoneElsesUploadOfTheSameSizeIsSeen()
    {
        QCOMPARE(m_demo->plan(), QStringList());
        m_demo->replace("app/setup.sql", "-- References", "-- REFERENCES");
        const auto connection = signIn(*m_demo);
        VERIFY_OK(
            test::Writer::write(*connection, putStatement(m_demo->file("app/setup.sql"),
                                                          {"SHOP_CONNECTOR_PKG", "APP_SRC", "STAGE"}, {})));
        m_demo->replace("app/setup.sql", "-- REFERENCES", "-- References");
        const Plan plan = test::freshDeployPlan(Project::open(m_demo->project()).value(), *connection);
        QCOMPARE(plan.steps.size(), 6);
        VERIFY_CONTAINS(plan.steps[2].withText().before.value_or(""), "-- REFERENCES");
        VERIFY_CONTAINS(plan.steps[2].drift, "without Snowdesk");
    }

    void anUploadAfterTheReviewIsNotOverwritten()
    {
        const auto connection = signIn(*m_demo);
        m_demo->appendToSetup("SELECT 'mine';");
        const Project project = Project::open(m_demo->project()).value();
        Plan plan = test::freshDeployPlan(project, *connection);
        plan.madeFor = connection->identity();
        m_demo->replace("app/setup.sql", "'mine'", "'theirs, and longer'");
        m_demo->push();
        m_demo->replace("app/setup.sql", "'theirs, and longer'", "'mine'");
        QCOMPARE(summarize(push(project.root, plan, *connection, {}).value()), "1 refused, 4 not run");
    }

    void whatCannotBeDownloadedIsUnknown()
    {
        QFile::remove(dataPath("stages.sqlite"));
        m_demo->control("fail", R"({"match": "^GET ", "times": -1, "code": 3001})");
        QVERIFY(m_demo->list({"plan"}, "diagnostics", {"code"}).contains("stage-unreadable"));
        VERIFY_CONTAINS(m_demo->list({"push", "--yes"}, "steps", {"message"}, 1).value(0),
                        "may be someone else");
        VERIFY_CONTAINS(m_demo->list({"push", "--yes", "--overwrite-drift"}, "steps", {"reason"}).value(1),
                        "unknown");
    }
};

SNOWDESK_TEST(StageEncryptionTest);
#include "StageEncryptionTest.moc"
