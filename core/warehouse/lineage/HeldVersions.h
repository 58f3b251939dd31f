#pragma once

#include "core/checkout/Checkout.h"
#include "core/project/ProjectFile.h"

#include <QHash>

namespace snowdesk {

// The versions of snowdesk.json that a checkout has held, in git or outside it.
class HeldVersions {
public:
    struct Version {
        QStringList digests; // as an Origin has them, for either kind of line end
        ProjectFile project; // empty if it cannot be read
        Environment environment;
    };

    HeldVersions(Checkout& checkout, QString connectionName);

    // Notes that the checkout has this version now. Outside git it keeps a copy of one that it did not write.
    static Status hold(Checkout& checkout, const ProjectFile& project, const QByteArray& digest);
    static Status holdWritten(Checkout& checkout, const QByteArray& digest);

    Checkout& checkout() const { return m_checkout; }

    // Those that something pushed from `origin` can have come from, oldest first.
    QStringList idsSince(const Origin& origin);
    Version read(const QString& id) const;

private:
    Checkout& m_checkout;
    QString m_connectionName;
    QHash<QString, QStringList> m_idsByOrigin;
    QHash<QString, QByteArray> m_copies; // by digest, which is their id
};

} // namespace snowdesk
