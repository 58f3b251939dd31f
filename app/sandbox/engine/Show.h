#pragma once

#include "app/sandbox/engine/Statement.h"

namespace snowdesk::sandbox {

constexpr qsizetype showRowLimit = 10'000;

// The LIKE and IN clauses of a SHOW.
struct ShowFilter {
    std::optional<QRegularExpression> like;
    std::optional<Kind> within; // of the object that IN names
    Path parent;

    static ShowFilter read(Statement& statement);
    bool admits(const QString& name) const { return !like || like->match(name).hasMatch(); }
};

// An object's properties with the columns that every SHOW has.
Properties shownProperties(const Object& object);

} // namespace snowdesk::sandbox
