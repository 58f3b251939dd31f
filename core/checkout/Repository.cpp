#include "core/checkout/Repository.h"

#include "core/checkout/Origin.h"

#include <QCryptographicHash>
#include <QDir>
#include <QHash>
#include <QSet>

#include <git2.h>

namespace snowdesk {
namespace {

// Calls a libgit2 function whose first argument receives an object. Null when it fails.
template <typename Object, typename... Parameters, typename... Arguments>
auto take(void (*release)(Object*), int (*make)(Object**, Parameters...), Arguments... arguments)
{
    Object* object = nullptr;
    const bool made = make(&object, arguments...) == 0;
    return std::unique_ptr<Object, void (*)(Object*)>(made ? object : nullptr, release);
}

QString hexOf(const git_oid* id)
{
    return QString::fromLatin1(git_oid_tostr_s(id));
}

auto objectNamed(git_repository* git, const QString& name)
{
    return take(git_object_free, git_revparse_single, git, name.toUtf8().constData());
}

auto commitWithId(git_repository* git, const QString& prefix)
{
    git_oid id{};
    const bool valid = git_oid_fromstrp(&id, prefix.toLatin1().constData()) == 0;
    return take(git_commit_free, git_commit_lookup_prefix, git, &id, valid ? size_t(prefix.size()) : 0);
}

void startLibrary()
{
    // CI containers often run as another user than the checkout's owner, and nothing of the repository runs.
    [[maybe_unused]] static const bool started =
        git_libgit2_init() > 0 && git_libgit2_opts(GIT_OPT_SET_OWNER_VALIDATION, 0) == 0;
}

} // namespace

std::optional<Repository> Repository::around(const QString& folder)
{
    // Starting the library reads every root certificate, which a project without git need not wait for.
    QDir top(folder);
    while (!top.exists(".git")) {
        if (!top.cdUp()) {
            return std::nullopt;
        }
    }
    startLibrary();
    Repository repository;
    repository.m_git = take(git_repository_free, git_repository_open, top.path().toUtf8().constData());
    repository.m_prefix = top.path() == folder ? QString() : top.relativeFilePath(folder) + '/';
    const bool usable = repository.m_git && (repository.m_prefix.isEmpty() || !repository.ignores({}));
    return usable ? std::optional(repository) : std::nullopt;
}

QStringList Repository::standpoint() const
{
    const auto head = objectNamed(m_git.get(), "HEAD");
    if (!head || !objectNamed(m_git.get(), "HEAD:" + m_prefix)) {
        return {};
    }
    QStringList commits = {hexOf(git_object_id(head.get())).first(Origin::idLength)};
    for (const char* name : {"origin/HEAD", "origin/main", "origin/master", "@{upstream}"}) {
        const auto published = objectNamed(m_git.get(), name);
        if (git_oid fork; published && git_merge_base(&fork, m_git.get(), git_object_id(head.get()),
                                                      git_object_id(published.get())) == 0) {
            commits.append(hexOf(&fork).first(Origin::idLength));
            break;
        }
    }
    commits.removeDuplicates();
    return commits;
}

bool Repository::isShallow() const
{
    return git_repository_is_shallow(m_git.get()) == 1;
}

bool Repository::ignores(const QString& path) const
{
    int ignored = 0;
    git_ignore_path_is_ignored(&ignored, m_git.get(), QString(m_prefix + path).toUtf8().constData());
    return ignored != 0;
}

Repository::Commit Repository::commit(const QString& id) const
{
    if (!m_commits.contains(id)) {
        Commit& known = m_commits[id];
        if (const auto found = commitWithId(m_git.get(), id)) {
            known = {hexOf(git_commit_id(found.get())), git_commit_time(found.get())};
            for (unsigned index = 0; index < git_commit_parentcount(found.get()); ++index) {
                known.parents.append(hexOf(git_commit_parent_id(found.get(), index)));
            }
        }
    }
    return m_commits.value(id);
}

// Walks by hand, because libgit2's walk fails at the end of a shallow clone. Clocks differ, so it goes on for
// a week past the time of `base`.
QHash<QString, QStringList> Repository::childrenBackTo(const QString& head, const Commit& base) const
{
    constexpr qint64 week = qint64(7) * 24 * 3600;
    QHash<QString, QStringList> children = {{head, {}}};
    for (QStringList left = {head}; !left.isEmpty();) {
        const Commit next = commit(left.takeFirst());
        if (next.id == base.id || next.time < base.time - week) {
            continue;
        }
        for (const QString& parent : next.parents) {
            if (!children.contains(parent)) {
                left.append(parent);
            }
            children[parent].append(next.id);
        }
    }
    return children;
}

QStringList Repository::commitsSince(const QStringList& bases) const
{
    const auto tip = objectNamed(m_git.get(), "HEAD");
    const QString head = tip ? hexOf(git_object_id(tip.get())) : QString();
    if (tip && bases.isEmpty()) {
        QStringList all = childrenBackTo(head, {}).keys();
        std::ranges::sort(all, {}, [this](const QString& id) { return std::pair(commit(id).time, id); });
        return all;
    }
    for (const QString& name : bases) {
        const Commit base = commit(name);
        const auto children = base.id.isEmpty() ? QHash<QString, QStringList>() : childrenBackTo(head, base);
        if (!children.contains(base.id)) {
            continue;
        }
        QStringList commits = {base.id};
        QSet<QString> seen;
        for (qsizetype next = 0; next < commits.size(); ++next) {
            for (const QString& child : children.value(commits[next])) {
                if (!seen.contains(child)) {
                    commits.append(*seen.insert(child));
                }
            }
        }
        return commits;
    }
    return {};
}

QStringList Repository::blobsOf(const QString& path, const QStringList& commits) const
{
    const QString inRepository = QDir::cleanPath(m_prefix + path);
    QHash<QString, QString>& known = m_blobs[path];
    QStringList blobs;
    for (const QString& id : commits) {
        if (!known.contains(id)) {
            const auto blob = objectNamed(m_git.get(), id + ':' + inRepository);
            known.insert(id, blob ? hexOf(git_object_id(blob.get())) : QString());
        }
        blobs.append(known.value(id));
    }
    blobs.removeAll(QString());
    blobs.removeDuplicates();
    return blobs;
}

QByteArray Repository::read(const QString& blob) const
{
    git_oid id{};
    git_oid_fromstrp(&id, blob.toLatin1().constData());
    const auto found = take(git_blob_free, git_blob_lookup, m_git.get(), &id);
    return found ? QByteArray(static_cast<const char*>(git_blob_rawcontent(found.get())),
                              qsizetype(git_blob_rawsize(found.get())))
                 : QByteArray();
}

QString Repository::blobIdOf(const QByteArray& bytes)
{
    QCryptographicHash hash(QCryptographicHash::Sha1);
    hash.addData(QByteArray("blob " + QByteArray::number(bytes.size()) + '\0'));
    hash.addData(bytes);
    return QString::fromLatin1(hash.result().toHex());
}

} // namespace snowdesk
