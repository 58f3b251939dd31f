#pragma once

#include "app/sandbox/engine/Statement.h"

namespace snowdesk::sandbox {

// Whether `text` is a Scripting block, as opposed to a statement such as BEGIN TRANSACTION.
bool isBlock(QStringView text);

// Runs a Snowflake Scripting block one level deeper than `context`, and gives what it returns.
Value runBlock(Context context, QStringView text, Variables arguments = {});

} // namespace snowdesk::sandbox
