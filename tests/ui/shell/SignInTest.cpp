#include "core/account/ConnectionString.h"
#include "core/base/Files.h"
#include "tests/support/Folder.h"
#include "tests/support/SignedIn.h"
#include "tests/ui/support/TestWindow.h"

using namespace snowdesk;

class SignInTest : public QObject {
    Q_OBJECT

    std::unique_ptr<test::Sandbox> m_sandbox;
    std::unique_ptr<test::TestWindow> m_window;

    QString profileFile() const { return m_sandbox->dir() + "/connections.toml"; }

    // Returns the password, which is then no longer in the file.
    QString switchToPassword()
    {
        const QString password = test::profileOf(*m_sandbox).value("password");
        std::ignore = writeFile(profileFile(), test::bytesOf(profileFile())
                                                   .replace("SNOWFLAKE_JWT", "snowflake")
                                                   .replace(password.toUtf8(), ""));
        return password;
    }

    void enterPassword(const QString& password)
    {
        m_window->type("signInSecret", password);
        m_window->click("signInAccept");
    }

private slots:
    void init()
    {
        m_sandbox = std::make_unique<test::Sandbox>();
        m_window = std::make_unique<test::TestWindow>();
    }

    void cleanup()
    {
        m_window.reset();
        m_sandbox.reset();
    }

    void openingAProjectContactsNobody()
    {
        m_window->openProject(m_sandbox->project());
        m_window->goTo("Changes");
        TRY_CONTAINS(m_window->text("changesStateRemedy"), "Connect to sandbox");
        QCOMPARE(m_sandbox->counter("logins"), 0);
        m_window->click("changesStateRemedy");
        TRY_CONTAINS(m_window->text("connectionAccount"), "Account ");
    }

    void asksForAMissingSecretAndAgainAfterARefusal()
    {
        const QString password = switchToPassword();
        m_window->openProject(m_sandbox->project(), "sandbox");
        QCOMPARE(m_window->find("signIn")->focusWidget(), m_window->find("signInSecret"));
        m_window->photograph("sign-in");
        enterPassword("");
        TRY_CONTAINS(m_window->text("signInProblem"), "Enter the password");
        enterPassword("wrong");
        TRY_CONTAINS(m_window->text("accountBanner"), "Check its user and its password");
        QTRY_VERIFY(m_window->rows("procedureTree").size() > 70);
        m_window->click("accountBannerRemedy");
        enterPassword(password);
        TRY_CONTAINS(m_window->text("pendingSummary"), "to push");
        QCOMPARE(m_sandbox->counter("logins"), 1);
    }

    void anExpiredSessionPausesBehindABanner()
    {
        const QString password = switchToPassword();
        m_window->openProject(m_sandbox->project(), "sandbox");
        enterPassword(password);
        m_window->goTo("Changes");
        TRY_CONTAINS(m_window->text("pendingSummary"), "to push");
        m_window->document().channels.setWanted(true);
        m_sandbox->control("expire");
        m_window->document().account.refresh();
        TRY_CONTAINS(m_window->text("accountBanner"), "has expired");
        QVERIFY(m_window->document().channels.outlook().sight == ui::ChannelOutlook::Sight::Unreadable);
        QTRY_COMPARE(m_window->text("accountBannerRemedy"), "Sign in");
        QCOMPARE(m_sandbox->counter("logins"), 1);
    }

    void aKeyPairCarriesOnAfterTheNight()
    {
        m_window->openProject(m_sandbox->project(), "sandbox");
        m_window->goTo("Changes");
        TRY_CONTAINS(m_window->text("pendingSummary"), "to push");
        m_sandbox->control("expire");
        m_window->click("push");
        TRY_CONTAINS(m_window->text("changesState"), "Nothing to do");
        QVERIFY(!m_window->shows("accountBanner"));
    }

    void theDriversTraceIsBehindDetails()
    {
        switchToPassword();
        m_window->openProject(m_sandbox->project(), "sandbox");
        enterPassword("wrong");
        TRY_CONTAINS(m_window->text("accountBanner"), "was specified. Check its user");
        m_window->click("accountBannerDetails");
        TRY_CONTAINS(m_window->text("traceText"), "390100");
        m_window->photograph("trace");
    }

    void connectingWithNoConnectionOffersToAddOne()
    {
        QVERIFY(QFile::remove(profileFile()));
        const test::Folder folder;
        m_window->click("newProject");
        m_window->pickFile(folder.path());
        m_window->goTo("Changes");
        m_window->click("changesStateRemedy");
        m_window->click("addConnectionCancel");
        QVERIFY(!m_window->shows("accountBanner"));
        m_window->click("changesStateRemedy");
        QTRY_VERIFY(m_window->shows("addConnection"));
    }

    void connectingWithNoDefaultOffersTheChoice()
    {
        const QByteArray one = test::bytesOf(profileFile());
        VERIFY_OK(writeFile(profileFile(), QByteArray(one).replace("[sandbox]", "[dev]") +
                                               QByteArray(one).replace("[sandbox]", "[prod]")));
        m_window->openProject(m_sandbox->project());
        m_window->goTo("Changes");
        m_window->click("changesStateRemedy");
        m_window->clickMenuItem("connectionMenu", "Connect to dev");
        TRY_CONTAINS(m_window->text("connectionAccount"), "Account ");
    }

    void aMissingDriverSaysWhereToGetIt()
    {
        VERIFY_OK(
            writeFile(profileFile(), test::bytesOf(profileFile()).replace("libsnowdesk-odbc", "libabsent")));
        m_window->openProject(m_sandbox->project(), "sandbox");
        TRY_CONTAINS(m_window->text("accountBanner"), "is not installed. Install it from https://");
    }

    void aSignInLeavesOtherNoticesAlone()
    {
        const QString password = switchToPassword();
        const QTemporaryDir empty;
        m_window->openProject(m_sandbox->project(), "sandbox");
        enterPassword("wrong");
        m_window->openProject(empty.path());
        TRY_CONTAINS(m_window->text("accountBanner"), "Check its user and its password");
        TRY_CONTAINS(m_window->text("windowBanner"), "holds no project");
        m_window->photograph("two-notices");
        m_window->click("accountBannerRemedy");
        enterPassword(password);
        TRY_CONTAINS(m_window->text("pendingSummary"), "to push");
        QVERIFY(!m_window->shows("accountBanner"));
        TRY_CONTAINS(m_window->text("windowBanner"), "holds no project");
    }

    void theFirstScreenExplainsAMissingDriver()
    {
        if (findOdbcDriver({})) {
            QSKIP("Snowflake's driver is installed here.");
        }
        QVERIFY(QFile::remove(profileFile()));
        m_window = std::make_unique<test::TestWindow>();
        TRY_CONTAINS(m_window->text("driverNotice"), "https://docs.snowflake.com");
    }

    void aConnectionAddedInTheDemoOutlivesIt()
    {
        m_window->click("openDemo");
        m_window->click("connection");
        m_window->clickMenuItem("connectionMenu", "Add a connection");
        m_window->type("connectionName", "mine");
        m_window->click("addConnectionAccept");
        TRY_CONTAINS(m_window->text("addConnectionProblem"), "Enter the account and the user");
        m_window->type("connection_account", "myorg-myaccount");
        m_window->type("connection_user", "ME");
        m_window->click("addConnectionAccept");
        TRY_CONTAINS(m_window->text("addConnectionProblem"), "Choose the file");
        m_window->type("connection_private_key_file", "key.p8");
        m_window->type("connection_odbc_driver", "/absent/" + QString("folder/").repeated(20));
        m_window->click("testConnection");
        TRY_CONTAINS(m_window->text("addConnectionProblem"), "is not installed");
        const QWidget* dialog = m_window->find("addConnection");
        QTRY_VERIFY(dialog->height() >= dialog->heightForWidth(dialog->width()));
        m_window->click("addConnectionAccept");
        TRY_CONTAINS(m_window->text("windowBanner"), "Added the connection mine");
        QCOMPARE(Profiles::read(m_sandbox->dir()).value().find("mine").value().value("private_key_file"),
                 QDir().absoluteFilePath("key.p8"));
    }

    void addsAndTestsAConnection()
    {
        const Profile known = test::profileOf(*m_sandbox);
        const QString token = test::bytesOf(m_sandbox->dir() + "/token").trimmed();
        m_window->openProject(m_sandbox->project());
        m_window->settle();
        m_window->click("connection");
        m_window->clickMenuItem("connectionMenu", "Add a connection");
        m_window->type("connectionName", "second");
        m_window->choose("connectionMethod", "Access token");
        for (const QString key : {"account", "user", "odbc_driver"}) {
            m_window->type("connection_" + key, known.value(key));
        }
        m_window->type("connectionAddress", m_sandbox->url());
        m_window->type("connectionSecret", token);
        m_window->click("testConnection");
        TRY_CONTAINS(m_window->text("addConnectionProblem"), "It works");
        m_window->photograph("add-connection");
        m_window->click("addConnectionAccept");
        TRY_CONTAINS(m_window->text("pendingSummary"), "to push");
        QTRY_COMPARE(m_window->text("connection"), "second");
        VERIFY_CONTAINS(test::bytesOf(profileFile()), "[second]");
        QVERIFY(!test::bytesOf(profileFile()).contains(token.toUtf8()));

        m_window->click("connection");
        m_window->clickMenuItem("connectionMenu", "Test this connection");
        TRY_CONTAINS(m_window->rows("doctorTable").join('\n'), "passed | SHOW CHANNELS");
        m_window->photograph("doctor");
    }
};

SNOWDESK_TEST(SignInTest);
#include "SignInTest.moc"
