#include "core/project/Environment.h"

#include "core/project/TypedNames.h"

namespace snowdesk {

bool Environment::admits(const QString& inAccount) const
{
    return !isConfined() || inAccount == u"SNOWFLAKE" || shared.contains(inAccount) || inAccount == package ||
           inAccount == application || !databases.key(inAccount).isEmpty();
}

sql::ObjectName Environment::object(sql::ObjectName inProject) const
{
    if (const QString mapped = databases.value(sql::quoteName(inProject.database)); !mapped.isEmpty()) {
        inProject.database = storedName(mapped);
    }
    return inProject;
}

QString Environment::projectDatabase(const QString& inAccount) const
{
    const QString mapped = databases.key(sql::quoteName(inAccount));
    return mapped.isEmpty() ? inAccount : storedName(mapped);
}

} // namespace snowdesk
