#include "core/account/Profiles.h"

#include "core/account/ConnectionString.h"
#include "tests/support/Folder.h"
#include "tests/support/Test.h"

using namespace snowdesk;

class ProfilesTest : public QObject {
    Q_OBJECT

    static Result<Profile> profileIn(const test::FileContents& files, const QString& name = {})
    {
        const test::Folder home(files);
        TRY_LET(profiles, Profiles::read(home.path()));
        return profiles.find(name);
    }

private slots:
    void cleanup()
    {
        for (const char* variable :
             {"SNOWFLAKE_ROLE", "SNOWFLAKE_USER", "SNOWFLAKE_CONNECTIONS_DEV_WAREHOUSE"}) {
            qunsetenv(variable);
        }
    }

    void connectionsTomlHidesThoseInConfigTomlButNotItsDefault()
    {
        const test::FileContents files = {
            {"config.toml", "default_connection_name = 'b'\n[connections.c]\naccount = 'c'"},
            {"connections.toml", "\xEF\xBB\xBF[a]\r\naccount = 'a'\r\n[b]\r\nAccount = 'b'\r\nport = 443"}};
        QCOMPARE(profileIn(files).value().values,
                 (QMap<QString, QString>{{"account", "b"}, {"port", "443"}}));
        VERIFY_FAILS(profileIn(files, "c"), "no connection named c. Choose one of: a, b.");
        QCOMPARE(profileIn({{"config.toml", files["config.toml"]}}, "c").value().value("account"), "c");
    }

    void namedVariablesBeatTheFileAndGenericOnesFillGaps()
    {
        qputenv("SNOWFLAKE_ROLE", "generic");
        qputenv("SNOWFLAKE_USER", "generic");
        qputenv("SNOWFLAKE_CONNECTIONS_DEV_WAREHOUSE", "named");
        QCOMPARE(profileIn({{"connections.toml", "[dev]\nrole = 'file'\nwarehouse = 'file'"}}).value().values,
                 (QMap<QString, QString>{{"role", "file"}, {"user", "generic"}, {"warehouse", "named"}}));
    }

    void aSyntaxErrorNamesItsLineAndNeverQuotesIt()
    {
        const auto profile = profileIn({{"connections.toml", "[dev]\npassword = hunter2"}});
        VERIFY_FAILS(profile, "connections.toml:2: This line is not valid TOML");
        QVERIFY(!profile.error().text().contains("hunter2"));
    }

    void plainHttpIsForThisMachineOnly()
    {
        const auto url = [](const QString& host) {
            return Profile{"p", {{"account", "a"}, {"protocol", "http"}, {"host", host}}}.url();
        };
        VERIFY_OK(url("127.0.0.1"));
        VERIFY_FAILS(url("account.example"), "unencrypted");
        VERIFY_FAILS(url("127.0.0.1.example"), "unencrypted");
        QCOMPARE((Profile{"p", {{"account", "my_org-a"}}}.url().value()),
                 QUrl("https://my-org-a.snowflakecomputing.com"));
    }

    void eachMethodSendsItsOwnSecretAlone_data()
    {
        QTest::addColumn<QString>("method");
        QTest::addColumn<QString>("sent");
        QTest::newRow("password") << "snowflake" << "PWD={p;}}w}";
        QTest::newRow("key") << "SNOWFLAKE_JWT" << "PRIV_KEY_FILE={key}";
        QTest::newRow("token") << "programmatic_access_token" << "TOKEN={t}";
        QTest::newRow("oauth") << "oauth" << "TOKEN={t}";
        QTest::newRow("browser") << "externalbrowser" << "";
    }

    void eachMethodSendsItsOwnSecretAlone()
    {
        QFETCH(QString, method);
        QFETCH(QString, sent);
        const auto address =
            ConnectionString::from({"p",
                                    {{"account", "a"},
                                     {"authenticator", method},
                                     {"password", "p;}w"},
                                     {"token", "t"},
                                     {"private_key_file", "key"},
                                     {"odbc_driver", SNOWDESK_BIN_DIR "/libsnowdesk-odbc.so"}}});
        VERIFY_OK(address);
        for (const QString secret : {"PWD={p;}}w}", "PRIV_KEY_FILE={key}", "TOKEN={t}"}) {
            QCOMPARE(address->userName.contains(secret), secret == sent);
        }
        QVERIFY(address->userName.endsWith(';'));
    }

    void addingKeepsTheFileAndLeavesSecretsOut()
    {
        const QByteArray present = "# mine\n[connections.old]\naccount = 'o'";
        const test::Folder home({{"config.toml", present}});
        const Profile added{
            "my \"new\"",
            {{"account", "n"}, {"password", "hunter2"}, {"port", "8443"}, {"read_only", "true"}}};
        VERIFY_OK(Profiles::read(home.path()).value().add(added));

        QVERIFY(home.read("config.toml").startsWith(present));
        QCOMPARE(QFile::permissions(home.path("config.toml")) & (QFile::ReadGroup | QFile::ReadOther),
                 QFile::Permissions());
        const Profiles profiles = Profiles::read(home.path()).value();
        QCOMPARE(profiles.find(added.name).value().values,
                 (QMap<QString, QString>{{"account", "n"}, {"port", "8443"}, {"read_only", "true"}}));
        VERIFY_OK(profiles.find("old"));
        VERIFY_FAILS(profiles.add(added), "a name that no other has");
    }
};

SNOWDESK_TEST(ProfilesTest);
#include "ProfilesTest.moc"
