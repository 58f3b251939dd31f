#pragma once

#include "app/sandbox/catalog/Object.h"

// Inside the engine a refusal is a thrown Error, as it is inside Scripting, whose handlers catch it.
// runStatement() turns it into a Result.
namespace snowdesk::sandbox {

[[noreturn]] void refuse(int code, const QString& sqlState, const QString& message);
[[noreturn]] void refuseCompilation(int code, const QString& sqlState, const QString& message);
[[noreturn]] void refuseSyntax(const Error& problem);
[[noreturn]] void refuseMissing(Kind kind, const Path& path);
[[noreturn]] void refuseExisting(const Path& path);
[[noreturn]] void refuseIdentifier(const QString& name);
[[noreturn]] void refuseValue(const QString& value, const QString& parameter);
// For SQL that Snowflake may well accept, and the sandbox does not simulate.
[[noreturn]] void refuseUnsupported(const QString& feature);

// Throws the error of a failed Result as a syntax error.
template <typename T>
T parsed(Result<T> result)
{
    if (!result) {
        refuseSyntax(result.error());
    }
    return std::move(*result);
}

// "Table"
QString kindName(Kind kind);

} // namespace snowdesk::sandbox
