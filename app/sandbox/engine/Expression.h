#pragma once

#include "app/sandbox/engine/Statement.h"

#include <functional>

namespace snowdesk::sandbox {

// What the names in an expression stand for.
struct Scope {
    const Context& context;
    const Rows* source = nullptr;
    const Row* row = nullptr;
    bool scripting = false; // a variable needs no colon
};

using Expression = std::function<Value(const Scope&)>;

Expression readExpression(Reader& reader);
// Reads an expression of literals and bound variables, and gives its value.
Value evaluate(Statement& statement);

struct Arguments {
    Row positional;
    Variables named;
};

// A parenthesized list, as a procedure or a table function takes it.
Arguments evaluateArguments(Statement& statement);

} // namespace snowdesk::sandbox
