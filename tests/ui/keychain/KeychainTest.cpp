#include "tests/support/Cli.h"
#include "tests/support/Folder.h"
#include "tests/support/SignedIn.h"
#include "tests/ui/support/TestWindow.h"

#include <QDBusConnection>
#include <QDBusConnectionInterface>
#include <QStandardPaths>

using namespace snowdesk;

// Against GNOME Keyring on a private bus.
class KeychainTest : public QObject {
    Q_OBJECT

    test::Folder m_folder;
    QProcess m_bus;
    QProcess m_keyring;

    static QString stored(const Profile& profile, const QString& key)
    {
        QEventLoop waiting;
        QString secret;
        keychain::find(profile, key, &waiting, [&](const QString& found) {
            secret = found;
            waiting.quit();
        });
        waiting.exec();
        return secret;
    }

private slots:
    void init()
    {
        if (QStandardPaths::findExecutable("gnome-keyring-daemon").isEmpty()) {
            QSKIP("The package gnome-keyring is not installed.");
        }
        m_bus.start("dbus-daemon", {"--session", "--print-address", "--address=unix:dir=" + m_folder.path()});
        QVERIFY(m_bus.waitForReadyRead());
        qputenv("DBUS_SESSION_BUS_ADDRESS", m_bus.readLine().trimmed());
        qputenv("HOME", m_folder.path().toUtf8());
        qunsetenv("GNOME_KEYRING_CONTROL");
        m_keyring.start("gnome-keyring-daemon", {"--foreground", "--unlock", "--components=secrets"});
        m_keyring.write("a login password");
        m_keyring.closeWriteChannel();
        QTRY_VERIFY_WITH_TIMEOUT(
            QDBusConnection::sessionBus().interface()->isServiceRegistered("org.freedesktop.secrets"), 30000);
    }

    void cleanup()
    {
        for (QProcess* process : {&m_keyring, &m_bus}) {
            process->terminate();
            process->waitForFinished();
        }
    }

    void aSecretTypedBeforeAnyProjectIsKeptAndUsed()
    {
        const test::Sandbox sandbox;
        const Profile known = test::profileOf(sandbox);
        const QString token = test::bytesOf(sandbox.dir() + "/token");
        test::TestWindow window;
        window.click("newConnection");
        window.type("connectionName", "second");
        window.choose("connectionMethod", "Access token");
        for (const QString key : {"account", "user", "odbc_driver"}) {
            window.type("connection_" + key, known.value(key));
        }
        window.type("connectionAddress", sandbox.url());
        window.type("connectionSecret", token);
        window.click("addConnectionAccept");
        TRY_CONTAINS(stored(known, "token"), token);
        QCOMPARE(stored(test::profileOf(sandbox, {{"user", "OTHER"}}), "token"), "");

        window.openProject(sandbox.project(), "second");
        TRY_CONTAINS(window.text("connectionAccount"), "Account ");
        window.document().account.disconnectAccount();
        window.click("connection");
        window.clickMenuItem("connectionMenu", "Test this connection");
        TRY_CONTAINS(window.rows("doctorTable").join('\n'), "passed | Sign-in");
        QCOMPARE(sandbox.counter("refusedLogins"), 0);
    }

    void aTokenForChannelsIsKeptForTheWindowAndTheCommandLine()
    {
        const test::Sandbox sandbox;
        const QString token = test::bytesOf(sandbox.dir() + "/token");
        const auto counted = [](test::TestWindow& window) {
            window.goTo("Channels");
            TRY_CONTAINS(window.rows("channelTable").value(0), "invalid");
            QCOMPARE(window.text("channelsRefusal"), "");
        };
        {
            test::TestWindow window;
            window.openProject(sandbox.project(), "sandbox");
            window.watchChannels();
            counted(window);
            window.click("channelsCredential");
            window.type("credentialSecret", token);
            window.click("credentialAccept");
            TRY_CONTAINS(stored(test::profileOf(sandbox), "channels_token"), token);
        }
        QCOMPARE(test::profileOf(sandbox).value("channels_authenticator"), "programmatic_access_token");
        test::TestWindow window;
        window.openProject(sandbox.project(), "sandbox");
        window.settle();
        counted(window);
        QCOMPARE(test::cli(sandbox.project(), {"channels", "--match", "TILLS_0"}).err, "");
    }
};

SNOWDESK_TEST(KeychainTest);
#include "KeychainTest.moc"
