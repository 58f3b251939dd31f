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

    // What the driver is given for the connection dev with these lines.
    static Result<QString> sentFor(const QByteArray& lines)
    {
        TRY_LET(profile,
                profileIn({{"connections.toml",
                            "[dev]\nodbc_driver = '" SNOWDESK_BIN_DIR "/libsnowdesk-odbc.so'\n" + lines}}));
        TRY_LET(address, ConnectionString::from(profile));
        return address.userName;
    }

private slots:
    void cleanup()
    {
        for (const char* variable :
             {"SNOWFLAKE_ROLE", "SNOWFLAKE_USER", "SNOWFLAKE_CONNECTIONS_DEV_WAREHOUSE", "SNOWFLAKE_PASSWORD",
              "SNOWFLAKE_PRIVATE_KEY_RAW", "SNOWFLAKE_OAUTH_CLIENT_SECRET",
              "SNOWFLAKE_CONNECTIONS_DEV_EU_OAUTH_CLIENT_SECRET"}) {
            qunsetenv(variable);
        }
    }

    void aPastedSectionCannotShadowAnother()
    {
        VERIFY_FAILS(
            profileIn({{"connections.toml", "[live]\nread_only = true\n[connections.live]\nuser = 'u'"}}),
            "connections.toml:1: The connection live is also defined on line 3");
    }

    void connectionsTomlHidesThoseInConfigTomlButNotItsDefault()
    {
        const test::FileContents files = {
            {"config.toml", "default_connection_name = 'b'\n[connections.c]\naccount = 'c'"},
            {"connections.toml", "\xEF\xBB\xBF[a]\r\naccount = 'a'\r\n[b]\r\nAccount = 'b'\r\nport = 443"}};
        QCOMPARE(profileIn(files).value().values,
                 (QMap<QString, QString>{{"account", "b"}, {"port", "443"}}));
        VERIFY_FAILS(profileIn(files, "d"), "no connection named d. Choose one of: a, b.");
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

    void settingsReachTheDriver_data()
    {
        QTest::addColumn<QByteArray>("lines");
        QTest::addColumn<QString>("sent");
        const auto row = [](const char* lines, const char* sent) {
            QTest::newRow(sent) << QByteArray(lines) << sent;
        };
        row("account = 'XY1'\nregion = 'eu-west-1'", "SERVER={xy1.eu-west-1.snowflakecomputing.com}");
        row("account = 'xy1'\nregion = 'us-west-2'", "SERVER={xy1.snowflakecomputing.com}");
        row("account = 'xy1.cn-north-1.aws'", "SERVER={xy1.cn-north-1.aws.snowflakecomputing.cn}");
        row("account = 'xy1.east-us-2.azure'", "ACCOUNT={xy1}");
        row("account = 'https://o-a.snowflakecomputing.com/'", "SERVER={o-a.snowflakecomputing.com}");
        row("account = 'a'\nhost = ''\nport = ''", "SERVER={a.snowflakecomputing.com}");
        row("account = 'a'\nrolename = 'R'", "ROLE={R}");
        row("account = 'a'\nsecondary_roles = 'NONE'", "SECONDARYROLES={NONE}");
        row("account = 'a'\nlogin_timeout = 20", "LOGIN_TIMEOUT={20}");
        row("account = 'a'\npassword = 12.5", "PWD={12.5}");
        row("account = 'a'\nodbc.use_proxy_env = true", "USE_PROXY_ENV={true}");
        row("account = 'a'\nproxy_host = 'p'\nproxy_port = 80\nproxy_user = 'u'\nproxy_password = 'a@b'",
            "PROXY={http://u:a%40b@p:80}");
        row("account = 'a'\nauthenticator = 'https://o.okta.com/aB'",
            "AUTHENTICATOR={https://o.okta.com/aB}");
        row("account = 'a'\nauthenticator = 'WORKLOAD_IDENTITY'\nworkload_identity_provider = 'OIDC'",
            "WORKLOAD_IDENTITY_PROVIDER={OIDC}");
    }

    void settingsReachTheDriver()
    {
        QFETCH(QByteArray, lines);
        QFETCH(QString, sent);
        VERIFY_CONTAINS(sentFor(lines).value_or("refused"), ';' + sent + ';');
    }

    void variablesMeantForOthersDisplaceNothing()
    {
        qputenv("SNOWFLAKE_PASSWORD", "other");
        qputenv("SNOWFLAKE_PRIVATE_KEY_RAW", "other");
        QCOMPARE(sentFor("account = 'a'\nprivate_key_path = '/dev/null'").value(),
                 "{};ACCOUNT={a};AUTHENTICATOR={snowflake_jwt};PRIV_KEY_FILE={/dev/null};SERVER={a."
                 "snowflakecomputing.com};");
        qputenv("SNOWFLAKE_OAUTH_CLIENT_SECRET", "ours");
        qputenv("SNOWFLAKE_CONNECTIONS_DEV_EU_OAUTH_CLIENT_SECRET", "other");
        QCOMPARE(sentFor("account = 'a'\nauthenticator = 'oauth_client_credentials'").value(),
                 "{};ACCOUNT={a};AUTHENTICATOR={oauth_client_credentials};OAUTH_CLIENT_SECRET={ours};SERVER={"
                 "a.snowflakecomputing.com};");
    }

    void readsWhatSnowsightOffersToCopy()
    {
        const QByteArray pasted =
            "[connections.mine]\naccount = 'a'\nrole = '<none selected>'\nRead-Only = true";
        for (const char* file : {"config.toml", "connections.toml"}) {
            QCOMPARE(profileIn({{file, pasted}}, "mine").value().values,
                     (QMap<QString, QString>{{"account", "a"}, {"read_only", "true"}}));
        }
    }

    void refusesWhatIsPastItsLimits()
    {
        VERIFY_FAILS(sentFor(QByteArray("a.").repeated(400'000) + "a = 1"),
                     "connections.toml:3: This line has more than the limit");
        VERIFY_FAILS(sentFor("a = " + QByteArray(100'000, '[')), "connections.toml:3");
        QByteArray sections;
        for (int number = 0; number < 1000; ++number) {
            sections += "[c" + QByteArray::number(number) + "]\n";
        }
        VERIFY_FAILS(sentFor(sections), "limit of 1,000 connections");
        VERIFY_FAILS(sentFor(QByteArray(2'000'000, '\n')), "limit of 1 MB");
        VERIFY_FAILS(sentFor("account = 'a'\npassword = '" + QByteArray(40'000, 'x') + '\''),
                     "limit of 32,000");
    }

    void addingNeverBreaksTheFile()
    {
        const QByteArray present = "connections = {old = {account = 'o'}}";
        const test::Folder home({{"config.toml", present}});
        VERIFY_FAILS(Profiles::read(home.path()).value().add({"new", {{"account", "n"}}}), "add it by hand");
        QCOMPARE(home.read("config.toml"), present);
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
        QTest::newRow("key") << "SNOWFLAKE_JWT" << "PRIV_KEY_FILE={/dev/null}";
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
                                     {"private_key_file", "/dev/null"},
                                     {"odbc_driver", SNOWDESK_BIN_DIR "/libsnowdesk-odbc.so"}}});
        VERIFY_OK(address);
        for (const QString secret : {"PWD={p;}}w}", "PRIV_KEY_FILE={/dev/null}", "TOKEN={t}"}) {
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
