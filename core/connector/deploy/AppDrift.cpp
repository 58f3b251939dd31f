#include "core/connector/deploy/AppDrift.h"

#include "core/connector/deploy/HeldFiles.h"

#include <QDateTime>

namespace snowdesk {
namespace {

qint64 uploadTime(const StagedFile& staged)
{
    return staged.uploadedAt().isValid() ? staged.uploadedAt().toMSecsSinceEpoch() : 0;
}

} // namespace

AppDrift::AppDrift(const NativeApp& app, const AppFolder& folder, const Checkout& checkout, const Deploy& own,
                   const Claim& claim)
    : m_app(app), m_folder(folder), m_checkout(checkout), m_own(own), m_claim(claim)
{
}

std::optional<QString> AppDrift::ofClaimed(const QString& path, const StagedFile& staged)
{
    const auto claims = [&](const Deploy& deploy) {
        return !staged.sum().isEmpty() && deploy.files.value(path).md5 == staged.sum();
    };
    const auto newest = std::ranges::find_if(m_claim, claims);
    if (newest == m_claim.end()) {
        return std::nullopt;
    }
    // Those before another content do not count: going back to an old one is a new change.
    const auto end = std::find_if_not(newest, m_claim.end(), claims);
    const bool had = std::any_of(newest, end, [&](const Deploy& deploy) { return hadFile(deploy, path); });
    if (had && !m_checkout.pushed(newest->origin) && isStaleBuild(path)) {
        return newest->origin.user +
               " deployed this, and yours was built before its sources last changed. Build again.";
    }
    return had ? QString() : m_checkout.driftFrom(std::prev(end)->origin, uploadTime(staged));
}

QString AppDrift::ofUnclaimed(const QString& path, const StagedFile& staged)
{
    if (staged.unknown) {
        return "The staged file could not be downloaded, so it may be someone else's work.";
    }
    const FileVersion theirs = FileVersion::of({.md5 = staged.sum(), .text = staged.text});
    const ClaimedFile own = m_own.files.value(path);
    if (theirs.sum == own.version.sum || m_checkout.hasHeld(heldFile + path, theirs.sum) ||
        buildHasCopy(path, theirs.sum) || wasCommitted({}, own.source, theirs, {})) {
        return {};
    }
    const QDateTime when = staged.uploadedAt().toLocalTime();
    return QString(
               "Someone uploaded this without Snowdesk on %1, and this checkout has not held what it holds.")
        .arg(when.isValid() ? when.toString("d MMM yyyy, HH:mm") : staged.modified);
}

QString AppDrift::ofAbsent(const QString& path)
{
    const auto last =
        std::ranges::find_if(m_claim, [&](const Deploy& deploy) { return deploy.files.contains(path); });
    if (last == m_claim.begin() || last == m_claim.end() || m_checkout.pushed(std::prev(last)->origin)) {
        return {};
    }
    const Origin& remover = std::prev(last)->origin;
    const bool addedAgain = std::ranges::any_of(commitsSince(remover), [&](const QString& commit) {
        return m_checkout.git()->blobsOf(m_own.files.value(path).source, {commit}).isEmpty();
    });
    return addedAgain ? QString() : "It was removed. " + m_checkout.driftFrom(remover, 0);
}

bool AppDrift::isOthersAddition(const QString& path)
{
    const auto last =
        std::ranges::find_if(m_claim, [&](const Deploy& deploy) { return deploy.files.contains(path); });
    if (last == m_claim.end()) {
        return false;
    }
    const Deploy& deploy = *last;
    const ClaimedFile theirs = deploy.files.value(path);
    return !m_checkout.pushed(deploy.origin) && !m_checkout.hasHeld(heldFile + path, theirs.version.sum) &&
           !wasCommitted(deploy.origin, theirs.source, theirs.version, {});
}

// Having pulled a colleague's sources is not enough: the build has to be of them.
bool AppDrift::isStaleBuild(const QString& path) const
{
    const ClaimedFile own = m_own.files.value(path);
    if (!m_folder.isBuilt(own.source)) {
        return false;
    }
    const auto builds = m_checkout.held(heldBuild + path).value_or(QList<Checkout::Held>());
    const auto known = std::ranges::find(builds, own.md5, &Checkout::Held::digest);
    return known != builds.end() ? known->bytes != sumOfSources(m_own, path, m_folder)
                                 : m_folder.isOlderThanItsSources(m_own, path);
}

QString AppDrift::ofInstalled(const StagedFile& receipt, const StagedFiles& staged)
{
    const auto deploy = std::ranges::find(m_claim, receipt.sum(), &Deploy::receipt);
    if (deploy == m_claim.end()) {
        return {};
    }
    for (const auto& [path, file] : deploy->files.asKeyValueRange()) {
        const bool judgedOnStage = staged.value(path).sum() == file.md5;
        if (m_own.files.contains(path) && !judgedOnStage && !hadFile(*deploy, path)) {
            return "The application runs another " + path + ". " +
                   m_checkout.driftFrom(deploy->origin, uploadTime(receipt));
        }
    }
    return {};
}

bool AppDrift::hadFile(const Deploy& deploy, const QString& path)
{
    const ClaimedFile theirs = deploy.files.value(path);
    const ClaimedFile own = m_own.files.value(path);
    if (m_checkout.pushed(deploy.origin) || theirs.version.sum == own.version.sum ||
        hadSince(deploy.origin, heldFile + path, theirs.version.sum) ||
        (!m_checkout.git() && buildHasCopy(path, theirs.version.sum))) {
        return true;
    }
    // No two builds of a jar are alike, so what counts is what it was built from.
    return wasCommitted(deploy.origin, theirs.source, theirs.version, own.version) ||
           (m_folder.isBuilt(own.source) && hadSources(deploy, path));
}

bool AppDrift::hadSources(const Deploy& deploy, const QString& path)
{
    QStringList sources = deploy.sources.keys() + m_own.sources.keys();
    sources.removeIf([&](const QString& source) { return !m_folder.feeds(source, path); });
    if (sources.isEmpty()) {
        const QStringList& commits = deploy.origin.commits;
        return !commits.isEmpty() && commitsSince(deploy.origin).value(0).startsWith(commits.first());
    }
    return std::ranges::all_of(sources, [&](const QString& source) {
        const std::pair key(&deploy, source);
        return m_sourcesHad.contains(key) ? m_sourcesHad[key]
                                          : *m_sourcesHad.insert(key, hadSource(deploy, source));
    });
}

bool AppDrift::hadSource(const Deploy& deploy, const QString& source)
{
    const Origin& origin = deploy.origin;
    if (!deploy.sources.contains(source)) {
        // It is new here, unless they deleted it.
        return hadSince(origin, heldSourceList, sumOfNames(deploy.sources)) ||
               std::ranges::any_of(commitsSince(origin), [&](const QString& commit) {
                   return m_checkout.git()->blobsOf(source, {commit}).isEmpty();
               });
    }
    const FileVersion theirs = deploy.sources.value(source);
    const FileVersion own = m_own.sources.value(source);
    return theirs.sum == own.sum || hadSince(origin, heldSource + source, theirs.sum) ||
           wasCommitted(origin, source, theirs, own);
}

bool AppDrift::hadSince(const Origin& origin, const QString& name, const QString& sum) const
{
    const auto held = m_checkout.heldSince(origin, name);
    return held && std::ranges::count(*held, sum, &Checkout::Held::digest) > 0;
}

// Whole, or with other changes to the same file that a rebase or a squash has mixed in.
bool AppDrift::wasCommitted(const Origin& origin, const QString& source, const FileVersion& theirs,
                            const FileVersion& own)
{
    const QStringList commits = commitsSince(origin);
    if (commits.isEmpty()) {
        return false;
    }
    const Repository& git = *m_checkout.git();
    const auto versionOf = [&](const QString& blob) {
        return FileVersion::of(ContentSummary::of(git.read(blob)));
    };
    const QStringList first = git.blobsOf(source, commits.first(1));
    const FileVersion base = first.isEmpty() ? FileVersion() : versionOf(first.first());
    const auto hasTheirs = [&](const FileVersion& version) {
        return version.sum == theirs.sum || (!origin.commits.isEmpty() && version.includes(base, theirs));
    };
    return hasTheirs(base) || hasTheirs(own) ||
           std::ranges::any_of(git.blobsOf(source, commits),
                               [&](const QString& blob) { return hasTheirs(versionOf(blob)); });
}

// A build's copy is the file as it was before the edits since.
bool AppDrift::buildHasCopy(const QString& path, const QString& sum) const
{
    const auto copy = readFile(m_app.bundle.copies.value(path), largestAppFile);
    return copy && FileVersion::of(ContentSummary::of(*copy)).sum == sum;
}

QStringList AppDrift::commitsSince(const Origin& origin)
{
    if (!m_commits.contains(origin.commits)) {
        m_commits.insert(origin.commits, m_checkout.commitsSince(origin));
    }
    return m_commits.value(origin.commits);
}

} // namespace snowdesk
