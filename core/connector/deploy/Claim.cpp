#include "core/connector/deploy/Claim.h"

#include "core/base/Diff.h"
#include "core/base/Json.h"

#include <QSet>
#include <QtEndian>

namespace snowdesk {
namespace {

struct LineChange {
    int removed = 0;
    QString inserted;
};

// By the line of `base` at which each begins.
QMap<int, LineChange> changesBetween(const FileVersion& base, const FileVersion& changed)
{
    const auto textOf = [](const FileVersion& version) {
        QString text;
        for (qsizetype at = 0; at < version.lines.size(); at += 4) {
            text += version.lines.mid(at, 4).toHex() + '\n';
        }
        return text;
    };
    QMap<int, LineChange> changes;
    LineChange* open = nullptr;
    int gained = 0;
    for (const DiffLine& line : diffLines(textOf(base), textOf(changed))) {
        if (line.kind == DiffLine::Kind::Removed) {
            open = open ? open : &changes[line.number];
            ++open->removed;
            --gained;
        } else if (line.kind == DiffLine::Kind::Added) {
            open = open ? open : &changes[line.number - gained];
            open->inserted += line.text + '\n';
            ++gained;
        } else {
            open = nullptr;
        }
    }
    return changes;
}

Json versionJson(const FileVersion& version)
{
    return {{"sum", version.sum}, {"lines", version.lines.toBase64().toStdString()}};
}

FileVersion versionIn(const Json& json)
{
    return {textAt(json, "sum"), QByteArray::fromBase64(textAt(json, "lines").toLatin1())};
}

Deploy deployIn(const Origin& origin, const Json& json)
{
    Deploy deploy{origin, textAt(json, "receipt")};
    const Json files = json.value("files", Json());
    for (const Json& file : files) {
        deploy.files.insert(textAt(file, "path"),
                            {textAt(file, "md5"), textAt(file, "source"), versionIn(file)});
    }
    const Json sources = json.value("sources", Json());
    for (const Json& source : sources) {
        deploy.sources.insert(textAt(source, "path"), versionIn(source));
    }
    return deploy;
}

} // namespace

FileVersion FileVersion::of(const ContentSummary& content)
{
    if (!content.text) {
        return {content.md5};
    }
    const QByteArray plain = content.text->toUtf8().replace("\r\n", "\n");
    FileVersion version{md5Hex(plain)};
    for (const QByteArray& line : plain.split('\n')) {
        quint32 hash = 2166136261U; // FNV-1a, which unlike qHash is the same everywhere
        for (const char byte : line) {
            hash = (hash ^ uchar(byte)) * 16777619U;
        }
        if (!line.isEmpty()) {
            version.lines.append(4, '\0');
            qToBigEndian(hash, version.lines.end() - 4);
        }
    }
    return version;
}

bool FileVersion::includes(const FileVersion& base, const FileVersion& changed) const
{
    if (lines.isEmpty() || changed.lines.isEmpty()) {
        return false;
    }
    const QMap<int, LineChange> own = changesBetween(base, *this);
    const QMap<int, LineChange> theirs = changesBetween(base, changed);
    return !theirs.isEmpty() && std::ranges::all_of(theirs.keys(), [&](int line) {
        const LineChange made = own.value(line);
        const LineChange wanted = theirs.value(line);
        return made.removed == wanted.removed &&
               (wanted.inserted.isEmpty() ? made.inserted.isEmpty()
                                          : made.inserted.contains(wanted.inserted));
    });
}

QByteArray Deploy::record() const
{
    Json json = {{"receipt", receipt}, {"files", Json::array()}, {"sources", Json::array()}};
    for (const auto& [path, file] : files.asKeyValueRange()) {
        json["files"]
            .emplace_back(versionJson(file.version))
            .update({{"path", path}, {"md5", file.md5}, {"source", file.source}});
    }
    for (const auto& [path, version] : sources.asKeyValueRange()) {
        json["sources"].emplace_back(versionJson(version))["path"] = path;
    }
    return toBytes(json) + '\n';
}

Claim parseClaim(const QByteArray& bytes)
{
    Claim claim;
    const QByteArrayList lines = bytes.split('\n');
    for (qsizetype index = 0; index + 1 < lines.size(); index += 2) {
        const auto origin = Origin::markedIn(QString::fromUtf8(lines[index]));
        if (const auto json = parseJson(lines[index + 1]); origin && json && json->is_object()) {
            claim.append(deployIn(*origin, *json));
        }
    }
    return claim;
}

QByteArray recordsToKeep(const Claim& claim, const StagedFiles& staged)
{
    constexpr int alwaysKept = 2;
    constexpr int mostKept = 12;
    QSet<QString> unexplained;
    for (const auto& [path, file] : staged.asKeyValueRange()) {
        unexplained.insert(file.sum() + (path.startsWith(receiptFolder) ? QString() : path));
    }
    QByteArray records;
    int kept = 0;
    for (const Deploy& deploy : claim) {
        bool explains = unexplained.remove(deploy.receipt);
        for (const auto& [path, file] : deploy.files.asKeyValueRange()) {
            explains = unexplained.remove(file.md5 + path) || explains;
        }
        if (kept < (explains ? mostKept : alwaysKept)) {
            records += deploy.origin.mark().toUtf8() + '\n' + deploy.record();
            ++kept;
        }
    }
    return records;
}

Result<Receipt> Receipt::of(const AppFiles& files)
{
    Receipt receipt;
    for (const auto& [path, file] : files.asKeyValueRange()) {
        TRY_LET(content, file->content());
        receipt.listing += content.md5.toLatin1() + "  " + path.toUtf8() + '\n';
    }
    return receipt;
}

bool Receipt::isIn(const StagedFile& staged) const
{
    return staged.holds(ContentSummary::of(bytes())) || staged.holds(ContentSummary::of(listing));
}

} // namespace snowdesk
