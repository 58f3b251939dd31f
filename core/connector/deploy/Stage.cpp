#include "core/connector/deploy/Stage.h"

#include "core/account/AccountErrors.h"
#include "core/base/Files.h"
#include "core/sql/Literals.h"

#include <QLocale>
#include <QRegularExpression>
#include <QTemporaryDir>

namespace snowdesk {

QString receiptPathOf(const QString& owner)
{
    constexpr qsizetype longestName = 200; // it is sent from a local file, whose name has a limit
    const QByteArray name = owner.toUtf8().toPercentEncoding();
    return receiptFolder + (name.size() > longestName ? md5Hex(name) : QString::fromLatin1(name)) +
           ".deployed";
}

QString stageLocation(const sql::ObjectName& stage, const QString& path)
{
    static const QRegularExpression plain(R"(\A@\w[\w.]*(/[\w.]+(-[\w.]+)*)*/?\z)");
    const QString location = '@' + stage.sql() + (path.isEmpty() ? "" : '/' + path);
    return plain.match(location).hasMatch() ? location : sql::quoteString(location);
}

QString putStatement(const QString& localFile, const sql::ObjectName& stage, const QString& folder)
{
    // By default PUT gzips the file, and skips it when one of that name is there.
    return "PUT " + sql::quoteString(QString("file://" + localFile)) + ' ' + stageLocation(stage, folder) +
           " AUTO_COMPRESS = FALSE OVERWRITE = TRUE";
}

bool StagedFile::holds(const ContentSummary& content) const
{
    if (!contentSum.isEmpty()) {
        return content.md5 == contentSum;
    }
    return listedSum.contains('-') ? content.md5OfParts == listedSum.section('-', 0, 0)
                                   : content.md5 == listedSum;
}

QDateTime StagedFile::uploadedAt() const
{
    QDateTime time = QLocale::c().toDateTime(modified, "ddd, d MMM yyyy HH:mm:ss 'GMT'");
    time.setTimeSpec(Qt::UTC);
    return time;
}

Result<std::optional<StagedFiles>> listStage(Connection& connection, const sql::ObjectName& stage,
                                             const std::stop_token& stop)
{
    TRY_LET(listed, unlessMissing(connection.read("LIST " + stageLocation(stage), stop)));
    if (!listed) {
        return std::nullopt;
    }
    StagedFiles files;
    for (qsizetype row = 0; row < listed->rows.size(); ++row) {
        files.insert(listed->value(row, u"name").section('/', 1),
                     {listed->value(row, u"md5"), listed->value(row, u"size").toLongLong(),
                      listed->value(row, u"last_modified")});
    }
    return files;
}

Result<QByteArray> download(Connection& connection, const sql::ObjectName& stage, const QString& path,
                            const std::stop_token& stop)
{
    const QTemporaryDir folder;
    TRY(connection.read("GET " + stageLocation(stage, path) + ' ' +
                            sql::quoteString(QString("file://" + folder.path() + '/')),
                        stop));
    return readFile(folder.filePath(path.section('/', -1)), largestAppFile);
}

} // namespace snowdesk
