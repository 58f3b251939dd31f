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
    const Environment environment = environmentOf(project, profile.name);
    const NameMap& mapped = environment.databases;
    QStringList written = project.settings.ownDatabases();
    if (written.isEmpty()) {
        if (const auto own = singleName(profile.value("database"));
            own && environment.admits(mapped.value(*own, *own))) {
            written = {*own};
        } else if (environment.isConfined()) {
            written = mapped.isEmpty() ? environment.shared : mapped.keys();
        }
    }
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
    markNamesakeTasks(catalog, project.settings);
    catalog.scope = catalogScope(project, connection.profile());
    return std::move(catalog);
}

} // namespace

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
    std::optional<Catalog> catalog = cachedCatalog(catalogScope(project, profile));
    if (catalog) {
        markNamesakeTasks(*catalog, project.settings);
    }
    return catalog;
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
    return project.editSettings([&](ProjectFile& changed) -> Status {
        TRY(change(changed));
        // The first object would otherwise narrow the project to its database, and rules would stop applying
        // elsewhere.
        if (project.settings.objects.isEmpty() && !changed.objects.isEmpty() && changed.databases.isEmpty()) {
            changed.databases = databasesIn(listed);
        }
        const auto problem = normalizeEdit(changed, project.settings);
        return problem ? fail(problem->message) : Status();
    });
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

} // namespace snowdesk
