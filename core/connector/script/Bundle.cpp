#include "core/connector/script/Bundle.h"

#include "core/base/Text.h"

#include <QDir>
#include <QRegularExpression>
#include <QSet>

#include <algorithm>

namespace snowdesk {
namespace {

constexpr qsizetype mostFiles = 50000;
constexpr int deepestFolder = 32;
const QString manifestName = QStringLiteral("manifest.yml");
const QString gradleOutput = QStringLiteral("sf_build");

QFileInfoList entriesOf(const QString& folder, const QStringList& patterns = {})
{
    return QDir(folder).entryInfoList(
        patterns, QDir::Files | QDir::Dirs | QDir::Hidden | QDir::NoDotAndDotDot | QDir::CaseSensitive,
        QDir::Name);
}

bool hasWildcard(const QString& text)
{
    return text.contains('*') || text.contains('?') || text.contains('[');
}

void addFoldersUnder(const QString& folder, QSet<QString>& seen, QStringList& folders)
{
    if (seen.contains(folder)) {
        return;
    }
    folders.append(*seen.insert(folder));
    for (const QFileInfo& entry : entriesOf(folder)) {
        if (entry.isDir() && !entry.isSymLink()) {
            addFoldersUnder(entry.filePath(), seen, folders);
        }
    }
}

QStringList expandSegment(const QStringList& folders, const QString& segment)
{
    QStringList matches;
    QSet<QString> seen;
    for (const QString& folder : folders) {
        if (segment == u"**") {
            addFoldersUnder(folder, seen, matches);
        } else if (hasWildcard(segment)) {
            for (const QFileInfo& entry : entriesOf(folder, {segment})) {
                matches.append(entry.filePath());
            }
        } else if (QFile::exists(folder + '/' + segment)) {
            matches.append(folder + '/' + segment);
        }
    }
    return matches;
}

// A segment at a time, so that no path is reached twice. Nothing if links make too many of them.
std::optional<QStringList> expandGlob(const QString& root, const QStringList& segments)
{
    QStringList matches = {root};
    for (const QString& segment : segments) {
        matches = expandSegment(matches, segment);
        if (matches.size() > mostFiles) {
            return std::nullopt;
        }
    }
    return matches;
}

bool takesGradleOutput(const Artifact& artifact)
{
    static const QRegularExpression entireOutput(R"(\A)" + gradleOutput + R"((/\*+)*\z)");
    return QDir::cleanPath(artifact.source).contains(entireOutput);
}

class BundleBuilder {
public:
    explicit BundleBuilder(const QString& root) : m_root(root), m_definitionPath(root + "/snowflake.yml") {}

    Bundle& bundle() { return m_bundle; }

    // Two artifacts that fill one path are a mistake, unlike an original that displaces a build's copy.
    void noteClashes()
    {
        const QMap<QString, QString> displaced = std::exchange(m_bundle.copies, {});
        if (!displaced.isEmpty()) {
            const QDir root(m_root);
            const QString& path = displaced.firstKey();
            m_bundle.deployNotes.append({"artifacts",
                                         Severity::Warning,
                                         QString("%1 is deployed as %2, in place of %3.")
                                             .arg(root.relativeFilePath(m_bundle.files[path]), path,
                                                  root.relativeFilePath(displaced.first())),
                                         "Give each file its own dest.",
                                         {m_definitionPath}});
        }
    }

    // From here on, files are the originals of a build's copies. With `onlyCopied`, no path is added.
    void beginOriginals(bool onlyCopied)
    {
        m_originals = true;
        m_onlyCopied = onlyCopied;
    }

    Status addArtifact(const Artifact& artifact)
    {
        const QStringList segments = QDir::cleanPath(artifact.source).split('/');
        const std::optional<QStringList> expanded = expandGlob(m_root, segments);
        if (!expanded) {
            return tooManyFiles(artifact);
        }
        const QStringList& matches = *expanded;
        m_swept = QStringList(segments.begin(), std::ranges::find_if(segments, hasWildcard)).join('/');
        if (matches.isEmpty()) {
            m_bundle.deployNotes.append({"not-built",
                                         Severity::Error,
                                         "No file matches " + artifact.source + '.',
                                         "Build the project, or correct the artifact.",
                                         {m_definitionPath, artifact.line}});
        }
        // Several folders merge into a destination, where several files can only go inside it.
        const bool intoFolder = artifact.destination.endsWith('/') ||
                                (matches.size() > 1 && std::ranges::any_of(matches, [](const QString& match) {
                                     return QFileInfo(match).isFile();
                                 }));
        for (const QString& match : matches) {
            QString destination = artifact.destination;
            if (destination.isEmpty()) {
                destination = QDir(m_root).relativeFilePath(match);
            } else if (intoFolder) {
                destination += '/' + QFileInfo(match).fileName();
            }
            TRY(add(QFileInfo(match), QDir::cleanPath(destination), artifact, 0));
        }
        return {};
    }

private:
    Status tooManyFiles(const Artifact& artifact) const
    {
        return fail("With " + artifact.source + ", the app has over " + grouped(mostFiles) + " files.",
                    "Narrow the artifact.", {m_definitionPath, artifact.line});
    }

    void addFile(const QString& realPath, const QString& destination, bool named)
    {
        if (const QString copy = m_bundle.files.value(destination, realPath); copy != realPath) {
            m_bundle.copies.insert(destination, copy);
        }
        m_bundle.files.insert(destination, realPath);
        Bundle::Reason& reason = m_bundle.reasons[destination];
        reason = {reason.matched || !m_originals, reason.named || named,
                  m_swept == u"." ? QString() : m_swept};
    }

    Status add(const QFileInfo& source, const QString& destination, const Artifact& artifact, int depth)
    {
        const auto ignores = [&](const QString& pattern) {
            return source.fileName().contains(QRegularExpression::fromWildcard(pattern, Qt::CaseSensitive));
        };
        const bool uncopied = m_onlyCopied && !source.isDir() && !m_bundle.files.contains(destination);
        if (source.fileName() == u".git" || uncopied || std::ranges::any_of(artifact.ignore, ignores)) {
            return {};
        }
        // A cloned project must not be able to upload, or edit, the rest of this machine.
        const QString realPath = source.canonicalFilePath();
        if (!(realPath + '/').startsWith(m_root + '/') || destination.startsWith("..") ||
            destination.startsWith('/')) {
            return fail(source.filePath() + " leads outside the project or the app.",
                        "Keep artifacts and their links inside the project's folder.",
                        {m_definitionPath, artifact.line});
        }
        if (depth > deepestFolder) {
            return fail(QString("%1 has folders over %2 levels deep.")
                            .arg(artifact.source, QString::number(deepestFolder)),
                        "Narrow the artifact.", {m_definitionPath, artifact.line});
        }
        if (!source.isDir()) {
            addFile(realPath, destination, depth == 0 && !hasWildcard(artifact.source));
            return m_bundle.files.size() <= mostFiles ? Status() : tooManyFiles(artifact);
        }
        for (const QFileInfo& entry : entriesOf(source.filePath())) {
            TRY(add(entry, QDir::cleanPath(destination + '/' + entry.fileName()), artifact, depth + 1));
        }
        return {};
    }

    QString m_root;
    QString m_definitionPath;
    Bundle m_bundle;
    QString m_swept; // the present artifact's source, up to its first wildcard
    bool m_originals = false;
    bool m_onlyCopied = false;
};

} // namespace

Result<Bundle> Bundle::resolve(const QString& root, const AppDefinition& definition)
{
    BundleBuilder builder(root);
    QStringList ignored;
    for (const Artifact& artifact : definition.artifacts) {
        TRY(builder.addArtifact(artifact));
        ignored += artifact.ignore;
    }
    builder.noteClashes();

    const QString bundled = builder.bundle().files.value(manifestName);
    QString manifest = definition.manifest;
    if (manifest.isEmpty() || QDir::cleanPath(manifest).startsWith(gradleOutput + '/')) {
        manifest = bundled.isEmpty() || bundled.startsWith(root + '/' + gradleOutput + '/')
                       ? findManifest(root)
                       : QString();
    }
    const QFileInfo original(root + '/' + manifest);
    if (original.isFile() && original.canonicalFilePath() != bundled) {
        // Only a folder that a build copies stands in whole. A manifest that is merely named, or at the top
        // of the project, does not make the files beside it part of the app.
        const QString folder = QFileInfo(manifest).path();
        const bool takesAll = std::ranges::any_of(definition.artifacts, takesGradleOutput);
        const bool copied = !bundled.isEmpty() || takesAll;
        builder.beginOriginals(copied && !takesAll);
        const bool takesFolder = definition.artifacts.isEmpty() || (copied && folder != u".");
        TRY(builder.addArtifact({takesFolder ? folder + "/*" : manifest, "./", ignored}));
    }
    return std::move(builder.bundle());
}

bool Bundle::hasFolder(const QString& folder) const
{
    const auto next = files.lowerBound(folder + '/');
    return next != files.end() && next.key().startsWith(folder + '/');
}

QString findManifest(const QString& root)
{
    QStringList folders = QDir(root).entryList(QDir::Dirs | QDir::NoDotAndDotDot, QDir::Name);
    folders.removeAll(gradleOutput);
    for (const QString& folder : QStringList{"app", "."} + folders) {
        if (QFileInfo(root + '/' + folder + '/' + manifestName).isFile()) {
            return folder + '/' + manifestName;
        }
    }
    return {};
}

} // namespace snowdesk
