#pragma once

#include "core/account/Connection.h"

#include <optional>

namespace snowdesk {

// An object's definition as text, or nothing when the object does not exist.
using Definition = std::optional<QString>;

// How to read an object's definition. It is plain data, so that history can keep it and an undo can check
// the object as the push did.
struct Probe {
    QString sql;        // a DESC, or a SHOW
    QString row;        // for a SHOW, the stored name of the row to read
    QStringList fields; // properties of a DESC or columns of a SHOW, in lower case

    // The definition of an object whose fields hold `values`.
    QString definition(const QStringList& values) const;
    Result<Definition> read(Connection& connection, const std::stop_token& stop) const;
};

} // namespace snowdesk
