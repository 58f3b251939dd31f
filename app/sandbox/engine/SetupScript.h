#pragma once

#include "core/base/Result.h"

#include <QList>

#include <optional>

namespace snowdesk::sandbox {

struct SetupStatement {
    QString text;
    Place place;
};

// An application's manifest and setup script, with its includes followed.
struct SetupScript {
    QString label;
    QString version;
    std::optional<int> patch;
    int manifestVersion = 1;
    QStringList references;
    QList<SetupStatement> statements;
    QList<Error> errors; // all that can be found without running it

    static SetupScript read(const QString& folder);
};

} // namespace snowdesk::sandbox
