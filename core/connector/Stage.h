#pragma once

#include "core/account/Connection.h"
#include "core/sql/Names.h"

#include <QMap>

namespace snowdesk {

// @DB.SCHEMA.STAGE/path, in quotes where it needs them.
QString stageLocation(const sql::ObjectName& stage, const QString& path = {});

// The statement that uploads a local file, under its own name, to a folder of the stage.
QString putStatement(const QString& localFile, const sql::ObjectName& stage, const QString& folder);

QString md5Hex(const QByteArray& bytes);

// Whether `listed`, a checksum from LIST, is that of `bytes`. Large files are summed part by part.
bool matchesListedSum(const QByteArray& bytes, const QString& listed);

// Each file's checksum by its path. Holds nothing when the stage does not exist.
Result<std::optional<QMap<QString, QString>>> listStage(Connection& connection, const sql::ObjectName& stage,
                                                        const std::stop_token& stop);

Result<QByteArray> download(Connection& connection, const sql::ObjectName& stage, const QString& path,
                            const std::stop_token& stop);

} // namespace snowdesk
