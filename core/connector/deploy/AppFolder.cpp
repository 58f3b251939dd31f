#include "core/connector/deploy/AppFolder.h"

#include "core/connector/deploy/SecretFiles.h"

#include <QRegularExpression>

namespace snowdesk {
namespace {

bool isJavaBuildInput(const QString& path)
{
    static const QRegularExpression input(
        R"((\A|/)(src/|(pom\.xml|gradle\.properties|libs\.versions\.toml)\z)|\.(gradle|gradle\.kts|jar)\z)");
    return path.contains(input) && !path.startsWith("gradle/wrapper/");
}

// Tests, documents, tools' own files and the rest of a Snowdesk project. A folder ends in a slash.
bool feedsNoBuild(const QString& path)
{
    static const QRegularExpression unrelated(
        R"(\A(generated/|docs?/|tests?/|output/|snowdesk|snowflake(\.local)?\.yml\z)|)"
        R"((\A|/)(\.|node_modules/|venv/|__pycache__/|src/\w*[tT]est\w*/)|)"
        R"(\A([^/]+/)?(build|target)/|\A[^/]+\.md\z|~\z)");
    return path.contains(unrelated);
}

bool isBuildSettings(const QString& path)
{
    return path.endsWith(".properties") && !path.contains("src/");
}

// Whoever can read the stage could test guesses against its sums.
QByteArray withoutSecrets(const QByteArray& settings)
{
    static const QRegularExpression secret(
        R"((?im)^[^=:\n]*(pass|pwd|secret|token|key|credential|auth).*\n?)");
    return QString::fromUtf8(settings).remove(secret).toUtf8();
}

} // namespace

AppFolder::AppFolder(const NativeApp& app, const Repository* git)
    : m_app(app), m_git(git), m_root(app.root), m_head(git ? git->standpoint().mid(0, 1) : QStringList())
{
}

bool AppFolder::isCommitted(const QString& path) const
{
    return m_git && !m_git->blobsOf(path, m_head).isEmpty();
}

bool AppFolder::isIgnored(const QString& path) const
{
    return m_git && m_git->ignores(path) && !isCommitted(path);
}

bool AppFolder::isBuilt(const QString& path) const
{
    static const QRegularExpression output(R"(\A(sf_build\w*|build|target)/)");
    return path.contains(output) || path.endsWith(m_app.build.jar) || isIgnored(path);
}

bool AppFolder::comesFromJavaBuild(const QString& path) const
{
    return !m_app.build.command.isEmpty() &&
           (path.endsWith(".jar") || path.contains("connectors-sdk-components/"));
}

bool AppFolder::feeds(const QString& source, const QString& path) const
{
    return !comesFromJavaBuild(path) || isJavaBuildInput(source);
}

bool AppFolder::isOlderThanItsSources(const Deploy& own, const QString& path) const
{
    const auto timeOf = [this](const QString& file) {
        return QFileInfo(m_root.filePath(file)).lastModified();
    };
    const QDateTime builtAt = timeOf(own.files.value(path).source);
    return std::any_of(own.sources.keyBegin(), own.sources.keyEnd(), [&](const QString& source) {
        return feeds(source, path) && timeOf(source) > builtAt;
    });
}

FileVersions AppFolder::sourcesOf(const AppFiles& files) const
{
    bool anyBuilt = false;
    bool anyFile = false;
    for (const auto& [path, file] : files.asKeyValueRange()) {
        const bool built = isBuilt(relative(file->source()));
        anyBuilt = anyBuilt || built;
        anyFile = anyFile || (built && !comesFromJavaBuild(path));
    }
    FileVersions sources;
    if (anyBuilt) {
        addSources(sources, {}, anyFile);
    }
    for (const auto& file : files) {
        // These are judged by themselves.
        if (const QString path = relative(file->source()); !isJavaBuildInput(path)) {
            sources.remove(path);
        }
    }
    return sources;
}

void AppFolder::addSources(FileVersions& sources, const QString& folder, bool anyFile) const
{
    constexpr qsizetype mostSources = 20000;
    const auto entries =
        QDir(m_root.filePath(folder))
            .entryInfoList(QDir::Files | QDir::Dirs | QDir::NoDotAndDotDot | QDir::NoSymLinks, QDir::Name);
    for (const QFileInfo& entry : entries) {
        const QString path = folder + entry.fileName() + (entry.isDir() ? "/" : "");
        if (feedsNoBuild(path) || isNamedLikeASecret(path) || (isBuildSettings(path) && !isCommitted(path)) ||
            sources.size() >= mostSources) {
            continue;
        }
        // A stray file that was never committed would be missing from every other checkout.
        const bool wanted =
            entry.isDir() || isJavaBuildInput(path) || (anyFile && (m_head.isEmpty() || isCommitted(path)));
        if (!wanted || isBuilt(path)) {
            continue;
        }
        if (entry.isDir()) {
            addSources(sources, path, anyFile);
        } else if (const auto bytes = readFile(entry.filePath(), 64 * megabyte)) {
            sources.insert(path, FileVersion::of(ContentSummary::of(
                                     isBuildSettings(path) ? withoutSecrets(*bytes) : *bytes)));
        }
    }
}

} // namespace snowdesk
