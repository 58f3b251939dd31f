#pragma once

#include "app/sandbox/engine/Statement.h"

// What an application built on the Connectors SDK shows its administrator. The SDK's logic is Java, so it is
// played here by name, whatever the installed handler is.
namespace snowdesk::sandbox {

// Nothing when `procedure` is not one of those.
std::optional<Value> callConnector(Statement& statement, const Object& procedure, const Variables& arguments);
Rows connectorView(const Context& context, const Object& view);

// Stores any of "status", "configurationStatus", "warehouse" and "executeTask" for the "application".
Status changeConnector(Catalog& catalog, Properties request);

// The stored state under those names, with a new connector's defaults.
Properties connectorState(const Object& application);

} // namespace snowdesk::sandbox
