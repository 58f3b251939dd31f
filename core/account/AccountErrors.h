#pragma once

#include "core/base/Result.h"

#include <optional>

namespace snowdesk {

// Drivers word their messages differently, so errors are told apart by code.

// The object does not exist, or the role cannot see it.
inline bool isMissing(const Error& error)
{
    return error.code == 2003 || error.code == 2043;
}

// Turns "it does not exist" from an error into an answer.
template <typename T>
Result<std::optional<T>> unlessMissing(Result<T> result)
{
    if (result) {
        return std::optional<T>(std::move(*result));
    }
    if (isMissing(result.error())) {
        return std::optional<T>();
    }
    return fail(result.error());
}

inline bool isUnknownRoutine(const Error& error)
{
    return error.code == 2140 || error.code == 2141;
}

inline bool alreadyExists(const Error& error)
{
    return error.code == 2002;
}

constexpr int signInExpired = 390114;

// The account refused the statement because the session has ended, so it did not run.
inline bool isExpired(const Error& error)
{
    return error.code >= 390110 && error.code <= 390115;
}

// The account turned down the credentials.
inline bool isRefusedSignIn(const Error& error)
{
    return error.code >= 390100 && error.code < 395000 && !isExpired(error);
}

// No answer came. The statement may or may not have run. The account numbers each of its refusals, so a
// general error without a number is the driver's own, such as running out of retries.
inline bool isUnanswered(const Error& error)
{
    return !isExpired(error) && (error.sqlState.startsWith("08") || error.sqlState.startsWith("HYT") ||
                                 (error.sqlState == u"HY000" && error.code == 0));
}

// No answer came, and the session has ended.
inline bool endedWithItsSession(const Error& error)
{
    return isUnanswered(error) && error.sqlState == u"08003";
}

inline bool isCancelled(const Error& error)
{
    return error.code == 604 || error.sqlState == u"HY008";
}

// Unlike a driver's cancel, this has no SQLSTATE: the statement was never sent.
inline Error cancelled()
{
    return {.message = "Cancelled.", .code = 604};
}

inline bool isCancelledUnsent(const Error& error)
{
    return isCancelled(error) && error.sqlState.isEmpty();
}

// The account answered, and the answer was no.
inline bool isRefusal(const Error& error)
{
    return !isCancelled(error) && !isUnanswered(error) && !isExpired(error);
}

// A lost connection is a failure. A refusal only means that this cannot be known.
template <typename T>
Result<std::optional<T>> unlessRefused(Result<T> result)
{
    if (!result && isRefusal(result.error())) {
        return std::optional<T>();
    }
    TRY_LET(value, std::move(result));
    return std::optional<T>(std::move(value));
}

} // namespace snowdesk
