#include "app/sandbox/engine/Commands.h"
#include "app/sandbox/engine/Expression.h"

namespace snowdesk::sandbox {

Rows call(Statement& statement)
{
    if (!statement.rest().startsWith(u"SYSTEM$", Qt::CaseInsensitive)) {
        statement.unexpected();
    }
    const QString name = statement.peek().text.toString().toUpper();
    return Rows::single(name, evaluate(statement));
}

} // namespace snowdesk::sandbox
