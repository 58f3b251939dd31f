#include "core/account/ReadOnly.h"

#include "core/sql/Cursor.h"

#include <algorithm>
#include <array>

namespace snowdesk {

bool onlyReads(QStringView statement)
{
    static constexpr std::array openings = {"SHOW", "DESC", "DESCRIBE", "SELECT", "LIST",
                                            "LS",   "GET",  "EXPLAIN",  "USE",    "ALTER SESSION"};
    sql::Cursor cursor(statement);
    if (cursor.accept("CALL")) {
        // The Connectors SDK has no view of a connector's status.
        const QStringList name = cursor.name();
        return name.mid(1) == QStringList{"PUBLIC", "GET_CONNECTOR_STATUS"} &&
               cursor.rest().trimmed() == u"()";
    }
    if (std::ranges::none_of(openings, [&](const char* opening) { return cursor.accept(opening); })) {
        return false;
    }
    // Several SYSTEM$ functions write, although they are called with SELECT.
    while (!cursor.atEnd()) {
        const sql::Token token = cursor.take();
        const bool callsSystem =
            token.text.contains(u"SYSTEM$", Qt::CaseInsensitive) && cursor.peek().is('(');
        const bool pipesOn = token.is('-') && cursor.rest().startsWith(u">>"); // into any other statement
        if (callsSystem || pipesOn || (token.is(';') && !cursor.atEnd())) {
            return false;
        }
    }
    return true;
}

Error readOnlyRefusal(const Profile& profile)
{
    return {"The connection " + profile.name + " is read-only, so nothing was sent.",
            "Use another connection, or remove its read_only line.", profile.place};
}

} // namespace snowdesk
