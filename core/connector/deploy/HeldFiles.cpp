#include "core/connector/deploy/HeldFiles.h"

namespace snowdesk {

QString sumOfNames(const FileVersions& sources)
{
    return md5Hex(sources.keys().join('\n').toUtf8());
}

QByteArray sumOfSources(const Deploy& deploy, const QString& path, const AppFolder& folder)
{
    QString sums;
    for (const auto& [source, version] : deploy.sources.asKeyValueRange()) {
        sums += folder.feeds(source, path) ? source + version.sum : QString();
    }
    return md5Hex(sums.toUtf8()).toLatin1();
}

Status noteHeld(Checkout& checkout, const AppFolder& folder, const AppFiles& files, const Deploy& own,
                const Deploy& noted)
{
    constexpr qint64 largestText = 32768;
    QList<std::pair<QString, Checkout::Held>> things = {{heldSourceList, {sumOfNames(own.sources)}}};
    for (const auto& [path, file] : own.files.asKeyValueRange()) {
        if (noted.files.value(path).md5 != file.md5) {
            const ContentSummary& content = *files[path]->content();
            const bool keepsText =
                content.text && content.size <= largestText && !file.version.lines.isEmpty();
            things.append(
                {heldFile + path, {file.version.sum, keepsText ? content.text->toUtf8() : QByteArray()}});
            if (path.endsWith(".jar") && !folder.isOlderThanItsSources(own, path) &&
                !checkout.hasHeld(heldBuild + path, file.md5)) {
                things.append({heldBuild + path, {file.md5, sumOfSources(own, path, folder)}});
            }
        }
    }
    for (const auto& [path, version] : own.sources.asKeyValueRange()) {
        if (noted.sources.value(path).sum != version.sum) {
            things.append({heldSource + path, {version.sum}});
        }
    }
    return checkout.hold(things);
}

Status noteHeldBeforeBuild(const NativeApp& app)
{
    TRY_LET(checkout, Checkout::open(app.root));
    QList<std::pair<QString, Checkout::Held>> things;
    for (const auto& [path, source] : app.bundle.files.asKeyValueRange()) {
        if (const auto bytes = readFile(app.bundle.copies.value(path, source), largestAppFile)) {
            things.append({heldFile + path, {FileVersion::of(ContentSummary::of(*bytes)).sum}});
        }
    }
    return checkout.hold(things);
}

void recallTexts(const Checkout& checkout, const AppFiles& files, StagedFiles& staged)
{
    for (auto [path, file] : staged.asKeyValueRange()) {
        if (file.examined || !files.contains(path) || file.holds(*files[path]->content())) {
            continue;
        }
        for (const Checkout::Held& held : checkout.held(heldFile + path).value_or(QList<Checkout::Held>())) {
            if (!held.bytes.isEmpty() && md5Hex(held.bytes) == file.listedSum) {
                file.examined = true;
                file.contentSum = file.listedSum;
                file.text = QString::fromUtf8(held.bytes);
                break;
            }
        }
    }
}

} // namespace snowdesk
