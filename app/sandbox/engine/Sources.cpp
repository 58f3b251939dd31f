#include "app/sandbox/engine/Sources.h"

namespace snowdesk::sandbox {

Rows readSource(Statement& statement)
{
    statement.unexpected();
}

} // namespace snowdesk::sandbox
