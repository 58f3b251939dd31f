#include "tests/support/Test.h"

#include <QApplication>
#include <QProcessEnvironment>
#include <QTemporaryDir>

#include <memory>

namespace {

QList<QObject* (*)()>& testFactories()
{
    static QList<QObject* (*)()> factories;
    return factories;
}

// Keeps tests away from the user's own data, settings and Snowflake connections, unless they name one.
void isolate(const QTemporaryDir& home)
{
    if (qEnvironmentVariableIsEmpty("SNOWDESK_LIVE_CONNECTION")) {
        for (const QString& variable : QProcessEnvironment::systemEnvironment().keys()) {
            if (variable.startsWith("SNOWFLAKE_") || variable == u"PRIVATE_KEY_PASSPHRASE") {
                qunsetenv(qPrintable(variable));
            }
        }
        for (const char* variable : {"XDG_CONFIG_HOME", "SNOWFLAKE_HOME"}) {
            qputenv(variable, home.path().toUtf8());
        }
        qputenv("ODBCINI", home.filePath("odbc.ini").toUtf8());
    }
    for (const char* variable : {"XDG_DATA_HOME", "XDG_CACHE_HOME", "XDG_RUNTIME_DIR"}) {
        qputenv(variable, home.path().toUtf8());
    }
    // Snowflake's clients look for cloud metadata services unless told not to.
    qputenv("SNOWFLAKE_DISABLE_PLATFORM_DETECTION", "true");
    qputenv("AWS_EC2_METADATA_DISABLED", "true");
    qputenv("DO_NOT_TRACK", "1");
    qunsetenv("DBUS_SESSION_BUS_ADDRESS"); // or tests would reach the keychain and the desktop
    qputenv("QT_QPA_PLATFORM", "offscreen");
    if (!qEnvironmentVariableIsSet("RC_PARAMS")) {
        qputenv("RC_PARAMS", "seed=20270102");
    }
}

} // namespace

bool snowdesk::test::registerTest(QObject* (*create)())
{
    testFactories().append(create);
    return true;
}

// Usage: PROGRAM [--snowflake-driver] [TestClass] [QtTest's arguments]
int main(int argc, char** argv)
{
    const QTemporaryDir home;
    isolate(home);
    const QApplication application(argc, argv);
    QApplication::setOrganizationName("snowdesk");

    QStringList arguments = QApplication::arguments();
    // The sandbox names the driver in this variable in its profile.
    if (!arguments.removeOne("--snowflake-driver")) {
        qunsetenv("SNOWDESK_ODBC_DRIVER");
    } else if (qEnvironmentVariableIsEmpty("SNOWDESK_ODBC_DRIVER")) {
        constexpr int skipped = 77;
        qInfo("Skipped: SNOWDESK_ODBC_DRIVER names no driver.");
        return skipped;
    }
    const QString only = arguments.value(1, "-").startsWith(u'-') ? QString() : arguments.takeAt(1);
    int ran = 0;
    int failed = 0;
    for (const auto create : testFactories()) {
        const std::unique_ptr<QObject> test(create());
        if (only.isEmpty() || QString(test->metaObject()->className()).section("::", -1) == only) {
            failed += QTest::qExec(test.get(), arguments);
            ++ran;
        }
    }
    return ran == 0 || failed > 0 ? 1 : 0;
}
