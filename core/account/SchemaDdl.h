#pragma once

#include "core/account/Connection.h"

#include <QMap>

#include <optional>

namespace snowdesk {

// A schema's whole DDL. Nothing when the account refuses: it can be too large for one cell, or hold
// something that the role may not read.
using SchemaDdl = std::optional<QString>;

// Schemas are in SQL form.
Result<SchemaDdl> readSchemaDdl(Connection& connection, const QString& schema, const std::stop_token& stop);

// Hands the DDL of each schema to `use`, on several threads at once. With the number of objects in each,
// small schemas can share a round trip.
Status readSchemaDdls(Connection& connection, const QMap<QString, qsizetype>& objectsBySchema,
                      const std::stop_token& stop,
                      const std::function<Status(const QString& schema, const SchemaDdl& ddl)>& use);

} // namespace snowdesk
