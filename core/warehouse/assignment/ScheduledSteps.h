#pragma once

#include "core/account/Catalog.h"
#include "core/plan/Plan.h"

// The statements that move a task or a dynamic table. Objects have the account's names.
namespace snowdesk {

// What a task has set on itself that only a serverless one may have, by name.
using ServerlessSettings = QMap<QString, QString>;

// Nothing when the role may not read them.
Result<std::optional<ServerlessSettings>>
readServerlessSettings(Connection& connection, const CatalogObject& task, const std::stop_token& stop);

// `warehouse` is in SQL form. A serverless task gives up its `settings`, and the undo brings them back.
Step moving(const CatalogObject& object, const QString& warehouse, const ServerlessSettings& settings);

// Adds `moves` between a suspend of `root` and its resume.
void addWhileSuspended(Plan& plan, const CatalogObject& root, QList<Step> moves);

} // namespace snowdesk
