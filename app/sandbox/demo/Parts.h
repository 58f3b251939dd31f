#pragma once

#include "app/sandbox/engine/Account.h"

namespace snowdesk::sandbox {

// Runs resources/demo/<name>.
Status runDemoScript(Account& account, const QString& name);

// Vault.cpp. These give snowdesk.json; the first also adds the tables that it names.
Result<QByteArray> createVault(Catalog& catalog);
QByteArray generatedProject(int objects);
void addGeneratedTables(Catalog& catalog, int objects, qint64 created);

// Streams.cpp
Status createStreams(Account& account);
void addGeneratedChannels(Catalog& catalog, int channels, qint64 created);

// Connector.cpp: writes the connector's sources and build folder, and installs the application from it.
Status createConnector(Account& account, const QString& projectFolder);

} // namespace snowdesk::sandbox
