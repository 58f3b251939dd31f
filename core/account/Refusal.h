#pragma once

#include "core/account/AccountErrors.h"

namespace snowdesk {

// A lost connection is a failure. A refusal only means that this cannot be known.
template <typename T>
Result<std::optional<T>> unlessRefused(Result<T> result)
{
    if (result) {
        return std::optional<T>(std::move(*result));
    }
    if (!isRefusal(result.error())) {
        return fail(result.error());
    }
    return std::optional<T>();
}

} // namespace snowdesk
