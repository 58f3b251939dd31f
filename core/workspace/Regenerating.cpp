#include "core/workspace/Regenerating.h"

#include "core/workspace/EnvironmentChecks.h"

#include <QDir>

namespace snowdesk {

QString generatedFolder(const Project& project, const Environment& environment)
{
    return project.root + "/generated" + (environment.name.isEmpty() ? "" : '/' + environment.name);
}

Result<RegenerateReport> regenerate(const Listing& listing, const RegenerateRequest& request,
                                    const std::stop_token& stop)
{
    const Project& project = *listing.project;
    if (project.settingsError) {
        return fail(*project.settingsError);
    }
    // Other tools run these files, with no guard of their own.
    TRY_LET(problems, databaseProblems(project, listing.environment, *listing.wanted, stop));
    TRY(allErrors(problems));
    const bool ownFolder = request.folder.isEmpty();
    const QString folder =
        ownFolder ? generatedFolder(project, listing.environment) : QDir(request.folder).absolutePath();
    TRY(ownFolder ? checkNoLink(project.root, folder) : Status());

    const QList<ObjectRow> rows = request.rows.value_or(listing.rows);
    const auto handle = request.checkOnly ? checkGeneratedFiles : writeGeneratedFiles;
    TRY_LET(batches, inBatches(rows.size(), stop, [&](qsizetype first, qsizetype count) {
                return handle(
                    generateProcedures(project.settings, listing.environment, rows.sliced(first, count)),
                    folder);
            }));
    RegenerateReport report;
    for (const RegenerateReport& batch : batches) {
        report.add(batch);
    }
    if (request.rows || !report.allGenerated) {
        return report;
    }
    if (request.checkOnly) {
        for (const QString& path : staleFiles(report.files, folder)) {
            report.differences.append({path, "stale"});
        }
    } else if (ownFolder) {
        report.removed = removeStaleFiles(report.files, folder);
    }
    return report;
}

} // namespace snowdesk
