#include "core/warehouse/lineage/HeldVersions.h"

#include "core/base/Files.h"

namespace snowdesk {

HeldVersions::HeldVersions(Checkout& checkout, QString connectionName)
    : m_checkout(checkout), m_connectionName(std::move(connectionName))
{
}

Status HeldVersions::hold(Checkout& checkout, const ProjectFile& project, const QByteArray& digest)
{
    const bool recorded = checkout.hasHeld(ProjectFile::fileName, digest) ||
                          (checkout.git() && !checkout.git()->standpoint().isEmpty());
    return checkout.hold({{ProjectFile::fileName, {digest, recorded ? QByteArray() : project.serialize()}}});
}

Status HeldVersions::holdWritten(Checkout& checkout, const QByteArray& digest)
{
    return checkout.hold({{ProjectFile::fileName, {digest}}});
}

QStringList HeldVersions::idsSince(const Origin& origin)
{
    const QString key = origin.commits.join(' ') + ' ' + QString::number(origin.savedAt);
    if (!m_idsByOrigin.contains(key)) {
        QStringList ids;
        for (const Checkout::Held& copy :
             m_checkout.heldSince(origin, ProjectFile::fileName).value_or(QList<Checkout::Held>())) {
            ids.prepend(copy.digest);
            m_copies.insert(copy.digest, copy.bytes);
        }
        if (const Repository* git = m_checkout.git()) {
            ids += git->blobsOf(ProjectFile::fileName, m_checkout.commitsSince(origin));
        }
        m_idsByOrigin.insert(key, ids);
    }
    return m_idsByOrigin.value(key);
}

HeldVersions::Version HeldVersions::read(const QString& id) const
{
    const bool copied = m_copies.contains(id);
    const QByteArray bytes = copied ? m_copies.value(id) : m_checkout.git()->read(id);
    Version version{copied
                        ? QStringList{id}
                        : QStringList{sha256Hex(bytes), sha256Hex(QByteArray(bytes).replace('\n', "\r\n"))},
                    ProjectFile::parse(bytes, {}).value_or(ProjectFile())};
    for (QString& digest : version.digests) {
        digest.truncate(Origin::idLength);
    }
    if (const Environment* environment = version.project.environmentFor(m_connectionName)) {
        version.environment = *environment;
    }
    return version;
}

} // namespace snowdesk
