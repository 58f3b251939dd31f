#pragma once

#include "core/migration/Progress.h"

namespace snowdesk::migration {

inline const QString limitsOfProof =
    "Offsets can show that a new channel committed past the point where its classic one stopped. They cannot "
    "show that the writer skipped no row in between, that it repeated none between two readings, or that "
    "values landed in the right columns. Compare sample rows for that.";

// Markdown: each table's gates with the reasons for forcing them, its alarms and its offsets.
QString report(const QList<TableProgress>& tables);

} // namespace snowdesk::migration
