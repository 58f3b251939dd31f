#include "core/workspace/Objects.h"

#include "core/account/CatalogCache.h"
#include "core/account/CatalogReader.h"
#include "core/base/Text.h"
#include "core/project/TypedNames.h"
#include "core/project/Validation.h"

namespace snowdesk {
namespace {

// Stored names, as the account has them. Empty when neither the project nor the connection names one.
QStringList databasesOf(const Project& project, const Profile& profile)
{
    QStringList written = project.settings.databases;
    const auto& objects = project.settings.objects;
    // The keys are sorted, and '/' follows '.', so each step passes over one database's objects.
    for (auto entry = objects.begin(); entry != objects.end();
         entry = objects.lowerBound(written.last() + '/')) {
        written.append(sql::quoteName(ObjectKey::parse(entry.key()).value().name.database));
    }
    if (const auto own = singleName(profile.value("database")); own && written.isEmpty()) {
        return {storedName(*own)};
    }
    const NameMap mapped = environmentOf(project, profile.name).databases;
    QStringList names;
    for (const QString& name : written) {
        names.append(storedName(mapped.value(name, name)));
    }
    names.sort();
    names.removeDuplicates();
    return names;
}

QStringList databasesIn(const QList<ObjectRow>& rows)
{
    QStringList names;
    for (const ObjectRow& row : rows) {
        names.append(sql::quoteName(row.object->name.database));
    }
    names.removeDuplicates();
    return names;
}

void useProjectNames(Catalog& catalog, const Environment& environment)
{
    for (CatalogObject& object : catalog.objects) {
        object.name.database = environment.projectDatabase(object.name.database);
        for (QString& predecessor : object.predecessors) {
            sql::ObjectName name = sql::ObjectName::parse(predecessor).value();
            name.database = environment.projectDatabase(name.database);
            predecessor = name.sql();
        }
    }
}

Result<Catalog> readProjectCatalog(const Project& project, Connection& connection, CatalogDepth depth,
                                   const std::stop_token& stop)
{
    QStringList databases = databasesOf(project, connection.profile());
    if (databases.isEmpty()) {
        TRY_LET(visible, readDatabases(connection, stop));
        databases = visible;
    }
    TRY_LET(catalog, readCatalog(connection, databases, depth, stop));
    useProjectNames(catalog, environmentOf(project, connection.profile().name));
    catalog.scope = catalogScope(project, connection.profile());
    return std::move(catalog);
}

} // namespace

QString generatedFolder(const Project& project, const Environment& environment)
{
    return project.root + "/generated" + (environment.name.isEmpty() ? "" : '/' + environment.name);
}

Environment environmentOf(const Project& project, const QString& connectionName)
{
    const Environment* environment = project.settings.environmentFor(connectionName);
    return environment ? *environment : Environment();
}

QString catalogScope(const Project& project, const Profile& profile)
{
    const QStringList parts = {project.root,
                               profile.name,
                               profile.value("account"),
                               profile.value("user"),
                               profile.value("role"),
                               nameMapText(environmentOf(project, profile.name).databases)};
    return (parts + databasesOf(project, profile)).join('\n');
}

std::optional<Catalog> lastCatalog(const Project& project, const Profile& profile)
{
    return cachedCatalog(catalogScope(project, profile));
}

Result<Catalog> refreshCatalog(const Project& project, Connection& connection, const std::stop_token& stop)
{
    TRY_LET(catalog, readProjectCatalog(project, connection, CatalogDepth::Definitions, stop));
    TRY(cacheCatalog(catalog));
    return std::move(catalog);
}

Result<Catalog> catalogForPlan(const Project& project, Connection& connection, const std::stop_token& stop)
{
    return needsCatalog(project.settings)
               ? refreshCatalog(project, connection, stop)
               : readProjectCatalog(project, connection, CatalogDepth::Names, stop);
}

Result<FileEdits> changeSettings(const Project& project, const SettingsChange& change,
                                 const QList<ObjectRow>& listed)
{
    if (project.settingsError) {
        return fail(*project.settingsError);
    }
    ProjectFile changed = project.settings;
    TRY(change(changed));
    // The first object would otherwise narrow the project to its database, and rules would stop applying
    // elsewhere.
    if (project.settings.objects.isEmpty() && !changed.objects.isEmpty() && changed.databases.isEmpty()) {
        changed.databases = databasesIn(listed);
    }
    if (const auto problem = normalize(changed)) {
        return fail(problem->message);
    }
    return project.editSettings(changed);
}

Status allErrors(Diagnostics problems)
{
    problems.removeIf([](const Diagnostic& problem) { return problem.severity != Severity::Error; });
    constexpr qsizetype mostShown = 6;
    QStringList lines;
    for (const Diagnostic& problem : problems.mid(0, mostShown)) {
        lines.append(problem.error().text());
    }
    if (problems.size() > mostShown) {
        lines.append("And " + counted(problems.size() - mostShown, "more problem") + '.');
    }
    return lines.isEmpty() ? Status() : fail(lines.join('\n'));
}

Result<RegenerateReport> regenerate(const Project& project, const Environment& environment,
                                    const QList<ObjectRow>& rows, bool complete, const QString& folder,
                                    const std::stop_token& stop)
{
    if (project.settingsError) {
        return fail(*project.settingsError);
    }
    const QString own = generatedFolder(project, environment);
    TRY_LET(batches, inBatches(rows.size(), stop, [&](qsizetype first, qsizetype count) {
                return writeGeneratedFiles(
                    generateProcedures(project.settings, environment, rows.sliced(first, count)),
                    folder.isEmpty() ? own : folder);
            }));
    RegenerateReport report;
    for (const RegenerateReport& batch : batches) {
        report.add(batch);
    }
    if (complete && folder.isEmpty() && report.allGenerated) {
        report.removed = removeStaleFiles(report.files, own);
    }
    return report;
}

} // namespace snowdesk
