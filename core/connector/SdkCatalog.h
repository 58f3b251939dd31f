#pragma once

#include "core/sql/Procedure.h"

#include <QHash>

namespace snowdesk {

struct SdkProcedure {
    sql::Procedure procedure; // with no body: the catalog holds facts about the SDK, not its code
    QString role;             // "entry point", "hook", "public" or "internal"
    QStringList grants;
};

struct SdkComponent {
    QString file;
    bool inAll = false; // whether all.sql includes it
    QList<SdkProcedure> procedures;
};

// What the Connectors SDK defines, from resources/sdk.
class SdkCatalog {
public:
    static const SdkCatalog& bundled();

    const QString& directory() const { return m_directory; }

    // The components that including `file` runs, in order. Empty for a file that the SDK lacks.
    QList<SdkComponent> componentsRunBy(const QString& file) const;

    // Empty for a procedure that is not the SDK's.
    QString roleOf(const QString& signature) const { return m_roles.value(signature); }

    // What to tell the user when the catalog stands in for the SDK's files.
    QString standInNotice() const;

private:
    SdkCatalog();

    QString m_version;
    QString m_directory;
    QList<SdkComponent> m_components;
    QHash<QString, QString> m_roles;
};

} // namespace snowdesk
