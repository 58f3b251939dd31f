#include "core/base/Files.h"
#include "tests/support/Cli.h"
#include "tests/support/Folder.h"
#include "tests/support/Sandbox.h"
#include "tests/ui/support/TestWindow.h"

#include <QDirIterator>
#include <QSettings>

using namespace snowdesk;

// Starting and stopping the watch, on a connection that signs in with a password.
class WatchingTest : public QObject {
    Q_OBJECT

    std::unique_ptr<test::Sandbox> m_sandbox;
    std::unique_ptr<test::TestWindow> m_window;

    QString profileFile() const { return m_sandbox->dir() + "/connections.toml"; }
    QString badge() { return m_window->find("goToChannels")->accessibleDescription(); }
    QString rowOf(const QString& name) const
    {
        return m_window->rows("channelTable").filter(name + ' ').value(0);
    }

    qsizetype listings() const
    {
        const QByteArray log = m_sandbox->control("log");
        return log.count("SHOW CHANNELS") + log.count("SHOW PIPES");
    }

    void open()
    {
        m_window.reset();
        QVERIFY(jobPool().waitForDone(30000));
        m_window = std::make_unique<test::TestWindow>();
        m_window->openProject(m_sandbox->project(), "sandbox");
        m_window->settle();
    }

    void watch()
    {
        m_window->goTo("Channels");
        TRY_CONTAINS(m_window->text("channelsStateRemedy"), "Watch channels");
        m_window->click("channelsStateRemedy");
        TRY_CONTAINS(m_window->text("channelsCaveat"), "Only offsets are read");
    }

private slots:
    void init()
    {
        m_sandbox = std::make_unique<test::Sandbox>();
        QStringList lines = QString(test::bytesOf(profileFile())).split('\n');
        lines.removeIf([](const QString& line) {
            return line.startsWith("authenticator") || line.startsWith("private_key");
        });
        VERIFY_OK(writeFile(profileFile(), lines.join('\n').toUtf8()));
        open();
    }

    void cleanup()
    {
        m_window.reset();
        QVERIFY(jobPool().waitForDone(30000));
        m_sandbox.reset();
    }

    void nothingIsAskedOrPromisedUntilWatched()
    {
        m_window->goTo("Migration");
        TRY_CONTAINS(m_window->text("migrationState"), "Channels are not watched");
        m_window->goTo("Channels");
        TRY_CONTAINS(m_window->text("channelsState"), "Channels are not watched");
        m_window->photograph("channels-unwatched");
        m_window->goTo("Overview");
        TRY_CONTAINS(m_window->rows("attentionTable").join('\n'), "Channels are not watched");
        QCOMPARE(m_window->text("figureOfChannels"), "Unknown");
        QCOMPARE(badge(), "off");
        QVERIFY(jobPool().waitForDone(30000));
        QCOMPARE(listings(), 0);
    }

    void watchingIsRememberedUntilItIsStopped()
    {
        watch();
        open();
        m_window->goTo("Overview");
        TRY_CONTAINS(m_window->rows("attentionTable").join('\n'), "Only the offsets of channels are read");
        QCOMPARE(m_window->text("figureOfChannels"), "Unknown");
        QCOMPARE(badge(), "?");

        m_window->goTo("Channels");
        m_window->click("stopWatching");
        TRY_CONTAINS(m_window->text("channelsState"), "Channels are not watched");
        QCOMPARE(badge(), "off");
        QVERIFY(jobPool().waitForDone(30000));
        const qsizetype sent = listings();
        QVERIFY(sent > 0);
        open();
        QVERIFY(jobPool().waitForDone(30000));
        QCOMPARE(listings(), sent);
    }

    void aTypedTokenGivesCountersAndIsWrittenNowhere()
    {
        const QByteArray token = test::bytesOf(m_sandbox->dir() + "/token");
        watch();
        const QByteArray before = test::bytesOf(profileFile());
        const qint64 logins = m_sandbox->counter("logins");
        m_window->click("channelsCaveatRemedy");
        m_window->type("credentialSecret", "wrong");
        m_window->click("credentialAccept");
        TRY_CONTAINS(m_window->text("credentialProblem"), "HTTP 401");
        QCOMPARE(test::bytesOf(profileFile()), before);
        m_window->photograph("channels-credential");

        m_window->type("credentialSecret", token);
        m_window->click("credentialAccept");
        TRY_CONTAINS(rowOf("SHOP_ORDERS_7"), "rejecting");
        QCOMPARE(m_window->text("channelsCaveat"), "");
        TRY_CONTAINS(m_window->text("channelsReport"), "no system keychain");
        QCOMPARE(m_sandbox->counter("logins"), logins);
        QCOMPARE(test::bytesOf(profileFile()),
                 before + "channels_authenticator = \"programmatic_access_token\"\n");

        m_window->document().account.signIn();
        m_window->settle();
        TRY_CONTAINS(rowOf("SHOP_ORDERS_7"), "rejecting");
        QCOMPARE(m_window->text("channelsRefusal"), "");

        open();
        m_window->goTo("Channels");
        TRY_CONTAINS(m_window->text("channelsRefusal"), "needs its token for channels");
        m_window->photograph("channels-refused");
        QSettings().sync();
        for (const QString& folder : {qEnvironmentVariable("XDG_DATA_HOME"), m_sandbox->project()}) {
            for (QDirIterator files(folder, QDir::Files | QDir::Hidden, QDirIterator::Subdirectories);
                 files.hasNext();) {
                const QString path = files.next();
                QVERIFY2(!test::bytesOf(path).contains(token), qPrintable(path));
            }
        }
    }

    void aKeyFileServesTheDoctorAndTheCommandLineToo()
    {
        watch();
        const QByteArray before = test::bytesOf(profileFile());
        m_window->click("channelsCredential");
        m_window->choose("credentialMethod", "Key pair");
        m_window->click("browseCredential");
        m_window->pickFile(m_sandbox->dir() + "/key.p8");
        m_window->click("credentialAccept");
        TRY_CONTAINS(m_window->text("channelsReport"), "Saved in");
        TRY_CONTAINS(rowOf("WEB_CLICKS_13"), "invalid");
        VERIFY_CONTAINS(test::cli(m_sandbox->project(), {"channels", "--match", "WEB_CLICKS_13"}).out,
                        "invalid");
        m_window->click("connection");
        m_window->clickMenuItem("connectionMenu", "Test this connection");
        TRY_CONTAINS(m_window->rows("doctorTable").join('\n'), "passed | Streaming host");
        m_window->click("doctorCancel");

        m_window->click("channelsCredential");
        QCOMPARE(m_window->text("credentialFile"), m_sandbox->dir() + "/key.p8");
        m_window->choose("credentialMethod", "The connection's own");
        m_window->click("credentialAccept");
        TRY_CONTAINS(m_window->text("channelsCaveat"), "Only offsets are read");
        QTRY_COMPARE(test::bytesOf(profileFile()), before);
    }
};

SNOWDESK_TEST(WatchingTest);
#include "WatchingTest.moc"
