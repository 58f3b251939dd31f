#include "core/checkout/Checkout.h"

#include "core/account/LocalStore.h"
#include "core/base/Files.h"

#include <QDateTime>
#include <QFileInfo>
#include <QUuid>

namespace snowdesk {
namespace {

const QStringList checkoutLayout = {
    "CREATE TABLE checkouts (key TEXT PRIMARY KEY, id TEXT, root TEXT UNIQUE, born INT)",
    "CREATE TABLE held (checkout TEXT, name TEXT, digest TEXT, at INT, bytes BLOB, "
    "UNIQUE (checkout, name, digest))",
};

const QString settingsName = QStringLiteral("snowdesk.json");

// A folder keeps this when it is renamed. 0 where the file system does not tell.
qint64 birthOf(const QString& folder)
{
    const QDateTime born = QFileInfo(folder).birthTime();
    return born.isValid() ? born.toMSecsSinceEpoch() : 0;
}

QString newId()
{
    return QUuid::createUuid().toString(QUuid::Id128).first(Origin::idLength);
}

QString settingsDigestIn(const QString& root)
{
    return sha256Hex(readFile(root + '/' + settingsName, 256 * megabyte).value_or(QByteArray()));
}

} // namespace

Result<Checkout> Checkout::open(const QString& root)
{
    TRY_LET(store, LocalStore::open("checkouts.sqlite", checkoutLayout));
    Checkout checkout;
    checkout.m_store = std::move(store);
    checkout.m_root = root;
    qint64 born = 0;
    const auto find = [&]() -> Result<bool> {
        TRY_LET(row, checkout.m_store->run("SELECT key, id, born FROM checkouts WHERE root = ?", {root}));
        if (row.next()) {
            checkout.m_key = row.value(0).toString();
            checkout.m_id = row.value(1).toString();
            born = row.value(2).toLongLong();
        }
        return row.isValid();
    };
    if (!find().value_or(false)) {
        TRY(checkout.m_store->transaction([&]() -> Status {
            TRY(checkout.adoptMoved());
            // Version 0.2.0 kept history by the folder's path, so that is the key unless it is taken.
            const QString id = newId();
            for (const QString& key : {root, id}) {
                TRY(checkout.m_store->run("INSERT OR IGNORE INTO checkouts VALUES (?, ?, ?, ?)",
                                          {key, id, root, birthOf(root)}));
            }
            return {};
        }));
        TRY(find());
    } else if (const qint64 now = birthOf(root); now != 0 && now != born) {
        TRY(checkout.m_store->transaction([&] { return checkout.startAnew(born); }));
        TRY(find());
    }
    return checkout;
}

// Another folder has taken this path, such as a new clone. It keeps the history, which may owe a resume. It
// has held nothing, unless it holds what the old one held last.
Status Checkout::startAnew(qint64 formerBirth)
{
    TRY_LET(versions, held(settingsName));
    const bool restored = versions.value(0).digest == settingsDigestIn(m_root);
    TRY_LET(changed, m_store->run("UPDATE checkouts SET born = ?, id = ? WHERE key = ? AND born = ?",
                                  {birthOf(m_root), restored ? m_id : newId(), m_key, formerBirth}));
    if (!restored && changed.numRowsAffected() > 0) {
        TRY(m_store->run("DELETE FROM held WHERE checkout = ?", {m_key}));
    }
    return {};
}

// Takes over the records of a folder that is gone, if this is that folder, or holds what it held last.
Status Checkout::adoptMoved()
{
    TRY_LET(rows,
            m_store->run("SELECT root, born, (SELECT digest FROM held WHERE checkout = key AND name = ? "
                         "ORDER BY rowid DESC) FROM checkouts ORDER BY born = ? DESC, rowid DESC",
                         {settingsName, birthOf(m_root)}));
    const QString digest = settingsDigestIn(m_root);
    while (rows.next()) {
        const QString former = rows.value(0).toString();
        const qint64 born = rows.value(1).toLongLong();
        const bool sameFolder = born != 0 && born == birthOf(m_root);
        const bool gone = sameFolder ? birthOf(former) != born : !QFileInfo::exists(former);
        if (gone && (sameFolder || rows.value(2).toString() == digest)) {
            TRY(m_store->run("UPDATE OR IGNORE checkouts SET root = ?, born = ? WHERE root = ?",
                             {m_root, birthOf(m_root), former}));
            break;
        }
    }
    return {};
}

const Repository* Checkout::git() const
{
    if (!m_git) {
        m_git = Repository::around(m_root);
    }
    return m_git->has_value() ? &**m_git : nullptr;
}

Origin Checkout::origin(const QString& user, const QByteArray& digest) const
{
    const QDateTime saved = QFileInfo(m_root + '/' + settingsName).lastModified();
    return {user, m_id, git() ? git()->standpoint() : QStringList(),
            QString::fromLatin1(digest.left(Origin::idLength)),
            saved.isValid() ? saved.toSecsSinceEpoch() : 0};
}

QStringList Checkout::commitsSince(const Origin& origin) const
{
    return git() ? git()->commitsSince(origin.commits) : QStringList();
}

Status Checkout::hold(const QList<std::pair<QString, Held>>& things)
{
    constexpr int textsKept = 20;
    constexpr int digestsKept = 1000;
    return m_store->transaction([&]() -> Status {
        for (const auto& [name, thing] : things) {
            const QVariant bytes = thing.bytes.isEmpty() ? QVariant() : QVariant(compressed(thing.bytes));
            TRY(m_store->run(
                "REPLACE INTO held VALUES (?, ?, ?, ?, coalesce(?, (SELECT bytes FROM held WHERE "
                "checkout = ? AND name = ? AND digest = ?)))",
                {m_key, name, thing.digest, QDateTime::currentSecsSinceEpoch(), bytes, m_key, name,
                 thing.digest}));
            TRY(m_store->run("DELETE FROM held WHERE rowid IN (SELECT rowid FROM held WHERE checkout = ? AND "
                             "name = ? AND (bytes IS NULL) = ? ORDER BY rowid DESC LIMIT -1 OFFSET ?)",
                             {m_key, name, bytes.isNull(), bytes.isNull() ? digestsKept : textsKept}));
        }
        return {};
    });
}

bool Checkout::hasHeld(const QString& name, const QString& digest) const
{
    auto row = m_store->run("SELECT 1 FROM held WHERE checkout = ? AND name = ? AND digest = ?",
                            {m_key, name, digest});
    return row && row->next();
}

Result<QList<Checkout::Held>> Checkout::held(const QString& name, qint64 since) const
{
    TRY_LET(rows, m_store->run("SELECT digest, bytes FROM held WHERE checkout = ? AND name = ? AND at >= ? "
                               "ORDER BY rowid DESC",
                               {m_key, name, since}));
    QList<Held> things;
    while (rows.next()) {
        things.append({rows.value(0).toString(),
                       rows.isNull(1) ? QByteArray() : qUncompress(rows.value(1).toByteArray())});
    }
    return things;
}

Result<QList<Checkout::Held>> Checkout::heldSince(const Origin& origin, const QString& name) const
{
    return git() && !origin.commits.isEmpty() ? QList<Held>() : held(name, origin.savedAt);
}

QString Checkout::driftFrom(const Origin& origin, qint64 when) const
{
    const auto shown = [](qint64 time) {
        return QDateTime::fromMSecsSinceEpoch(time).toString("d MMM yyyy, HH:mm");
    };
    const QString source = origin.commits.isEmpty() ? "" : " at commit " + origin.commits.first().left(7);
    QString advice = "Get their files first, or overwrite if you began from them.";
    if (git() && !git()->standpoint().isEmpty()) {
        advice = git()->isShallow() ? "This clone is shallow: fetch its whole history."
                                    : "Pull their change first.";
    }
    if (!origin.commits.isEmpty() && commitsSince(origin).value(0).startsWith(origin.commits.first())) {
        advice = "It was not committed then. Pull their change once it is.";
    }
    if (auto here = m_store->run("SELECT root FROM checkouts WHERE id = ?", {origin.checkout});
        here && here->next()) {
        advice += " It came from " + here->value(0).toString() + '.';
    }
    return origin.user + " pushed this" + (when > 0 ? " on " + shown(when) : "") + " from a version" +
           source +
           (when > 0 || origin.savedAt == 0 ? "" : ", saved on " + shown(origin.savedAt * 1000) + ',') +
           " that this checkout has not held. " + advice;
}

} // namespace snowdesk
