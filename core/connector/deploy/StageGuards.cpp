#include "core/connector/deploy/StageGuards.h"

#include "core/account/AccountErrors.h"
#include "core/connector/deploy/Claim.h"
#include "core/connector/deploy/StagedContents.h"

namespace snowdesk {
namespace {

bool haveSameStamps(const StagedFiles& now, const StagedFiles& was, const QStringList& paths)
{
    return std::ranges::all_of(
        paths, [&](const QString& path) { return now.value(path).stamp() == was.value(path).stamp(); });
}

Result<StagedFiles> listAgain(Connection& connection, const sql::ObjectName& stage,
                              const std::stop_token& stop)
{
    TRY_LET(listed, listStage(connection, stage, stop));
    return listed.value_or(StagedFiles());
}

// A role that may not download can still deploy, with what LIST tells.
Result<bool> hasClaim(Connection& connection, const sql::ObjectName& stage, const StagedFiles& now,
                      const QString& claim, const std::stop_token& stop)
{
    if (!now.contains(claimPath) || now[claimPath].listedSum == claim) {
        return now.value(claimPath).listedSum == claim;
    }
    TRY_LET(bytes, unlessRefused(download(connection, stage, claimPath, stop)));
    return !bytes || md5Hex(*bytes) == claim;
}

} // namespace

StageGuard nothingUploaded(const sql::ObjectName& stage, const StagedFiles& was, const AppFiles& files)
{
    return [=](Connection& connection, const std::stop_token& stop) -> Result<bool> {
        TRY_LET(now, listAgain(connection, stage, stop));
        return haveSameStamps(now, was, files.keys() << claimPath);
    };
}

StageGuard onlyClaimUploaded(const sql::ObjectName& stage, const StagedFiles& was, const AppFiles& files,
                             const QString& claim)
{
    const auto look = [=](Connection& connection, const std::stop_token& stop) -> Result<bool> {
        TRY_LET(now, listAgain(connection, stage, stop));
        return haveSameStamps(now, was, files.keys()) ? hasClaim(connection, stage, now, claim, stop) : false;
    };
    struct Shared {
        std::once_flag looked;
        Result<bool> same = false;
    };
    return [look, shared = std::make_shared<Shared>()](Connection& connection, const std::stop_token& stop) {
        std::call_once(shared->looked, [&] { shared->same = look(connection, stop); });
        return shared->same;
    };
}

StageGuard stageHolds(const sql::ObjectName& stage, const StagedFiles& was, const AppFiles& files,
                      const QString& claim)
{
    return [=](Connection& connection, const std::stop_token& stop) -> Result<bool> {
        TRY_LET(now, listAgain(connection, stage, stop));
        TRY_LET(claimed, hasClaim(connection, stage, now, claim, stop));
        if (!claimed) {
            return false;
        }
        StagedFiles uploaded;
        for (const auto& [path, file] : files.asKeyValueRange()) {
            if (!now.contains(path)) {
                return false;
            }
            if (!was.value(path).holds(*file->content()) || !haveSameStamps(now, was, {path})) {
                uploaded.insert(path, now[path]);
            }
        }
        TRY(examineStaged(connection, stage, files, uploaded, stop));
        return std::ranges::all_of(uploaded.keys(), [&](const QString& path) {
            return uploaded[path].unknown || uploaded[path].holds(*files[path]->content());
        });
    };
}

} // namespace snowdesk
