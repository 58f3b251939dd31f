#pragma once

#include <QString>

#include <tl/expected.hpp>

namespace snowdesk {

// Where in the user's files something is. Lines start at 1; 0 means the file as a whole.
struct Place {
    QString file;
    int line = 0;

    QString text() const;
    bool operator==(const Place&) const = default;
};

struct Error {
    QString message;
    QString hint; // what the user can do about it
    Place place;
    int code = 0; // the account's native error code, or an HTTP status
    QString sqlState;
    QString trace; // what a driver adds for its own developers. It is shown only on request.

    // "file:line: message hint", leaving out what is unknown.
    QString text() const;
};

template <typename T>
struct [[nodiscard]] Result : tl::expected<T, Error> {
    using tl::expected<T, Error>::expected;
};

using Status = Result<void>;

inline tl::unexpected<Error> fail(Error error)
{
    return tl::unexpected(std::move(error));
}

inline tl::unexpected<Error> fail(QString message, QString hint = {}, Place place = {})
{
    return fail(Error{std::move(message), std::move(hint), std::move(place)});
}

} // namespace snowdesk

// Returns the error of a failed Result from the enclosing function.
#define TRY(...)                                                                                             \
    do {                                                                                                     \
        if (auto tried = (__VA_ARGS__); !tried) {                                                            \
            return ::snowdesk::fail(std::move(tried.error()));                                               \
        }                                                                                                    \
    } while (false)

// Like TRY, and declares `name` as the value.
#define TRY_LET(name, ...)                                                                                   \
    auto name##Result = (__VA_ARGS__);                                                                       \
    if (!name##Result) {                                                                                     \
        return ::snowdesk::fail(std::move(name##Result.error()));                                            \
    }                                                                                                        \
    auto& name = *name##Result /* NOLINT(bugprone-macro-parentheses): a declared name */
