#include "core/connector/java/Build.h"

#include "core/base/Files.h"

#include <QFileInfo>
#include <QRegularExpression>

namespace snowdesk {
namespace {

QString gradleScript(const QString& path)
{
    return readText(QFile::exists(path) ? path : path + ".kts", megabyte).value_or(QString());
}

QStringList gradleProgram(const QString& root)
{
    const QFileInfo wrapper(root + "/gradlew");
    if (!wrapper.exists()) {
        return {"gradle"};
    }
    return wrapper.isExecutable() ? QStringList{"./gradlew"} : QStringList{"sh", "gradlew"};
}

} // namespace

Build Build::read(const QString& root)
{
    static const QRegularExpression projectName(R"(rootProject\.name\s*=\s*['"]([^'"\n]+))");
    static const QRegularExpression sdkDependency(R"(connectors-native-sdk:(\d+\.\d+))");
    const QString script = gradleScript(root + "/build.gradle");
    const QString name = projectName.match(gradleScript(root + "/settings.gradle")).captured(1);
    Build build{.jar = '/' + (name.isEmpty() ? QFileInfo(root).fileName() : name) + ".jar",
                .sdkVersion = sdkDependency.match(script).captured(1)};
    if (!script.isEmpty()) {
        build.command = gradleProgram(root);
        build.command += script.contains("copyInternalComponents")
                             ? QStringList{"copyInternalComponents", "copySdkComponents"}
                             : QStringList{"assemble"};
        // Gradle would leave the jar's time alone after an edit that was undone, and it would look stale for
        // good.
        build.command.append("--rerun-tasks");
    } else if (QFile::exists(root + "/pom.xml")) {
        build.command = {"mvn", "clean", "package"};
    }
    return build;
}

QString Build::advice() const
{
    return command.isEmpty() ? "Build the project."
                             : "Run " + command.join(' ') + " in the project, or press Build in the window.";
}

} // namespace snowdesk
