#pragma once

#include "app/sandbox/engine/Account.h"

namespace snowdesk::sandbox {

// Generated tables or channels, in place of that part of the demo.
struct Scale {
    std::optional<int> objects;
    std::optional<int> channels;

    bool operator==(const Scale&) const = default;
};

// The generated part. It is rebuilt at each start and never journaled, so it is added before the journal
// opens.
void addGenerated(Catalog& catalog, const Scale& scale, qint64 created);

// The rest of a new account, and the project that goes with it.
Status createDemo(Account& account, const Scale& scale, const QString& projectFolder);

} // namespace snowdesk::sandbox
