#include "tests/core/connector/TestApp.h"

using namespace snowdesk;
using namespace snowdesk::test;

class ChecksTest : public QObject {
    Q_OBJECT

private slots:
    void findsAndFixes_data()
    {
        QTest::addColumn<QByteArray>("setup");
        QTest::addColumn<QString>("problem");
        QTest::addColumn<bool>("fixable");
        const auto row = [](const char* name, const QByteArray& more, const QString& code, bool fixable,
                            int line = 4) {
            QTest::newRow(name) << pauseSetup(more)
                                << (code.isEmpty() ? code : code + " setup.sql:" + QString::number(line))
                                << fixable;
        };
        const QByteArray hook = sqlProcedure("VALIDATE_SOURCE(c VARIANT)");
        const auto returning = [](const QByteArray& value) {
            return sqlProcedure("VALIDATE_SOURCE(c VARIANT)", "RETURN " + value + ';');
        };
        const auto attach = [](const QByteArray& signature) {
            return "CREATE PROCEDURE SETUP_EXTERNAL_INTEGRATION(a ARRAY) RETURNS INT AS 'x'; CALL "
                   "SETUP_EXTERNAL_INTEGRATION(ARRAY_CONSTRUCT('PUBLIC." +
                   signature + "'));\n";
        };
        row("dead hook", sqlProcedure("PAUSE_CONNECTOR_INTERNAL()"), "dead-hook", true);
        row("hook that the project calls",
            sqlProcedure("PAUSE_CONNECTOR_INTERNAL()") +
                sqlProcedure("M()", "CALL PUBLIC.PAUSE_CONNECTOR_INTERNAL();"),
            "", false);
        row("hook that a task calls",
            sqlProcedure("PAUSE_CONNECTOR_INTERNAL()") +
                "CREATE TASK S.T AS CALL \"PUBLIC\".\"PAUSE_CONNECTOR_INTERNAL\"();",
            "", false);
        row("lost grants", sqlProcedure("GET_CONNECTOR_STATUS()") + grantToAdmin("GET_CONNECTOR_STATUS()"),
            "lost-grant", true);
        row("copied grants", sqlProcedure("GET_CONNECTOR_STATUS() COPY GRANTS"), "", false);
        row("revoked grant",
            sqlProcedure("RESUME_CONNECTOR()") +
                "REVOKE USAGE ON PROCEDURE PUBLIC.RESUME_CONNECTOR() FROM APPLICATION ROLE ADMIN;",
            "", false);
        row("granted hook", hook + grantToAdmin("VALIDATE_SOURCE(VARIANT)"), "exposed-hook", false);
        row("twice", hook + hook, "shadowed-override", true);
        row("if not exists", QByteArray(hook).replace("OR REPLACE PROCEDURE", "PROCEDURE IF NOT EXISTS"),
            "shadowed-override", true);
        row("plain create", QByteArray(hook).replace("OR REPLACE ", ""), "shadowed-override", true);
        QTest::newRow("before the include") << hook + pauseSetup() << "shadowed-override setup.sql:1" << true;
        row("other type", sqlProcedure("VALIDATE_SOURCE(c STRING)"), "signature-mismatch", true);
        row("other spelling", sqlProcedure("UPDATE_WAREHOUSE_INTERNAL(other TEXT)"), "", false);
        row("dropped defaults",
            sqlProcedure("CREATE_RESOURCE(a STRING, b VARIANT, c VARIANT, d STRING, e BOOLEAN, f VARIANT) "
                         "COPY GRANTS"),
            "signature-mismatch", true);
        row("no SDK jar", javaProcedure("M()", "com.acme.Pause.pause", "'/acme.jar'"), "missing-import",
            true);
        row("no own jar", javaProcedure("M()", "com.acme.Pause.pause", "'/connectors-native-sdk.jar'"),
            "missing-import", true);
        row("no class", javaProcedure("M()", "com.acme.Paws.pause"), "handler-not-found", false);
        row("no method", javaProcedure("M()", "com.acme.Pause.paws"), "handler-not-found", false);
        row("other parameters", javaProcedure("M(a INT)", "com.acme.Pause.pause"), "handler-not-found",
            false);
        row("upper-case key", returning("OBJECT_CONSTRUCT('RESPONSE_CODE', 'OK')"), "bad-response", true);
        row("failure without message",
            sqlProcedure("VALIDATE_SOURCE(c VARIANT)", "\nRETURN {'response_code': 'NO'};"), "bad-response",
            false, 5);
        row("no return", sqlProcedure("VALIDATE_SOURCE(c VARIANT)", "SELECT 1;"), "bad-response", false);
        row("computed response", returning("OBJECT_INSERT(c, 'response_code', 'OK')"), "", false);
        row("object literal", returning("{'response_code': IFF(a, 'OK', 'NO'), 'a': c:b}::VARIANT"), "",
            false);
        row("fatal resume",
            sqlProcedure("RESUME_CONNECTOR_INTERNAL()", "RETURN {'response_code': 'NO', 'message': 'm'};"),
            "bad-response", false);
        row("use", "USE SCHEMA a;", "forbidden-statement", false);
        row("use without a kind", "USE a.b;", "forbidden-statement", false);
        row("no schema", QByteArray(hook).replace("PUBLIC.", ""), "signature-mismatch", false);
        row("caller", sqlProcedure("M()").replace(" AS ", " EXECUTE AS CALLER AS "), "forbidden-statement",
            true);
        row("stage", javaProcedure("M()", "a.B.c", "'@s/a.jar'"), "forbidden-statement", false);
        row("after external access", attach("VALIDATE_SOURCE(VARIANT)") + hook, "lost-external-access", true,
            5);
        row("wrong name", attach("FINALIZE_CONFIGURATION(VARIANT)"), "unknown-procedure", true);
        row("a function", "CREATE FUNCTION PUBLIC.F() RETURNS INT AS '1';" + attach("F()"), "", false);
        row("wrong grant", grantToAdmin("RESUME_CONNECTOR(INT)"), "unknown-procedure", true);
    }

    void findsAndFixes()
    {
        QFETCH(QByteArray, setup);
        QFETCH(QString, problem);
        QFETCH(bool, fixable);
        const TestApp project(setup,
                              pauseJava("return PauseConnectorHandler.builder(s).withCallback(x).build();"));
        QCOMPARE(project.problems().join(", "), problem);
        if (!problem.isEmpty()) {
            const NativeApp app = project.open();
            const Fix& fix = app.findings.first().fix;
            QCOMPARE(bool(fix.make), fixable);
            if (fixable) {
                VERIFY_OK(save(fix.make(app)));
                QCOMPARE(project.problems(), QStringList());
            }
        }
    }

    void offersTheHooksThatTheSdkLacks()
    {
        const TestApp project(includeSdk);
        for (const qsizetype left : {2, 1}) {
            const NativeApp app = project.open();
            QCOMPARE(app.findings.size(), left);
            QCOMPARE(app.findings.first().code, "missing-hook");
            VERIFY_OK(save(app.findings.first().fix.make(app)));
        }
        QVERIFY(project.open().findings.isEmpty());
    }

    void noticesSwappedResourceArguments()
    {
        const TestApp project(
            includeSdk + javaProcedure("CREATE_RESOURCE(a STRING, b VARIANT, c VARIANT, d STRING DEFAULT "
                                       "NULL, e BOOLEAN DEFAULT FALSE, f VARIANT DEFAULT NULL) COPY GRANTS",
                                       "R.create"),
            {{"src/main/java/R.java", "public class R { public Variant create(Session s, String name, "
                                      "Variant res, Variant conf, String id, boolean on, Variant meta) {\n"
                                      "return CreateResourceHandler.builder(s).build().createResource(name, "
                                      "id, on, res, meta, conf); } }"}});
        QCOMPARE(project.problems(), QStringList{"signature-mismatch R.java:2"});
        QCOMPARE(project.open().findings.first().hint, "Pass id, name, on, res, meta, conf.");
    }
};

SNOWDESK_TEST(ChecksTest);
#include "ChecksTest.moc"
