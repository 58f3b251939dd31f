#include "core/connector/Override.h"
#include "tests/core/connector/TestApp.h"

using namespace snowdesk;
using namespace snowdesk::test;

class ReadingTest : public QObject {
    Q_OBJECT

private slots:
    void theCatalogStandsInBeforeABuild()
    {
        const TestApp project(pauseSetup(sqlProcedure("MINE(a STRING)")));
        const NativeApp app = project.open();
        QVERIFY(app.script.usesCatalog);
        QCOMPARE(app.script.exactly("PUBLIC.PAUSE_CONNECTOR()")->stateName(), "overridden");
        QCOMPARE(app.script.exactly("PUBLIC.MINE(VARCHAR)")->stateName(), "custom");
        QCOMPARE(app.script.exactly("PUBLIC.GET_CONNECTOR_STATUS()")->inEffect().roles(),
                 (QStringList{"ADMIN", "VIEWER"}));
        QCOMPARE(app.script.find("mine(text)").value()->signature, "PUBLIC.MINE(VARCHAR)");
        VERIFY_FAILS(app.script.find("MINE(INT)"), "It has PUBLIC.MINE(VARCHAR)");
    }

    void aFunctionMayShareAProceduresSignature()
    {
        SetupScript script = TestApp(sqlProcedure("A()")).open().script;
        const AppProcedure procedure = script.procedures.first();
        QVERIFY(!script.exactly(procedure.signature, RoutineKind::Function));
        script.procedures.prepend({procedure.signature, procedure.versions, RoutineKind::Function});
        for (const RoutineKind kind : {RoutineKind::Procedure, RoutineKind::Function}) {
            QCOMPARE(script.exactly(procedure.signature, kind)->kind, kind);
            QCOMPARE(script.find("a", kind).value()->kind, kind);
        }
    }

    void bothLayoutsNameTheirTarget()
    {
        const TestApp second(sqlProcedure("A()"));
        QCOMPARE(second.open().definition.target->stage.sql(), "PKG.APP_SRC.STAGE");
        QCOMPARE(second.open().definition.target->application, "ACME");

        const TestApp first(
            sqlProcedure("A()"),
            {{"snowflake.yml", "definition_version: 1.1\nenv: {suffix: dev}\nnative_app:\n  name: n\n"
                               "  source_stage: s.t\n  package: {name: p_<% ctx.env.suffix %>}\n  "
                               "application: {name: a}\n  artifacts: [{src: app/*, dest: ./}]\n"}});
        const NativeApp app = first.open();
        QCOMPARE(app.definition.target->stage.sql(), "P_DEV.S.T");
        QCOMPARE(app.definition.target->application, "A");
        QCOMPARE(app.script.procedures.size(), 1);
    }

    void includesResolveAgainstTheirFile()
    {
        const TestApp project(
            "EXECUTE IMMEDIATE FROM './a/one.sql';",
            {{"app/a/one.sql", "execute immediate from '../b/two.sql'; execute immediate from '/top.sql'"},
             {"app/b/two.sql", sqlProcedure("P()")},
             {"app/top.sql", '\n' + sqlProcedure("P()")}});
        const NativeApp app = project.open();
        QCOMPARE(project.problems(), QStringList());
        QCOMPARE(app.script.placeOf(app.script.procedures.first().inEffect()),
                 (Place{project.path("app/top.sql"), 2}));
    }

    void aJinjaTemplateIsPointedOut()
    {
        const TestApp project(
            "EXECUTE IMMEDIATE FROM 'a.sql';\nEXECUTE IMMEDIATE FROM 'b.sql' USING (x => 1);",
            {{"app/a.sql", "\n--!jinja\n"}, {"app/b.sql", ""}});
        QCOMPARE(project.problems(), (QStringList{"template a.sql:1", "template setup.sql:2"}));
        VERIFY_OK(requireNoErrors(project.open().diagnostics));
    }

    void theOriginalIsReadRatherThanItsStaleCopy()
    {
        const TestApp project(sqlProcedure("FRESH()"), {{"sf_build/setup.sql", sqlProcedure("STALE()")},
                                                        {"sf_build/manifest.yml", "a: b"}});
        QCOMPARE(project.open().script.procedures.first().signature, "PUBLIC.FRESH()");
    }

    void filesAsWindowsSavesThemReadTheSame()
    {
        const TestApp project(pauseSetup(),
                              pauseJava("return PauseConnectorHandler.builder(s).withCallback(x).build();"));
        const FileContents clean = contentsOf(project.path());
        for (const auto& [name, bytes] : clean.asKeyValueRange()) {
            project.write(name, "\xEF\xBB\xBF" + QByteArray(bytes).replace("\n", "\r\n"));
        }
        const NativeApp app = project.open();
        QCOMPARE(project.problems(), QStringList());
        QCOMPARE(app.script.exactly("PUBLIC.PAUSE_CONNECTOR()")->inEffect().line, 2);
        QCOMPARE(app.deadHooks.keys(), QStringList{"PUBLIC.PAUSE_CONNECTOR_INTERNAL()"});
    }

    void badInputNamesItsPlaceAndKeepsTheRest_data()
    {
        QTest::addColumn<QByteArray>("more");
        QTest::addColumn<FileContents>("files");
        QTest::addColumn<QString>("problem");
        const auto row = [](const char* name, const QByteArray& more, const FileContents& files,
                            const QString& problem) { QTest::newRow(name) << more << files << problem; };
        const QByteArray includeA = "EXECUTE IMMEDIATE FROM 'a.sql';";
        row("broken definition", "", {{"snowflake.yml", "entities:\n  a: b\n c: d\n"}},
            "yaml snowflake.yml:3");
        row("broken manifest", "", {{"app/manifest.yml", "a: 1\nb: c: d\n"}}, "yaml manifest.yml:2");
        row("repeated key", "", {{"app/manifest.yml", "a:\n  b: 1\n  c: 2\n  b: 3\n"}},
            "yaml manifest.yml:4");
        row("deep settings", "", {{"app/manifest.yml", "a: " + QByteArray(100000, '[')}},
            "yaml manifest.yml:1");
        row("too many statements", includeA, {{"app/a.sql", QByteArray("a;").repeated(500001)}},
            "too-large a.sql:1");
        row("too many grants", includeA,
            {{"app/a.sql", QByteArray("GRANT USAGE ON ALL PROCEDURES IN SCHEMA PUBLIC TO APPLICATION ROLE A;")
                                   .repeated(100000) +
                               QByteArray("a;").repeated(300000)}},
            "too-large a.sql:1");
        row("open string", "SELECT 'a;\nSELECT 2;", {}, "syntax setup.sql:2");
        row("open body", "CREATE PROCEDURE B() RETURNS INT AS $$\nBEGIN", {}, "syntax setup.sql:2");
        row("open block", "CREATE PROCEDURE B() RETURNS INT AS BEGIN\nRETURN 1;", {}, "syntax setup.sql:2");
        row("missing include", includeA, {{"app/A.sql", ""}}, "missing-include setup.sql:2");
        row("circular include", includeA, {{"app/a.sql", "\n\nEXECUTE IMMEDIATE FROM 'setup.sql';"}},
            "circular-include a.sql:3");
        row("UTF-16", includeA, {{"app/a.sql", QByteArray("\xFF\xFE;\0", 4)}}, "encoding a.sql:1");
        row("too large", includeA, {{"app/a.sql", QByteArray(qsizetype(11) << 20, ' ')}},
            "unreadable-file a.sql");
    }

    void badInputNamesItsPlaceAndKeepsTheRest()
    {
        QFETCH(QByteArray, more);
        QFETCH(FileContents, files);
        QFETCH(QString, problem);
        const TestApp project(sqlProcedure("GOOD()") + more, files);
        const FileContents before = contentsOf(project.path());
        QCOMPARE(project.problems(), QStringList{problem});
        QVERIFY(project.open().script.exactly("PUBLIC.GOOD()"));
        if (!more.isEmpty()) {
            VERIFY_FAILS(overrideWithSql(project.open(), "GOOD", okBody),
                         "once the whole script can be read");
        }
        QCOMPARE(contentsOf(project.path()), before);
    }
};

SNOWDESK_TEST(ReadingTest);
#include "ReadingTest.moc"
