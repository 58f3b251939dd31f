#include "core/connector/deploy/StagedContents.h"

#include "core/account/AccountErrors.h"
#include "core/account/LocalStore.h"
#include "core/base/Files.h"
#include "core/base/Parallel.h"

#include <QDateTime>
#include <QLocale>

namespace snowdesk {
namespace {

// A staged file that LIST does not show to be the project's.
struct Unmatched {
    QString path;
    QString ownSum; // of the project's file; a receipt has none
    bool isText = false;
    bool needsSum = false; // LIST does not show it to differ either
};

QList<Unmatched> unmatchedIn(const StagedFiles& staged, const Bundle& bundle)
{
    QList<Unmatched> unmatched;
    bool sumsAreOfContent = false;
    for (const auto& [path, file] : staged.asKeyValueRange()) {
        const auto bytes =
            bundle.files.contains(path) ? readFile(bundle.files.value(path), largestAppFile) : fail("none");
        if (bytes && file.holds(*bytes)) {
            sumsAreOfContent = true;
        } else if (bytes) {
            // A large file may have been summed in parts of another size.
            const bool inParts = file.listedSum.contains('-') && file.size == bytes->size();
            unmatched.append({path, md5Hex(*bytes), diffableText(*bytes).has_value(), inParts});
        } else if (path.startsWith(receiptFolder)) {
            unmatched.append({path});
        }
    }
    for (Unmatched& file : unmatched) {
        file.needsSum = file.needsSum || !sumsAreOfContent || staged[file.path].listedSum.isEmpty();
    }
    return unmatched;
}

// Without a sum, a second upload within the same second could have the same stamp.
bool hasLastingStamp(const StagedFile& file)
{
    QDateTime modified = QLocale::c().toDateTime(file.modified, "ddd, d MMM yyyy HH:mm:ss 'GMT'");
    modified.setTimeSpec(Qt::UTC);
    return !file.listedSum.isEmpty() || modified.secsTo(QDateTime::currentDateTimeUtc()) > 60;
}

Result<std::unique_ptr<LocalStore>> openSums()
{
    return LocalStore::open(
        "stages.sqlite",
        {"CREATE TABLE sums (stage TEXT, path TEXT, stamp TEXT, md5 TEXT, PRIMARY KEY (stage, path))"});
}

Status recallSums(const QString& stage, StagedFiles& staged)
{
    TRY_LET(store, openSums());
    TRY_LET(rows, store->run("SELECT path, stamp, md5 FROM sums WHERE stage = ?", {stage}));
    while (rows.next()) {
        const auto file = staged.find(rows.value(0).toString());
        if (file != staged.end() && file->stamp() == rows.value(1).toString()) {
            file->contentSum = rows.value(2).toString();
        }
    }
    return {};
}

Status rememberSums(const QString& stage, const StagedFiles& learnt)
{
    TRY_LET(store, openSums());
    return store->transaction([&]() -> Status {
        for (const auto& [path, file] : learnt.asKeyValueRange()) {
            TRY(store->run("REPLACE INTO sums VALUES (?, ?, ?, ?)",
                           {stage, path, file.stamp(), file.contentSum}));
        }
        return {};
    });
}

struct Downloaded {
    QString sum;
    std::optional<QString> text;
};

// Empty when refused: a role that may not download can still deploy.
Result<Downloaded> downloadOne(Connection& connection, const sql::ObjectName& stage, const Unmatched& file,
                               const std::stop_token& stop)
{
    const auto downloaded = unlessRefused(download(connection, stage, file.path, stop));
    // A text that only serves the diff is not worth failing the plan for.
    TRY_LET(bytes, file.needsSum ? downloaded : downloaded.value_or(std::nullopt));
    if (!bytes) {
        return Downloaded();
    }
    const QString sum = md5Hex(*bytes);
    return Downloaded{sum, file.isText && sum != file.ownSum ? diffableText(*bytes) : std::nullopt};
}

} // namespace

Result<QMap<QString, QString>> readStagedContents(Connection& connection, const sql::ObjectName& stage,
                                                  const Bundle& bundle, StagedFiles& staged,
                                                  const std::stop_token& stop)
{
    const QString stageKey = connection.identity().account + ' ' + stage.sql();
    QList<Unmatched> wanted = unmatchedIn(staged, bundle);
    if (std::ranges::any_of(wanted, &Unmatched::needsSum)) {
        TRY(recallSums(stageKey, staged));
    }
    wanted.removeIf([&](const Unmatched& file) {
        const QString known = staged[file.path].contentSum;
        return !(file.needsSum && known.isEmpty()) && !(file.isText && known != file.ownSum);
    });
    TRY_LET(downloads, mapParallel(wanted, connection.width(), [&](const Unmatched& file) {
                return downloadOne(connection, stage, file, stop);
            }));
    QMap<QString, QString> texts;
    StagedFiles learnt;
    for (qsizetype index = 0; index < wanted.size(); ++index) {
        const QString& path = wanted[index].path;
        if (downloads[index].text) {
            texts.insert(path, *downloads[index].text);
        }
        if (StagedFile& file = staged[path]; wanted[index].needsSum && file.contentSum.isEmpty()) {
            file.contentSum = downloads[index].sum;
            file.unknown = file.contentSum.isEmpty();
            if (!file.unknown && hasLastingStamp(file)) {
                learnt.insert(path, file);
            }
        }
    }
    TRY(learnt.isEmpty() ? Status() : rememberSums(stageKey, learnt));
    return texts;
}

std::optional<QString> diffableText(const QByteArray& bytes)
{
    const auto text =
        bytes.size() > 16 * megabyte || bytes.contains('\0') ? fail("binary") : decodeText(bytes, {});
    return text ? std::optional(*text) : std::nullopt;
}

} // namespace snowdesk
