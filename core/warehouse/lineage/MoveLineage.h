#pragma once

#include "core/account/Catalog.h"
#include "core/plan/Outcome.h"
#include "core/warehouse/lineage/HeldVersions.h"

// A task or a dynamic table has no body to seal. A move leaves its origin in the object's comment, and the
// checkout remembers where it last saw each one in place.
namespace snowdesk {

// Why each one's present warehouse is someone else's work, by its name in the account.
Result<QHash<QString, QString>> traceMoves(const ProjectFile& project, const Environment& environment,
                                           const Catalog& live, const QString& account,
                                           HeldVersions& versions);

// Notes where a push has left what it moved.
Status rememberMoves(const QString& projectRoot, const Plan& plan, const QList<Outcome>& outcomes);

} // namespace snowdesk
