#pragma once

#include "app/sandbox/driver/Table.h"
#include "core/base/Result.h"

// The client's half of PUT and GET, for a stage that is a local folder.
namespace snowdesk::sandbox::driver {

// The file name in `source` may hold * and ?.
Result<Table> upload(const QString& source, const QString& stageFolder, bool compress, bool overwrite);
// As with Snowflake, the files lose their folders on the way.
Result<Table> download(const QString& stageFolder, const QStringList& files, const QString& localFolder);

} // namespace snowdesk::sandbox::driver
