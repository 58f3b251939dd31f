#pragma once

#include <QString>

namespace snowdesk {

// Enough of a generated body to say in a sentence how it differs from another.
struct Outline {
    QString warehouse;     // in SQL form; empty when it runs on the caller's
    size_t statements = 0; // a hash of the work, apart from the switching of warehouses

    static Outline of(QStringView body);

    // "WH_HUBS to WH_HEAVY."
    QString changeTo(const Outline& wanted) const;
};

} // namespace snowdesk
