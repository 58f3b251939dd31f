#include "core/account/SessionUse.h"

#include "core/account/ReadOnly.h"
#include "core/sql/Cursor.h"

#include <algorithm>

namespace snowdesk {

SessionUse sessionUseOf(QStringView statement)
{
    const auto opensWith = [statement](std::initializer_list<const char*> openings) {
        sql::Cursor cursor(statement);
        return std::ranges::any_of(openings, [&](const char* opening) { return cursor.accept(opening); });
    };
    if (opensWith({"CALL", "EXECUTE IMMEDIATE", "WITH", "BEGIN", "DECLARE", "START", "USE", "ALTER SESSION",
                   "CREATE WAREHOUSE", "CREATE OR REPLACE WAREHOUSE"})) {
        return SessionUse::Alone;
    }
    const bool lists = opensWith({"SHOW", "DESC", "DESCRIBE", "LIST", "LS", "GET", "SELECT GET_DDL"});
    return lists && onlyReads(statement) ? SessionUse::Listing : SessionUse::Shared;
}

} // namespace snowdesk
