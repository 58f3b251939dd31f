#include "core/connector/deploy/Shipment.h"

#include "core/base/Text.h"
#include "core/connector/deploy/SecretFiles.h"

#include <QRegularExpression>

namespace snowdesk {
namespace {

bool isLitter(const QString& path)
{
    static const QRegularExpression litter(
        R"((\A|/)(__pycache__|\.\w+_cache|\.idea|\.vscode)/|(\.py[co]|\.sw[po]|\.iml|~|\.DS_Store|Thumbs\.db)\z)");
    return path.contains(litter);
}

bool isUsedByScripts(const NativeApp& app, const QString& path)
{
    const QString name = path.section('/', -1);
    return path == u"manifest.yml" || path == u"setup.sql" ||
           std::ranges::any_of(app.files, [&](const auto& file) {
               const QString& source = file->source();
               return (source.endsWith(".sql") || source.endsWith("/manifest.yml")) && file->content() &&
                      file->content()->text.value_or(QString()).contains(name);
           });
}

// Git ignores build output too, which is most of a connector.
bool isPrivate(const NativeApp& app, const AppFolder& folder, const QString& path)
{
    static const QRegularExpression output(
        R"(\A(?!\.|venv/)(.*/)?(sf_build\w*|build|dist|target|out|libs?|vendor)/|\.(jar|whl|egg|zip|so)\z)");
    const QString source = folder.relative(app.bundle.files[path]);
    if (!folder.isIgnored(source)) {
        return false;
    }
    const QString swept = app.bundle.reasons[path].folder;
    const bool built = source.contains(output) || (!swept.isEmpty() && folder.isIgnored(swept + '/'));
    return isLitter(source) || !(built || isUsedByScripts(app, path));
}

std::optional<Diagnostic> secretFinding(const QString& path, const AppFile& file, bool byContent)
{
    const bool byName = isNamedLikeASecret(path) || isNamedLikeASecret(file.source());
    const std::optional<int> line = byName ? 0 : byContent ? secretLineIn(file) : std::nullopt;
    if (!line) {
        return std::nullopt;
    }
    return Diagnostic{
        "secret-file",
        Severity::Error,
        path +
            (byName ? " is named like a key or a file of secrets"
                    : " seems to hold a key, a token or a password") +
            ", and every install of the app would get it.",
        "Move the secret out, or list the file under its artifact's ignore in snowflake.yml. To "
        "ship it, give it an artifact of its own.",
        {file.source(), *line}};
}

Diagnostics conflictFindings(const AppFile& file)
{
    static const QRegularExpression markers(R"((?ms)^<{7} .*?^={7}\r?$.*?^>{7} )");
    const QString text = file.content() ? file.content()->text.value_or(QString()) : QString();
    const qsizetype at =
        text.contains(u"\n>>>>>>> ") && !file.source().endsWith(".md") ? text.indexOf(markers) : -1;
    if (at < 0) {
        return {};
    }
    return {{"merge-conflict",
             Severity::Error,
             "Git's conflict markers are still in this file.",
             "Finish the merge.",
             {file.source(), int(QStringView(text).first(at).count('\n')) + 1}}};
}

} // namespace

Diagnostics Shipment::problemsOf(const NativeApp& app)
{
    const std::optional<Repository> git = Repository::around(app.root);
    Diagnostics notes = of(app, AppFolder(app, git ? &*git : nullptr)).notes;
    notes.removeIf([](const Diagnostic& note) { return note.severity != Severity::Error; });
    return notes;
}

Shipment Shipment::of(const NativeApp& app, const AppFolder& folder)
{
    Shipment shipment;
    QStringList leftOut;
    for (const auto& [path, file] : app.files.asKeyValueRange()) {
        const Bundle::Reason reason = app.bundle.reasons[path];
        const bool ships = reason.named || !isPrivate(app, folder, path);
        const auto secret = reason.named ? std::nullopt : secretFinding(path, *file, ships);
        // One that only stands in for a build's copy was never asked for.
        const bool stops = secret && (reason.matched || !folder.isIgnored(folder.relative(file->source())));
        if (stops) {
            shipment.notes.append(*secret);
        } else if (ships && !secret) {
            shipment.files.insert(path, file);
            shipment.notes += conflictFindings(*file);
        } else if (!isLitter(path)) {
            leftOut.append(folder.relative(file->source()));
        }
    }
    if (!leftOut.isEmpty()) {
        constexpr qsizetype mostNamed = 5;
        shipment.notes.append({"ignored-file",
                               Severity::Warning,
                               QString("The app is deployed without %1 that git ignores: %2%3")
                                   .arg(counted(leftOut.size(), "file"), leftOut.mid(0, mostNamed).join(", "),
                                        leftOut.size() > mostNamed ? " and others." : "."),
                               "To ship one, give it an artifact of its own.",
                               {app.root + "/snowflake.yml"}});
    }
    return shipment;
}

} // namespace snowdesk
