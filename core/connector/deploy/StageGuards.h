#pragma once

#include "core/connector/deploy/Stage.h"
#include "core/plan/Plan.h"

// A stage has no lock. So a deploy claims it, and looks again before each step that trusts what it holds. Of
// two that overlap, only the one whose claim came last can get through.
namespace snowdesk {

using StageGuard = decltype(Step::stillAsPlanned);

// Nobody has uploaded the claim, or any of `files`, since the stage was listed as `was`.
StageGuard nothingUploaded(const sql::ObjectName& stage, const StagedFiles& was, const AppFiles& files);

// The same once the claim with that MD5 has gone up. All copies share one listing.
StageGuard onlyClaimUploaded(const sql::ObjectName& stage, const StagedFiles& was, const AppFiles& files,
                             const QString& claim);

// The stage holds that claim, and those files.
StageGuard stageHolds(const sql::ObjectName& stage, const StagedFiles& was, const AppFiles& files,
                      const QString& claim);

} // namespace snowdesk
