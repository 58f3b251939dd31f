#pragma once

#include "core/base/Result.h"
#include "core/checkout/Origin.h"
#include "core/checkout/Repository.h"

namespace snowdesk {

class LocalStore;

// One copy of a project, and what it has held. What is live in an account may be replaced only if it came
// from a version that this copy has held: it was pushed from here, or is in commitsSince(), or in
// heldSince(). The records are under the user's data directory. It belongs to one thread.
class Checkout {
public:
    static Result<Checkout> open(const QString& root);

    const QString& root() const { return m_root; }
    // Names it in history. It stays the same when the folder is renamed.
    const QString& key() const { return m_key; }
    // Null outside git.
    const Repository* git() const;

    // For what is pushed now. `digest` is that of snowdesk.json.
    Origin origin(const QString& user, const QByteArray& digest) const;
    bool pushed(const Origin& origin) const { return origin.checkout == m_id; }

    // The commits here that something pushed from `origin` can have come from. Older ones do not count: a
    // colleague who went back to an old value has made a new change.
    QStringList commitsSince(const Origin& origin) const;

    // Something that the checkout has had, such as a file's content. `bytes` may be left out.
    struct Held {
        QString digest;
        QByteArray bytes;
    };
    // Notes that it has these now, by name.
    Status hold(const QList<std::pair<QString, Held>>& things);
    bool hasHeld(const QString& name, const QString& digest) const;
    // Newest first.
    Result<QList<Held>> held(const QString& name, qint64 since = 0) const;
    // Those that stand in for commits. There are none where git can tell, because it tells better.
    Result<QList<Held>> heldSince(const Origin& origin, const QString& name) const;

    // Says why something from `origin` is drift, and what to do. `when` is in milliseconds, and 0 if unknown.
    QString driftFrom(const Origin& origin, qint64 when) const;

private:
    Status startAnew(qint64 formerBirth);
    Status adoptMoved();

    std::shared_ptr<LocalStore> m_store;
    QString m_root;
    QString m_key;
    QString m_id;
    mutable std::optional<std::optional<Repository>> m_git; // opened when first needed
};

} // namespace snowdesk
