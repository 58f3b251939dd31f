#include "core/connector/deploy/DeployPlan.h"
#include "tests/core/connector/TestApp.h"

using namespace snowdesk;
using namespace snowdesk::test;

class DefinitionTest : public QObject {
    Q_OBJECT

    static QByteArray definition(const QByteArray& package, const QByteArray& more = {},
                                 const QByteArray& artifacts = "{src: app/*, dest: ./}")
    {
        return "definition_version: 2\nentities:\n  pkg:\n    type: application package\n    artifacts: [" +
               artifacts + "]\n    " + package + "\n  app: {type: application, from: {target: pkg}}\n" + more;
    }

    static NativeApp opened(const QByteArray& yaml, FileContents files = {})
    {
        files.insert("snowflake.yml", yaml);
        return TestApp("SELECT 1;", files).open();
    }

    static QString problems(const NativeApp& app)
    {
        QStringList messages;
        for (const Diagnostic& problem : deployProblems(app)) {
            messages.append(severityName(problem.severity) + ": " + problem.message);
        }
        return messages.join('\n');
    }

private slots:
    void namesAreFilledInAsTheCliDoes_data()
    {
        QTest::addColumn<QByteArray>("yaml");
        QTest::addColumn<QString>("package");
        const QByteArray suffixed = "identifier: <% fn.concat_ids('my_pkg', ctx.env.suffix) %>";
        QTest::newRow("functions")
            << definition(
                   suffixed,
                   "env:\n  suffix: <% fn.concat_ids('_', fn.sanitize_id(fn.get_username('x')) | lower) %>")
            << "MY_PKG_ANNLEE";
        QTest::newRow("needs quotes") << definition(suffixed, "env: {suffix: -a}") << "my_pkg-a";
        QTest::newRow("the shell wins")
            << definition("identifier: <% ctx.env.SNOWDESK_PACKAGE %>", "env: {SNOWDESK_PACKAGE: b}")
            << "SHELL";
        QTest::newRow("another setting")
            << definition("identifier: <% ctx.entities.app.type | upper %>_p") << "APPLICATION_P";
        QTest::newRow("first layout")
            << QByteArray("native_app: {name: my-app, artifacts: [{src: app/*, dest: ./}]}")
            << "my-app_pkg_annlee";
        QTest::newRow("carriage returns") << definition("identifier: p").replace('\n', '\r') << "P";
    }

    void namesAreFilledInAsTheCliDoes()
    {
        QFETCH(QByteArray, yaml);
        QFETCH(QString, package);
        const QByteArray user = qgetenv("USER");
        qputenv("USER", "Ann.Lee");
        qputenv("SNOWDESK_PACKAGE", "shell");
        const NativeApp app = opened(yaml);
        qputenv("USER", user);
        VERIFY_OK(app.definition.target);
        QCOMPARE(app.definition.target->stage.database, package);
    }

    void whatCannotBeFollowedIsNamed()
    {
        QCOMPARE(problems(opened(definition("identifier: <% ctx.env.a %>", "env: {a: <% ctx.env.a %>}"))),
                 "error: <% ctx.env.a %> is not filled in.");
        QCOMPARE(problems(opened(definition("distribution: extern"))),
                 "error: extern is not a distribution.");
        QCOMPARE(problems(opened(definition("<<: {stage: a.b}"))),
                 "error: Snowdesk cannot deploy an app that uses <<.");
        QCOMPARE(problems(opened(definition("", "  prod: {type: application, from: {target: pkg}}"))),
                 "warning: Snowdesk deploys app, and not prod.");
        QCOMPARE(problems(opened(definition("", "", "{src: app/*, dest: ./}, {src: old/*, dest: ./}"),
                                 {{"old/setup.sql", ""}})),
                 "warning: old/setup.sql is deployed as setup.sql, in place of app/setup.sql.");
    }

    void aNamedManifestBringsNoFilesBesideIt()
    {
        const NativeApp app = opened(definition("", "", "{src: prod/setup.sql, dest: setup.sql}"),
                                     {{"prod/setup.sql", ""}, {"app/.env", "KEY=1"}});
        QCOMPARE(app.bundle.files.keys(), (QStringList{"manifest.yml", "setup.sql"}));
        VERIFY_CONTAINS(app.bundle.files["setup.sql"], "prod/");
    }

    void artifactsGoWhereTheCliPutsThem()
    {
        const NativeApp app = opened(
            definition("", "",
                       "{src: app/*, dest: ./, ignore: [readme*, '*.py[co]']}, {src: lib/*, dest: all}"),
            {{"app/README.md", ""},
             {"app/readme.txt", ""},
             {"app/a.pyc", ""},
             {"lib/a/x", ""},
             {"lib/b/y", ""}});
        QCOMPARE(app.bundle.files.keys(),
                 (QStringList{"README.md", "all/x", "all/y", "manifest.yml", "setup.sql"}));
    }
};

SNOWDESK_TEST(DefinitionTest);
#include "DefinitionTest.moc"
