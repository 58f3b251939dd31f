#pragma once

#include "core/base/Result.h"

#include <QHash>

namespace snowdesk::sandbox::driver {

// By upper-case key.
using Settings = QHash<QString, QString>;

// Reads KEY=value;KEY={val}}ue}; and ignores a tail with no "=", such as the NUL that Qt appends.
Result<Settings> parseSettings(QStringView connectionString);

inline tl::unexpected<Error> failWith(const QString& sqlState, const QString& message, int code = 0)
{
    return fail(Error{.message = message, .code = code, .sqlState = sqlState});
}

} // namespace snowdesk::sandbox::driver
