#include "tests/support/Test.h"

#include <QApplication>
#include <QMetaMethod>
#include <QProcess>
#include <QTemporaryDir>

#include <memory>

namespace {

struct TestClass {
    QString name;
    QStringList functions;
    QObject* (*create)();
};

QList<TestClass>& testClasses()
{
    static QList<TestClass> classes;
    return classes;
}

// The slots that QtTest takes for tests.
QStringList testFunctionsOf(const QMetaObject& type)
{
    const QStringList fixtures = {"initTestCase", "cleanupTestCase", "init", "cleanup"};
    QStringList functions;
    for (int index = 0; index < type.methodCount(); ++index) {
        const QMetaMethod method = type.method(index);
        const QString name = method.name();
        if (method.methodType() == QMetaMethod::Slot && method.access() == QMetaMethod::Private &&
            method.parameterCount() == 0 && !name.endsWith("_data") && !fixtures.contains(name)) {
            functions.append(name);
        }
    }
    return functions;
}

// Removes the class and the functions, which come before any option.
QStringList takeNames(QStringList& arguments)
{
    QStringList names;
    while (!arguments.isEmpty() && !arguments.first().startsWith(u'-')) {
        names.append(arguments.takeFirst());
    }
    return names;
}

bool runsInThisProcess(const TestClass& test, const QStringList& functions, const QStringList& options)
{
    const bool onlyLists =
        options.contains("-functions") || options.contains("-datatags") || options.contains("-help");
    // The functions of the live test build on each other, in one scratch schema of a real account.
    return functions.size() == 1 || onlyLists || test.name == u"LiveAccountTest";
}

bool passesInANewProcess(const QStringList& arguments)
{
    QProcess process;
    process.setProcessChannelMode(QProcess::ForwardedChannels);
    process.start(QCoreApplication::applicationFilePath(), arguments);
    return process.waitForFinished(-1) && process.exitStatus() == QProcess::NormalExit &&
           process.exitCode() == 0;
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

bool snowdesk::test::registerTest(const QMetaObject& type, QObject* (*create)())
{
    testClasses().append({QString(type.className()).section("::", -1), testFunctionsOf(type), create});
    return true;
}

// Usage: PROGRAM [--snowflake-driver] [TestClass [function[:row]...]] [QtTest's options]
int main(int argc, char** argv)
{
    const QTemporaryDir home;
    isolate(home);
    const QApplication application(argc, argv);
    QApplication::setOrganizationName("snowdesk");

    QStringList options = QApplication::arguments();
    const QString program = options.takeFirst();
    const QStringList driverOption = options.filter("--snowflake-driver");
    // The sandbox names the driver in this variable in its profile.
    if (!options.removeOne("--snowflake-driver")) {
        qunsetenv("SNOWDESK_ODBC_DRIVER");
    } else if (qEnvironmentVariableIsEmpty("SNOWDESK_ODBC_DRIVER")) {
        constexpr int skipped = 77;
        qInfo("Skipped: SNOWDESK_ODBC_DRIVER names no driver.");
        return skipped;
    }
    QStringList functions = takeNames(options);
    const QString only = functions.isEmpty() ? QString() : functions.takeFirst();
    int ran = 0;
    int failed = 0;
    for (const TestClass& test : testClasses()) {
        if (!only.isEmpty() && test.name != only) {
            continue;
        }
        ++ran;
        if (runsInThisProcess(test, functions, options)) {
            const std::unique_ptr<QObject> object(test.create());
            failed += QTest::qExec(object.get(), QStringList{program} + functions + options);
            continue;
        }
        for (const QString& function : functions.isEmpty() ? test.functions : functions) {
            if (!passesInANewProcess(driverOption + QStringList{test.name, function} + options)) {
                qWarning("Failed: %s %s", qPrintable(test.name), qPrintable(function));
                ++failed;
            }
        }
    }
    return ran == 0 || failed > 0 ? 1 : 0;
}
