#pragma once

#include "core/warehouse/assignment/ObjectList.h"

namespace snowdesk {

// What the user asks of a load, as typed. A part left out is kept from the table's present load, or else
// proposed from the columns.
struct LoadRequest {
    std::optional<QString> templateName;
    std::optional<QString> source;
    std::optional<QString> columns;
    std::optional<QString> keys;
    std::optional<QString> loadTime;
    std::optional<QString> hashDiff;
    std::optional<QString> mapping;
};

// Gives a load to each table among `chosen`, with sources from `all`. Returns the problem of every load that
// could not be generated, and changes `project` only when there is none.
Diagnostics defineLoads(ProjectFile& project, const QList<ObjectRow>& all, const QList<ObjectRow>& chosen,
                        const LoadRequest& request);

} // namespace snowdesk
