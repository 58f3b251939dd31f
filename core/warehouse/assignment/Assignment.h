#pragma once

#include "core/account/Catalog.h"
#include "core/project/ProjectFile.h"

namespace snowdesk {

// The value that an object has for a property, and why.
struct Assignment {
    QString value; // empty for none
    bool own = false;
    int rule = 0; // the number of the rule that gave it

    // "object", "rule 2", or "default"
    QString source() const;
    bool operator==(const Assignment&) const = default;
};

// Routing a procedure adds a wrapper to the account, so only a rule that names that type matches one.
bool matches(const Rule& rule, const CatalogObject& object);

// An object's own value beats the rules, the first rule that matches wins, and the default comes last.
Assignment assignmentOf(const ProjectFile& project, const CatalogObject& object,
                        const PropertyDefinition& property);
Assignment warehouseOf(const ProjectFile& project, const CatalogObject& object);
// For a caller that has looked up the object's own values, and knows that `ruledOut` first rules give none.
Assignment assignmentOf(const QList<Rule>& rules, const Properties& own, const CatalogObject& object,
                        const PropertyDefinition& property, int ruledOut = 0);

// Whether the project's procedures depend on what the account holds: on table sizes, or on procedures to
// wrap.
bool needsCatalog(const ProjectFile& project);

// "tables named H_* in RAW_VAULT, 1,000 rows or more"
QString conditionText(const Rule& rule);

} // namespace snowdesk
