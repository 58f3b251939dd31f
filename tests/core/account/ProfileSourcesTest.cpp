#include "core/account/ChannelsSignIn.h"
#include "core/account/Profiles.h"
#include "tests/support/Folder.h"
#include "tests/support/Test.h"

#include <QProcessEnvironment>

using namespace snowdesk;

// Connections that the files hide or lack, and settings that are written back to them.
class ProfileSourcesTest : public QObject {
    Q_OBJECT

    using Settings = QMap<QString, QString>;

    static Result<Profile> found(const test::FileContents& files, const QString& name = {})
    {
        const test::Folder home(files);
        TRY_LET(profiles, Profiles::read(home.path()));
        return profiles.find(name);
    }

    static Status save(const test::Folder& home, const Settings& settings)
    {
        TRY_LET(profiles, Profiles::read(home.path()));
        TRY_LET(profile, profiles.find("dev"));
        return saveChannelsSettings(withChannelsSettings(profile, settings));
    }

private slots:
    void cleanup()
    {
        for (const QString& variable : QProcessEnvironment::systemEnvironment().keys()) {
            if (variable.startsWith("SNOWFLAKE_") && variable != u"SNOWFLAKE_HOME") {
                qunsetenv(qPrintable(variable));
            }
        }
    }

    void saysThatConnectionsTomlHidesAConnection()
    {
        const QByteArray config = "\n[connections.dev]\naccount = 'a'";
        const QString why = "config.toml:2: The connection dev is ignored, because connections.toml exists.";
        VERIFY_FAILS(found({{"config.toml", config}, {"connections.toml", ""}}), why);
        VERIFY_FAILS(found({{"config.toml", config}, {"connections.toml", "[other]"}}, "dev"), why);
        VERIFY_FAILS(found({{"config.toml", config}, {"connections.toml", "[other]"}}, "typo"),
                     "one of: other.");
        qputenv("SNOWFLAKE_ACCOUNT", "elsewhere");
        VERIFY_FAILS(found({{"config.toml", config}, {"connections.toml", ""}}, "dev"), why);
    }

    void namedVariablesAloneDefineAConnection()
    {
        qputenv("SNOWFLAKE_CONNECTIONS_MY_CI_ACCOUNT", "a");
        qputenv("SNOWFLAKE_CONNECTIONS_MY_CI_READ_ONLY", "true");
        for (const char* name : {"", "my_ci", "MY_CI"}) {
            QCOMPARE(found({}, name).value().values, (Settings{{"account", "a"}, {"read_only", "true"}}));
        }
        VERIFY_FAILS(found({}, "typo"), "one of: my_ci.");
        VERIFY_FAILS(found({{"connections.toml", "[My_Ci]"}}, "typo"), "one of: My_Ci.");
    }

    void plainVariablesServeOnlyWhereThereIsNoOtherConnection()
    {
        VERIFY_FAILS(found({}), "No Snowflake connection is set up");
        qputenv("SNOWFLAKE_ACCOUNT", "a");
        qputenv("SNOWFLAKE_ODBC_DRIVER", "d");
        for (const char* name : {"", "ci"}) {
            QCOMPARE(found({}, name).value().values, (Settings{{"account", "a"}, {"odbc_driver", "d"}}));
        }
        VERIFY_FAILS(found({{"connections.toml", "[dev]"}}, "ci"), "one of: dev.");
    }

    void savingChangesOnlyTheLinesForChannels_data()
    {
        QTest::addColumn<QString>("file");
        QTest::addColumn<QByteArray>("before");
        QTest::addColumn<QByteArray>("after");
        const QByteArray added = "channels_token_file_path = \"/é/\\\"t\\\"\"";
        QTest::newRow("last, with no line end")
            << "connections.toml" << QByteArray("[dev] # mine\nuser = 'u'")
            << "[dev] # mine\nuser = 'u'\n" + added + '\n';
        QTest::newRow("replacing") << "connections.toml"
                                   << QByteArray(
                                          "[dev]\r\nchannels_private_key_raw = \"\"\"\r\nk\r\n\"\"\"\r\nuser "
                                          "= 'u'\r\nChannels_Role = 'r'\r\n\r\n"
                                          "[dev.odbc]\r\na = 1\r\n[prod]\r\nchannels_role = 'p'\r\n")
                                   << "[dev]\r\nuser = 'u'\r\n" + added +
                                          "\r\n\r\n[dev.odbc]\r\na = 1\r\n[prod]\r\nchannels_role = 'p'\r\n";
        QTest::newRow("config.toml") << "config.toml" << QByteArray("[connections.dev]\n# note\n[cli]\n")
                                     << "[connections.dev]\n" + added + "\n# note\n[cli]\n";
    }

    void savingChangesOnlyTheLinesForChannels()
    {
        QFETCH(QString, file);
        QFETCH(QByteArray, before);
        QFETCH(QByteArray, after);
        const test::Folder home({{file, before}});
        VERIFY_OK(save(home, {{"channels_token_file_path", "/é/\"t\""},
                              {"channels_token", "hunter2"},
                              {"channels_private_key_file_pwd", "hunter2"}}));
        QCOMPARE(home.read(file), after);
    }

    void savingNeverBreaksTheFile()
    {
        for (const QByteArray text : {"dev = {user = 'u', channels_role = 'r'}", "dev.user = 'u'"}) {
            const test::Folder home({{"connections.toml", text}});
            VERIFY_FAILS(save(home, {{"channels_role", "R"}}), "a section of its own");
            QCOMPARE(home.read("connections.toml"), text);
        }
        qputenv("SNOWFLAKE_CONNECTIONS_DEV_ACCOUNT", "a");
        VERIFY_FAILS(save(test::Folder(), {{"channels_role", "R"}}), "SNOWFLAKE_CONNECTIONS_DEV_CHANNELS_");
    }
};

SNOWDESK_TEST(ProfileSourcesTest);
#include "ProfileSourcesTest.moc"
