#include "core/connector/deploy/StagedContents.h"

#include "core/account/AccountErrors.h"
#include "core/account/LocalStore.h"
#include "core/base/Files.h"
#include "core/base/Parallel.h"

#include <QDateTime>

namespace snowdesk {
namespace {

// A staged file that LIST does not show to be the project's.
struct Unmatched {
    QString path;
    ContentSummary own;    // of the project's file; a receipt has none
    bool needsSum = false; // LIST does not show it to differ either
};

// A staged file that matches has the project's text, which is kept for the diff of a later edit.
QList<Unmatched> matchWithProject(StagedFiles& staged, const AppFiles& files)
{
    QList<Unmatched> unmatched;
    bool sumsAreOfContent = std::ranges::any_of(staged, [](const StagedFile& file) {
        return !file.contentSum.isEmpty() && file.contentSum == file.listedSum;
    });
    for (auto [path, file] : staged.asKeyValueRange()) {
        const auto own = files.value(path);
        const Result<ContentSummary> content = own ? own->content() : fail("none");
        if (file.examined || !(content || path.startsWith(receiptFolder))) {
            continue;
        }
        file.examined = true;
        if (!content) {
            unmatched.append({path});
        } else if (file.holds(*content)) {
            sumsAreOfContent = true;
            file.contentSum = content->md5;
            file.text = content->text;
        } else {
            // A large file is summed in parts, of a size that may differ.
            unmatched.append({path, *content, file.listedSum.contains('-')});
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
    return !file.listedSum.isEmpty() || file.uploadedAt().secsTo(QDateTime::currentDateTimeUtc()) > 60;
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

// Empty when refused: a role that may not download can still deploy.
Result<ContentSummary> downloadOne(Connection& connection, const sql::ObjectName& stage,
                                   const Unmatched& file, const std::stop_token& stop)
{
    const auto downloaded = unlessRefused(download(connection, stage, file.path, stop));
    // A text that only serves the diff is not worth failing the plan for.
    TRY_LET(bytes, file.needsSum || stop.stop_requested() ? downloaded : downloaded.value_or(std::nullopt));
    return bytes ? ContentSummary::of(*bytes) : ContentSummary();
}

} // namespace

Status examineStaged(Connection& connection, const sql::ObjectName& stage, const AppFiles& files,
                     StagedFiles& staged, const std::stop_token& stop)
{
    const QString stageKey = connection.identity().account + ' ' + stage.sql();
    QList<Unmatched> wanted = matchWithProject(staged, files);
    if (std::ranges::any_of(wanted, &Unmatched::needsSum)) {
        TRY(recallSums(stageKey, staged));
    }
    wanted.removeIf([&](const Unmatched& file) {
        StagedFile& known = staged[file.path];
        known.text = known.contentSum == file.own.md5 ? file.own.text : std::nullopt;
        return !(file.needsSum && known.contentSum.isEmpty()) && (known.text || !file.own.text);
    });
    TRY_LET(downloads, mapParallel(wanted, connection.width(), [&](const Unmatched& file) {
                return downloadOne(connection, stage, file, stop);
            }));
    StagedFiles learnt;
    for (qsizetype index = 0; index < wanted.size(); ++index) {
        StagedFile& file = staged[wanted[index].path];
        file.text = downloads[index].text;
        if (!wanted[index].needsSum && !downloads[index].md5.isEmpty()) {
            file.contentSum = downloads[index].md5;
        } else if (wanted[index].needsSum && file.contentSum.isEmpty()) {
            file.contentSum = downloads[index].md5;
            file.unknown = file.contentSum.isEmpty();
            if (!file.unknown && hasLastingStamp(file)) {
                learnt.insert(wanted[index].path, file);
            }
        }
    }
    return learnt.isEmpty() ? Status() : rememberSums(stageKey, learnt);
}

} // namespace snowdesk
