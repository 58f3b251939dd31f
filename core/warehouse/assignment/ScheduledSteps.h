#pragma once

#include "core/account/Catalog.h"
#include "core/checkout/Origin.h"
#include "core/plan/Plan.h"

// The statements that move a task or a dynamic table. Objects have the account's names.
namespace snowdesk {

// What a task has set on itself that only a serverless one may have, by name.
using ServerlessSettings = QMap<QString, QString>;

// Nothing when the role may not read them.
Result<std::optional<ServerlessSettings>>
readServerlessSettings(Connection& connection, const CatalogObject& task, const std::stop_token& stop);

// `warehouse` is in SQL form. A serverless task gives up its `settings`, and the undo brings them back.
// An `origin` is left at the end of the object's comment.
Step moving(const CatalogObject& object, const QString& warehouse, const ServerlessSettings& settings,
            std::optional<Origin> origin);
bool isMove(const Step& step);
// The stored name of the warehouse that a move, or its undo, leads to.
QString destinationOf(const Step& move);

// The statement that lists this one object.
QString showing(ObjectType type, const sql::ObjectName& name);

// Adds `moves` between a suspend of `root` and its resume.
void addWhileSuspended(Plan& plan, const CatalogObject& root, QList<Step> moves);

} // namespace snowdesk
