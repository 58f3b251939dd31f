#include "core/connector/Override.h"

#include "core/connector/checks/Handlers.h"
#include "core/connector/java/Slots.h"
#include "core/connector/script/Components.h"
#include "tests/core/connector/TestApp.h"

#include <rapidcheck.h>

using namespace snowdesk;
using namespace snowdesk::test;

class OverrideTest : public QObject {
    Q_OBJECT

    // A script with the includes and other statements, spaced and ended in the ways that people do.
    static QByteArray anyScript()
    {
        const auto gap = rc::gen::element<std::string>("", " ", "\n", "\n\n\n", " -- é;\n", " /* a\nb */",
                                                       "\t\n  ", " // c\n");
        std::string text = *gap + includeSdk.trimmed().toStdString();
        for (int left = *rc::gen::inRange(0, 3); left > 0; --left) {
            text += *gap + *rc::gen::element<std::string>(
                               "SELECT ';';", "CALL PUBLIC.SETUP_EXTERNAL_INTEGRATION_WITH_NAMES([]);");
        }
        QByteArray bytes = QByteArray::fromStdString(text).chopped(*rc::gen::inRange(0, 2)) +
                           QByteArray::fromStdString(*gap);
        bytes += *rc::gen::element<const char*>("", "-- no line end");
        bytes.replace("\n", *rc::gen::element<const char*>("\n", "\r\n"));
        return *rc::gen::element<const char*>("", "\xEF\xBB\xBF") + bytes;
    }

private slots:
    void setThenResetRestoresEveryByte()
    {
        QVERIFY(rc::check([] {
            const QByteArray script = anyScript();
            RC_LOG() << script.toStdString();
            const TestApp project(script);
            const FileContents before = contentsOf(project.path());
            QStringList names = {"GET_CONNECTOR_STATUS",
                                 *rc::gen::element<const char*>("VALIDATE_SOURCE", "TEST_CONNECTION"),
                                 "CREATE_RESOURCE"};
            RC_ASSERT(save(overrideWithSql(project.open(), names[0], "BEGIN\n  -- $$ é\n  RETURN x; END"))
                          .has_value());
            RC_ASSERT(save(overrideWithHandler(project.open(), names[1], {"a.B.c"})).has_value());
            RC_ASSERT(save(changeSlots(project.open(), names[2], {"withErrorHelper"})).has_value());
            const NativeApp edited = project.open();
            RC_ASSERT(edited.diagnostics.isEmpty());
            RC_ASSERT(edited.script.find(names[0]).value()->inEffect().roles().size() == 2);
            while (!names.isEmpty()) {
                RC_ASSERT(save(resetOverride(project.open(),
                                             names.takeAt(*rc::gen::inRange<qsizetype>(0, names.size()))))
                              .has_value());
            }
            RC_ASSERT(project.setup().toStdString() == script.toStdString());
            RC_ASSERT(bool(contentsOf(project.path()) == before));
        }));
    }

    void everyProcedureTakesABodyThatPassesTheChecks()
    {
        const TestApp project(includeSdk +
                              "EXECUTE IMMEDIATE FROM 'connectors-sdk-components/task_reactor.sql';\n");
        const NativeApp original = project.open();
        for (const AppProcedure& procedure : original.script.procedures) {
            const auto edits =
                overrideWithSql(original, procedure.signature, startingBody(procedure.inEffect()));
            VERIFY_OK(save(edits));
            const NativeApp app = project.open();
            VERIFY_OK(requireNoErrors(app.diagnostics + app.findingDiagnostics()));
            const ProcedureVersion& version = app.script.exactly(procedure.signature)->inEffect();
            QCOMPARE(version.origin, Author::Project);
            QCOMPARE(version.procedure.arguments, procedure.inEffect().procedure.arguments);
            QCOMPARE(version.roles(), procedure.inEffect().roles());
            VERIFY_OK(applyEdits(reversed(*edits)));
        }
    }

    void anOverrideComesBeforeExternalAccess()
    {
        const QByteArray attach =
            "ALTER PROCEDURE PUBLIC.VALIDATE_SOURCE(VARIANT) SET EXTERNAL_ACCESS_INTEGRATIONS = (a);\n";
        const TestApp project(includeSdk + attach);
        VERIFY_OK(save(overrideWithSql(project.open(), "validate_source", okBody)));
        QVERIFY(
            project.setup().startsWith(includeSdk + "\nCREATE OR REPLACE PROCEDURE PUBLIC.VALIDATE_SOURCE("));
        QVERIFY(project.setup().endsWith(attach));
    }

    void aHandWrittenOverrideKeepsItsHeaderAndRegainsItsGrant()
    {
        const QByteArray header =
            "create or replace procedure public.pause_connector( ) /* ours */ returns variant as ";
        const TestApp project(includeSdk + header + "begin return x; end;\n");
        VERIFY_OK(save(overrideWithSql(project.open(), "PAUSE_CONNECTOR", okBody)));
        QCOMPARE(project.setup(),
                 includeSdk + header + "$$\n" + okBody + "\n$$;\n" + grantToAdmin("PAUSE_CONNECTOR()"));
    }

    void aHandlerGetsBothJarsAndTheProjectsSnowpark()
    {
        const TestApp project(pauseSetup(), pauseJava("return null;"));
        QCOMPARE(
            suggestHandlers(project.open(),
                            project.open().script.find("RESUME_CONNECTOR").value()->inEffect().procedure),
            QStringList{"com.acme.Pause.pause"});
        VERIFY_OK(
            save(overrideWithHandler(project.open(), "RESUME_CONNECTOR_VALIDATE", {"com.acme.Pause.pause"})));
        const sql::Procedure written =
            project.open().script.find("RESUME_CONNECTOR_VALIDATE").value()->inEffect().procedure;
        QCOMPARE(written.imports, (QStringList{"/connectors-native-sdk.jar", "/acme.jar"}));
        QCOMPARE(written.packages, QStringList{"com.snowflake:snowpark:1.15.0"});
        QCOMPARE(written.runtimeVersion, "11");
        QCOMPARE(project.problems(), QStringList());
    }

    void aHandlerEditKeepsCommentsAndAnInlineClass()
    {
        const QByteArray written =
            "create procedure public.m() -- ours\n returns int language java runtime_version = 11\n"
            " imports = ('/connectors-native-sdk.jar') /* why */ handler = 'M.run' as $$ class M {} $$;";
        const TestApp project(pauseSetup(written), pauseJava("return null;"));
        VERIFY_OK(save(overrideWithHandler(
            project.open(), "M", {"M.go", {"/connectors-native-sdk.jar", "/acme.jar"}, {"a:b:1"}})));
        VERIFY_CONTAINS(
            project.setup(),
            "m() -- ours\n returns int language java runtime_version = 11\n"
            " imports = ('/connectors-native-sdk.jar', '/acme.jar') /* why */ PACKAGES = ('a:b:1'");
        VERIFY_CONTAINS(project.setup(), "handler = 'M.go' as $$ class M {} $$;");
    }

    void aWholeNewTextChangesOnlyItsOwnLines()
    {
        const QByteArray mixed = "a\r\nb\nc\nd\r\n";
        const auto saved = [&](const QString& text) {
            const TestApp folder("");
            folder.write("file", mixed);
            SourceEdits edits;
            edits.replaceAll({folder.path("file"), mixed, mixed}, text);
            return save(edits.finish()) ? folder.read("file") : QByteArray();
        };
        QCOMPARE(saved("a\nb\nc\nd\n"), mixed);
        QCOMPARE(saved("a\nb\ncat\nd\n"), "a\r\nb\ncat\nd\r\n");
        QCOMPARE(saved("a\nb\nc\nd\nd\n"), "a\r\nb\nc\nd\r\nd\r\n");
        QCOMPARE(saved("d\n"), "d\r\n");
    }

    void refusesWhatWouldBreakQuietly()
    {
        const TestApp project(pauseSetup(sqlProcedure("MINE()")),
                              pauseJava("return PauseConnectorHandler.builder(s).withCallback(x).build();"));
        const NativeApp app = project.open();
        VERIFY_FAILS(overrideWithSql(app, "PAUSE_CONNECTOR_INTERNAL", okBody),
                     "never called: Pause.java:5 fills withCallback");
        VERIFY_FAILS(overrideWithSql(app, "VALIDATE_SOURCE", "BEGIN\nRETURN 'OK'; END", "b.sql"),
                     "b.sql:2: This returns no response_code");
        VERIFY_FAILS(overrideWithSql(app, "MINE", "BEGIN USE ROLE a; END"), "refuse USE");
        VERIFY_FAILS(overrideWithSql(app, "MINE", "BEGIN RETURN 1; END; DROP TABLE t"),
                     "after the body's END");
        VERIFY_FAILS(overrideWithHandler(app, "MINE", {"a.B.c'; DROP"}), "not the name of a handler");
        VERIFY_FAILS(overrideWithHandler(app, "MINE", {"a.B.c", {"@stage/a.jar"}}), "named stage");
        VERIFY_FAILS(resetOverride(app, "MINE"), "no default");
    }

    void componentsGoOffAndOnAgain()
    {
        const QByteArray script =
            "-- SDK\n" + includeSdk +
            "EXECUTE IMMEDIATE FROM 'connectors-sdk-components/task_reactor.sql';\nSELECT 1;";
        const TestApp project(script);
        const QStringList files = {"lifecycle/pause.sql", "task_reactor.sql", "scheduler/scheduler.sql"};
        VERIFY_OK(save(switchComponents(project.open().script, {}, files)));
        QCOMPARE(componentsOn(project.open().script).size(), 17);
        QVERIFY(!project.open().script.exactly("PUBLIC.PAUSE_CONNECTOR()"));
        QCOMPARE(project.problems(), QStringList());
        VERIFY_OK(save(switchComponents(project.open().script, files, {})));
        QCOMPARE(project.setup(), script);
    }

    void componentsKeepTheirDependencies()
    {
        const TestApp project(
            "EXECUTE IMMEDIATE FROM './connectors-sdk-components/prerequisites.sql';\nDELETE FROM "
            "state.prerequisites;");
        QCOMPARE(project.problems(), QStringList{"component-order setup.sql:1"});
        VERIFY_OK(save(switchComponents(project.open().script, {"sync_status"}, {})));
        const NativeApp app = project.open();
        QCOMPARE(componentsOn(app.script).size(), 8);
        QCOMPARE(project.problems(), QStringList());
        VERIFY_FAILS(switchComponents(app.script, {}, {"connector_stats"}), "sync_status.sql needs");
        VERIFY_FAILS(switchComponents(app.script, {}, {"prerequisites"}),
                     "setup.sql:9: The project uses state.prerequisites");
        VERIFY_FAILS(switchComponents(app.script, {"nothing"}, {}), "no component nothing");
    }
};

SNOWDESK_TEST(OverrideTest);
#include "OverrideTest.moc"
