#include "core/base/Async.h"
#include "core/platform/Platform.h"
#include "core/workspace/Destination.h"
#include "ui/shell/MainWindow.h"
#include "ui/theme/Theme.h"

#include <QApplication>
#include <QCommandLineParser>
#include <QScopeGuard>

#include <cstdio>

using namespace snowdesk;

namespace {

Result<QString> chosenConnection(const QCommandLineParser& parser, const QString& folder)
{
    if (!parser.isSet("environment")) {
        return parser.value("connection");
    }
    TRY_LET(project, Project::open(folder));
    return connectionOf(project, parser.value("environment"), parser.value("connection"));
}

} // namespace

int main(int argc, char** argv)
{
    QCoreApplication::setOrganizationName("snowdesk");
    QCoreApplication::setApplicationName("snowdesk");
    QCoreApplication::setApplicationVersion(SNOWDESK_VERSION);

    // Parsed before the application exists, so that --help needs no display.
    QCommandLineParser parser;
    parser.setApplicationDescription("A console for people who run ingestion into Snowflake.");
    parser.addPositionalArgument("PROJECT", "A folder with a snowflake.yml or a snowdesk.json.", "[PROJECT]");
    parser.addOptions({{"demo", "Use a simulated account and, without PROJECT, its project."},
                       {{"c", "connection"}, "Sign in with this connection from connections.toml.", "NAME"},
                       {{"e", "environment"}, "Sign in with the connection of this environment.", "NAME"},
                       {{"h", "help"}, "Show this help."},
                       {"version", "Show the version."}});
    const bool valid =
        parser.parse(QStringList(argv, argv + argc)) && parser.positionalArguments().size() <= 1;
    if (!valid || parser.isSet("help") || parser.isSet("version")) {
        const QCoreApplication console(argc, argv);
        const QString text = valid && parser.isSet("version")
                                 ? SNOWDESK_VERSION
                                 : QString(parser.errorText() + '\n' + parser.helpText()).trimmed();
        std::fprintf(valid ? stdout : stderr, "%s\n", qPrintable(text));
        return valid ? 0 : 2;
    }

    const QString project = parser.positionalArguments().value(0);
    const QString folder = project.isEmpty() ? "." : project;
    const Result<QString> connection = chosenConnection(parser, folder);
    if (!connection) {
        std::fprintf(stderr, "%s\n", qPrintable(connection.error().text()));
        return 1;
    }

    const QApplication application(argc, argv);
    QApplication::setDesktopFileName("snowdesk");
    platform::onInterrupt([] { QMetaObject::invokeMethod(qApp, [] { QCoreApplication::exit(); }); });
    ui::Theme::instance();
    // The window cancels a push as it goes. The clean-ups still need the application, to sign in and to
    // record.
    const auto finishJobs = qScopeGuard([] { jobPool().waitForDone(); });
    ui::MainWindow window(QCoreApplication::applicationDirPath() + "/snowdesk-sandbox");
    if (parser.isSet("demo")) {
        window.openDemo(project);
    } else if (!project.isEmpty() || !connection->isEmpty()) {
        window.openProject(folder, *connection);
    }
    window.show();
    return QApplication::exec();
}
