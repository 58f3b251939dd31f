#include "core/connector/deploy/DeployPlan.h"
#include "tests/core/connector/Teammate.h"
#include "tests/core/connector/TestApp.h"
#include "tests/support/Cli.h"
#include "tests/support/SignedIn.h"

using namespace snowdesk;
using namespace snowdesk::test;

class LeaksTest : public QObject {
    Q_OBJECT

    static QStringList filesWith(const Json& result, const QString& code)
    {
        QStringList files;
        for (const Json& finding : result.value("diagnostics", Json::array())) {
            if (textAt(finding, "code") == code) {
                files.append(textAt(finding, "file").section('/', -1));
            }
        }
        return files;
    }

    static QByteArray staged(const DemoConnector& demo)
    {
        return demo.sql("LIST @SHOP_CONNECTOR_PKG.APP_SRC.STAGE");
    }

    static void addArtifact(const Teammate& me, const QByteArray& artifact)
    {
        me.write("snowflake.yml", bytesOf(me.path("snowflake.yml"))
                                      .replace("artifacts:\n", "artifacts:\n      - " + artifact + '\n'));
    }

    static QString problemsOf(const QByteArray& yaml)
    {
        QStringList texts;
        for (const Diagnostic& problem :
             deployProblems(TestApp("SELECT 1;", {{"snowflake.yml", yaml}}).open())) {
            texts.append(problem.place.text().section('/', -1) + ' ' + problem.message + ' ' + problem.hint);
        }
        return texts.join('\n');
    }

    const QByteArray m_definition = "entities:\n"
                                    "  pkg:\n"
                                    "    type: application package\n"
                                    "    artifacts: [{src: app/*, dest: ./}]\n"
                                    "  app:\n"
                                    "    type: application\n"
                                    "    identifier: SHOP\n"
                                    "    from: {target: pkg}\n";

private slots:
    void whatGitIgnoresStaysHomeUnlessItIsBuilt()
    {
        const DemoConnector demo;
        const Teammate me(demo);
        me.write("app/forced.local", "committed");
        me.startGit();
        me.append(".gitignore", ".env\n*.p8\n*.local\n*.whl\n__pycache__/\nmade.sql\n");
        for (const char* name : {".env", "rsa_key.p8", "notes.local", "__pycache__/a.pyc", "tool.whl"}) {
            me.write(QString("app/") + name, "x");
        }
        me.write("app/made.sql", "SELECT 1;");
        me.append("app/setup.sql", "EXECUTE IMMEDIATE FROM 'made.sql';");
        VERIFY_CONTAINS(toBytes(me.run({"push", "--yes"})["diagnostics"]),
                        "without 3 files that git ignores: app/.env, app/notes.local, app/rsa_key.p8.");
        const QString listed = staged(demo);
        QVERIFY(!listed.contains(QRegularExpression(R"(\.env|rsa_key|notes|pyc)")));
        QVERIFY(listed.contains("tool.whl") && listed.contains("made.sql") &&
                listed.contains("forced.local"));

        // The build's copies are what the artifact names.
        me.build();
        QCOMPARE(filesWith(me.run({"push", "--yes"}, 1), "secret-file"), (QStringList{".env", "rsa_key.p8"}));
    }

    void whatLooksSecretStopsTheDeployUnlessItIsNamed()
    {
        const DemoConnector demo;
        const Teammate me(demo);
        const QByteArray key = bytesOf(demo.dir() + "/key.p8");
        const QByteArray body = QString(key).remove(QRegularExpression("-----.*-----|\n")).toLatin1();
        const FileContents secret = {{".env.prod", "A=1"},
                                     {".env~", "A=1"},
                                     {"g.sh", "export SNOWFLAKE_PASSWORD=hunter2!\n"},
                                     {"h.py", "connect(user='me', password='hunter2!', account='a')"},
                                     {"a.py", "import os\nKEY = '" + key + "'"},
                                     {"b.txt", body},
                                     {"c.bin", QByteArray::fromBase64(body)},
                                     {"d.yml", "key: '" + QByteArray(key).replace('\n', "\\n") + "'"},
                                     {"e.toml", "[dev]\naccount = 'a'\npassword = 'hunter2!'\n"},
                                     {"f.sql", "SELECT 'AKIA" + QByteArray(16, 'Q') + "';"},
                                     {"secrets.toml", "a = 1"}};
        const FileContents harmless = {
            {".env.example", "A="},
            {"keys.py", "pem = '-----BEGIN PRIVATE KEY-----' + body\npassword = get2(user)"},
            {"public.pem", "-----BEGIN PUBLIC KEY-----\n" + body},
            {"labels.properties", "user=User\npassword=Password\n"},
            {"settings.yml", "user: me\npassword: ${PASSWORD_2}\n"},
            {"help.md", "AKIAIOSFODNN7EXAMPLE"},
            {"secrets.sql", "SELECT 1;"},
            {"truststore.jks", "x"}};
        for (const FileContents& files : {secret, harmless}) {
            for (const auto& [name, bytes] : files.asKeyValueRange()) {
                me.write("app/" + name, bytes);
            }
        }
        QCOMPARE(filesWith(me.run({"check"}, 1), "secret-file"), secret.keys());
        const QByteArray before = staged(demo);
        const Json refused = me.run({"push", "--yes"}, 1);
        QCOMPARE(filesWith(refused, "secret-file"), secret.keys());
        QVERIFY(!toBytes(refused).contains("hunter2") && !toBytes(refused).contains(body.left(40)));
        QCOMPARE(staged(demo), before);

        for (const QString& name : secret.keys()) {
            addArtifact(me, "{src: app/" + name.toUtf8() + ", dest: ./}");
        }
        me.push();
        VERIFY_CONTAINS(staged(demo), "secrets.toml");
    }

    void anUnfinishedMergeIsNotDeployed()
    {
        const DemoConnector demo;
        const Teammate me(demo);
        me.write("app/page.py", "<<<<<<< HEAD\na = 1\n=======\na = 2\n>>>>>>> theirs\n");
        for (const char* command : {"check", "plan"}) {
            QCOMPARE(filesWith(me.run({command}, 1), "merge-conflict"), QStringList{"page.py"});
        }
    }

    void originalsAddNothingToArtifactsThatPickFiles()
    {
        const TestApp app(
            "SELECT 1;",
            {{"snowflake.yml",
              QByteArray(m_definition)
                  .replace("{src: app/*, dest: ./}",
                           "{src: sf_build/manifest.yml, dest: ./}, {src: sf_build/*.sql, dest: ./}")},
             {"sf_build/manifest.yml", ""},
             {"sf_build/setup.sql", ""},
             {"app/notes.txt", ""}});
        QCOMPARE(app.open().bundle.files.values(),
                 (QStringList{app.path("app/manifest.yml"), app.path("app/setup.sql")}));
    }

    void aTemplateCannotReadASecret()
    {
        const auto naming = [&](const QByteArray& variable, const QByteArray& value) {
            qputenv(variable, value);
            return problemsOf(QByteArray(m_definition).replace("SHOP", "<% ctx.env.alias | lower %>") +
                              "env: {alias: <% ctx.env." + variable + " %>}");
        };
        for (const char* variable :
             {"SNOWFLAKE_PASSWORD", "SNOWFLAKE_CONNECTIONS_DEV_TOKEN", "PRIVATE_KEY_PASSPHRASE",
              "SNOWSQL_PWD", "AWS_SECRET_ACCESS_KEY", "github_token"}) {
            const QString problems = naming(variable, "not a name");
            VERIFY_CONTAINS(problems, "secrets are never read");
            QVERIFY(!problems.contains("not a name"));
        }
        VERIFY_CONTAINS(naming("HTTPS_PROXY", "http://me:word@proxy"), "secrets are never read");
        for (const char* variable :
             {"APP_NAME", "SNOWFLAKE_USER", "SECRET_SCHEMA", "TOKENIZER", "APP_PATCH"}) {
            QCOMPARE(naming(variable, "fine"), "");
        }
    }

    void aBuildGetsNoneOfSnowflakesSecrets()
    {
        const DemoConnector demo;
        const Teammate me(demo);
        for (const char* variable :
             {"SNOWFLAKE_PASSWORD", "SNOWFLAKE_PRIVATE_KEY_RAW", "PRIVATE_KEY_PASSPHRASE",
              "SNOWFLAKE_CONNECTIONS_DEV_CHANNELS_TOKEN", "SNOWFLAKE_OAUTH_CLIENT_SECRET"}) {
            qputenv(variable, "hunter2");
        }
        qputenv("MAVEN_TOKEN", "for-the-build");
        me.write("gradlew", "env > seen");
        me.run({"build", "--yes"});
        VERIFY_CONTAINS(bytesOf(me.path("seen")), "for-the-build");
        QVERIFY(!bytesOf(me.path("seen")).contains("hunter2"));
    }

    void aSecretPastedForAPathIsNeverShownOrSaved_data()
    {
        QTest::addColumn<QString>("key");
        QTest::addColumn<QString>("authenticator");
        QTest::newRow("token") << "token_file_path" << "oauth";
        QTest::newRow("key") << "private_key_file" << "snowflake_jwt";
        QTest::newRow("token for channels") << "channels_token_file_path" << "snowflake_jwt";
        QTest::newRow("key for channels") << "channels_private_key_file" << "snowflake_jwt";
    }

    void aSecretPastedForAPathIsNeverShownOrSaved()
    {
        QFETCH(QString, key);
        QFETCH(QString, authenticator);
        const Sandbox sandbox;
        const QByteArray secret =
            bytesOf(sandbox.dir() + (key.contains("token") ? "/token" : "/key.p8")).trimmed();
        Profile pasted = profileOf(sandbox, {{key, secret}});
        pasted.name = "pasted";
        VERIFY_FAILS(Profiles::read(sandbox.dir())->add(pasted), "It takes a path");

        const QByteArray variable = "SNOWFLAKE_CONNECTIONS_SANDBOX_" + key.toUpper().toUtf8();
        qputenv(variable, secret);
        qputenv("SNOWFLAKE_CONNECTIONS_SANDBOX_AUTHENTICATOR", authenticator.toUtf8());
        QString printed;
        for (const QStringList& command :
             {QStringList{"doctor"}, {"doctor", "--json"}, {"channels"}, {"channels", "--json"}}) {
            const CliRun run = cli(sandbox.project(), command);
            printed += run.out + run.err;
        }
        qunsetenv(variable);
        qunsetenv("SNOWFLAKE_CONNECTIONS_SANDBOX_AUTHENTICATOR");
        VERIFY_CONTAINS(printed, "The " + key + " of the connection sandbox names no file");
        QVERIFY(!printed.contains(secret.split('\n').value(1, secret).left(20)));
    }

    void aMisspeltDefinitionIsNotPassedOver_data()
    {
        QTest::addColumn<QString>("right");
        QTest::addColumn<QString>("wrong");
        QTest::addColumn<QString>("problem");
        QTest::newRow("letter case") << "application\n"
                                     << "Application\n"
                                     << ":6 Application means nothing here. Write application.";
        QTest::newRow("underscore") << "application package" << "application_package"
                                    << ":3 application_package means";
        QTest::newRow("another word") << "application\n"
                                      << "app\n"
                                      << ":6 The entity app would not be deployed";
        QTest::newRow("no type") << "    type: application\n" << "" << "Write type: application.";
        QTest::newRow("identifier") << "identifier" << "identifer"
                                    << ":7 identifer means nothing here. Write identifier.";
        QTest::newRow("from") << "from" << "form" << "Write from.";
        QTest::newRow("dest") << "dest" << "dst" << "Write dest.";
        QTest::newRow("entities") << "entities" << "Entities" << "Write entities.";
    }

    void aMisspeltDefinitionIsNotPassedOver()
    {
        QFETCH(QString, right);
        QFETCH(QString, wrong);
        QFETCH(QString, problem);
        QCOMPARE(problemsOf(m_definition + "    debug: false\n  page: {type: streamlit, title: a}\n"), "");
        VERIFY_CONTAINS(problemsOf(QString(m_definition).replace(right, wrong).toUtf8()), problem);
    }

    void repeatedWildcardsReachEachFolderOnce()
    {
        const QString deep = QString("d/").repeated(20) + "deep.py";
        const TestApp app(
            "SELECT 1;",
            {{"snowflake.yml",
              QByteArray(m_definition).replace("./}", "./}, '" + QByteArray("**/").repeated(14) + "*.py'")},
             {deep, ""}});
        QCOMPARE(app.open().bundle.files.keys(), (QStringList{deep, "manifest.yml", "setup.sql"}));
    }
};

SNOWDESK_TEST(LeaksTest);
#include "LeaksTest.moc"
