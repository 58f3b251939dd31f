#pragma once

#include <QHash>
#include <QStringList>

#include <memory>
#include <optional>

struct git_repository;

namespace snowdesk {

// The git repository around a project, read through libgit2, so no hook, filter or other program runs.
// Paths are relative to the project's folder, and ids are in hexadecimal. It belongs to one thread.
class Repository {
public:
    // Nothing when the folder is in no repository, or git ignores it.
    static std::optional<Repository> around(const QString& folder);

    // For an Origin. Empty before the first commit.
    QStringList standpoint() const;
    bool isShallow() const;
    bool ignores(const QString& path) const;

    // The first of `bases` that is in HEAD's history, and those after it that lead to HEAD, oldest first.
    // With no bases, the whole history.
    QStringList commitsSince(const QStringList& bases) const;

    // The distinct contents that a file has in those commits, in their order.
    QStringList blobsOf(const QString& path, const QStringList& commits) const;
    QByteArray read(const QString& blob) const;
    static QString blobIdOf(const QByteArray& bytes);

private:
    struct Commit {
        QString id; // in full; empty if the repository lacks it
        qint64 time = 0;
        QStringList parents;
    };

    Commit commit(const QString& id) const;
    QHash<QString, QStringList> childrenBackTo(const QString& head, const Commit& base) const;

    std::shared_ptr<git_repository> m_git;
    QString m_prefix; // of the project's folder in the repository
    // Hundreds of pushes ask about the same commits.
    mutable QHash<QString, Commit> m_commits;
    mutable QHash<QString, QHash<QString, QString>> m_blobs; // by path and commit
};

} // namespace snowdesk
