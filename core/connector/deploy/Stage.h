#pragma once

#include "core/account/Connection.h"
#include "core/sql/Names.h"

#include <QMap>

namespace snowdesk {

constexpr qint64 largestAppFile = qint64(1) << 30;

// Where receipts record which files an application or a patch was made from.
inline const QString receiptFolder = QStringLiteral("snowdesk/");

// @DB.SCHEMA.STAGE/path, in quotes where it needs them.
QString stageLocation(const sql::ObjectName& stage, const QString& path = {});

// The statement that uploads a local file, under its own name, to a folder of the stage.
QString putStatement(const QString& localFile, const sql::ObjectName& stage, const QString& folder);

QString md5Hex(const QByteArray& bytes);

struct StagedFile {
    // As LIST gives them. The sum is not always that of the content, and can be missing.
    QString listedSum;
    qint64 size = 0;
    QString modified;

    QString contentSum;   // the MD5, where the file had to be downloaded to learn it
    bool unknown = false; // it had to be, and could not

    // False too when that is not known.
    bool holds(const QByteArray& bytes) const;
    // Changes when the file is uploaded again.
    QString stamp() const { return listedSum + ' ' + QString::number(size) + ' ' + modified; }
};

using StagedFiles = QMap<QString, StagedFile>; // by path

// The files whose paths start with `prefix`. Holds nothing when the stage does not exist.
Result<std::optional<StagedFiles>> listStage(Connection& connection, const sql::ObjectName& stage,
                                             const QString& prefix, const std::stop_token& stop);

Result<QByteArray> download(Connection& connection, const sql::ObjectName& stage, const QString& path,
                            const std::stop_token& stop);

} // namespace snowdesk
