#pragma once

#include "core/account/Connection.h"
#include "core/connector/deploy/AppFiles.h"
#include "core/sql/Names.h"

#include <QDateTime>
#include <QMap>

namespace snowdesk {

// Where receipts record which files an application or a patch was made from.
inline const QString receiptFolder = QStringLiteral("snowdesk/");

// `owner` is an application, a package or VERSION-PATCH.
QString receiptPathOf(const QString& owner);

// @DB.SCHEMA.STAGE/path, in quotes where it needs them.
QString stageLocation(const sql::ObjectName& stage, const QString& path = {});

// The statement that uploads a local file, under its own name, to a folder of the stage.
QString putStatement(const QString& localFile, const sql::ObjectName& stage, const QString& folder);

struct StagedFile {
    // As LIST gives them. The sum is not always that of the content, and can be missing.
    QString listedSum;
    qint64 size = 0;
    QString modified;

    bool examined = false;       // the rest has been learnt, as far as it can be
    QString contentSum;          // the MD5, where it is known
    bool unknown = false;        // LIST does not tell, and it could not be downloaded
    std::optional<QString> text; // for a diff

    // False too when that is not known.
    bool holds(const ContentSummary& content) const;
    // The content's MD5 if the file has been examined and is not unknown.
    QString sum() const { return contentSum.isEmpty() ? listedSum : contentSum; }
    QDateTime uploadedAt() const;
    // Changes when the file is uploaded again.
    QString stamp() const { return listedSum + ' ' + QString::number(size) + ' ' + modified; }
};

using StagedFiles = QMap<QString, StagedFile>; // by path

// Holds nothing when the stage does not exist.
Result<std::optional<StagedFiles>> listStage(Connection& connection, const sql::ObjectName& stage,
                                             const std::stop_token& stop);

Result<QByteArray> download(Connection& connection, const sql::ObjectName& stage, const QString& path,
                            const std::stop_token& stop);

} // namespace snowdesk
