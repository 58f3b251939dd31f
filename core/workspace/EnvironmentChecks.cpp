#include "core/workspace/EnvironmentChecks.h"

#include "core/project/TypedNames.h"
#include "core/workspace/Confinement.h"

namespace snowdesk {
namespace {

const QString mapOrShare = QStringLiteral("Map it or declare it shared, on the Environments tab or with "
                                          "environment define --databases or --shared.");

Diagnostic findingAbout(const Environment& environment, const QString& code, Severity severity,
                        const QString& what, const QString& hint)
{
    return {
        code, severity, "The environment " + environment.name + ' ' + what, hint, {ProjectFile::fileName}};
}

struct DatabaseUses {
    QMap<QString, QString> firstUser; // by database
    QSet<QString> mentioned;
    QStringList dynamicTemplates;
};

DatabaseUses databaseUses(const Project& project, const Environment& environment,
                          const WantedProcedures& wanted, const ProcedureSummaries& summaries)
{
    DatabaseUses uses;
    for (const QString& database : project.settings.ownDatabases()) {
        uses.firstUser.insert(database, "the project");
    }
    for (qsizetype row = 0; row < summaries.size(); ++row) {
        const WrittenNames* names = summaries[row] ? summaries[row]->names.get() : nullptr;
        if (!names) {
            continue;
        }
        const ObjectRow& object = wanted.rows()[row];
        const auto use = [&](const QString& database) {
            if (!uses.firstUser.contains(database)) {
                uses.firstUser.insert(database, "the load of " + object.fullName);
            }
        };
        std::ranges::for_each(names->databases, use);
        for (const QString& name : names->mentioned) {
            if (!uses.mentioned.contains(name) && isOfAnotherEnvironment(project, environment, name)) {
                use(name);
            }
            uses.mentioned.insert(name);
        }
        if (names->builtAtRunTime && !uses.dynamicTemplates.contains(object.loadTemplate)) {
            uses.dynamicTemplates.append(object.loadTemplate);
        }
    }
    return uses;
}

bool isMigrated(const Project& project, const QString& database)
{
    return project.migrationProgress &&
           std::ranges::any_of(project.migrationProgress->tables, [&](const migration::TableProgress& table) {
               return table.table.database == storedName(database);
           });
}

Diagnostics databaseMapProblems(const Project& project, const Environment& environment,
                                const DatabaseUses& uses)
{
    Diagnostics findings;
    for (const auto& [from, to] : environment.databases.asKeyValueRange()) {
        const QString maps = "maps " + from + " to " + to;
        if (belongsToProduction(project, environment, to)) {
            findings.append(findingAbout(
                environment, "maps-to-production", Severity::Error, maps + ", which is production's.",
                "Map it to a database of its own. If it has an account of its own, declare " + to +
                    " shared."));
        } else if (environment.databases.value(to, to) != to && !project.settings.templates.isEmpty()) {
            findings.append(findingAbout(environment, "chained-mapping", Severity::Error,
                                         maps + ", and " + to + " to another, so a template's " + to +
                                             " could mean either.",
                                         "Give one of them another name in the project."));
        } else if (!uses.firstUser.isEmpty() && !uses.firstUser.contains(from) &&
                   !uses.mentioned.contains(from) && !isMigrated(project, to)) {
            findings.append(findingAbout(environment, "unused-mapping", Severity::Warning,
                                         "maps " + from + ", a database that the project does not name.",
                                         "Correct it if it is mistyped. The project's name comes first."));
        }
    }
    return findings;
}

bool isAssigned(const ProjectFile& settings, const QString& warehouse)
{
    const auto sets = [&](const auto& owner) {
        return std::ranges::find(owner.properties, warehouse) != owner.properties.end();
    };
    return std::ranges::any_of(settings.rules, sets) ||
           std::ranges::count(settings.properties, warehouse, &PropertyDefinition::defaultValue) > 0 ||
           std::ranges::any_of(settings.objects, sets);
}

Diagnostics warehouseMapProblems(const ProjectFile& settings, const Environment& environment)
{
    Diagnostics findings;
    for (const QString& warehouse : environment.warehouses.keys()) {
        if (!isAssigned(settings, warehouse)) {
            findings.append(findingAbout(environment, "unused-mapping", Severity::Warning,
                                         "maps " + warehouse + ", a warehouse that nothing is assigned to.",
                                         "Correct it if it is mistyped. The project's name comes first."));
        }
    }
    return findings;
}

} // namespace

Result<Diagnostics> databaseProblems(const Project& project, const Environment& environment,
                                     const WantedProcedures& wanted, const std::stop_token& stop)
{
    Diagnostics findings = warehouseMapProblems(project.settings, environment);
    if (!environment.isConfined()) {
        return findings;
    }
    TRY_LET(summaries, wanted.summaries(stop));
    const DatabaseUses uses = databaseUses(project, environment, wanted, summaries);
    for (const auto& [database, user] : uses.firstUser.asKeyValueRange()) {
        if (!environment.databases.contains(database) && !environment.admits(database)) {
            findings.append(findingAbout(
                environment, "unmapped-database", Severity::Error,
                "neither maps nor shares " + database + ", which " + user + " names.", mapOrShare));
        }
    }
    // Rules alone apply to whatever the connection can see.
    if (uses.firstUser.isEmpty() && !project.settings.rules.isEmpty() && environment.databases.isEmpty() &&
        environment.shared.isEmpty()) {
        findings.append(findingAbout(environment, "unmapped-database", Severity::Error,
                                     "has no database for the project's rules to apply to.", mapOrShare));
    }
    for (const QString& name : uses.dynamicTemplates) {
        findings.append(
            {"unknown-database",
             Severity::Warning,
             "This template completes a name at run time, so whether it stays in the environment " +
                 environment.name + " is unknown.",
             "Write the name in full, or start it with {{database}}.",
             {templatePlace(name)}});
    }
    return findings + databaseMapProblems(project, environment, uses);
}

Diagnostics environmentProblems(const Listing& listing, const QList<Environment>& environments)
{
    Diagnostics findings;
    for (const Environment& environment : environments) {
        findings += databaseProblems(*listing.project, environment, *listing.wanted).value();
        if (const auto app = appIn(*listing.project, environment); !app) {
            findings.append(Diagnostic::from("unmapped-application", app.error()));
        }
    }
    return findings;
}

Result<QStringList> readVisibleDatabases(Connection& connection, const std::stop_token& stop)
{
    TRY_LET(shown, connection.read("SHOW DATABASES", stop));
    QStringList names;
    for (qsizetype row = 0; row < shown.rows.size(); ++row) {
        names.append(shown.value(row, u"name"));
    }
    return names;
}

Diagnostics missingDatabases(const ProjectFile& settings, const Environment& environment,
                             const QStringList& visible)
{
    Diagnostics findings;
    for (const auto& [from, to] : environment.databases.asKeyValueRange()) {
        if (!visible.contains(storedName(to))) {
            findings.append(findingAbout(
                environment, "missing-database",
                settings.ownDatabases().contains(from) ? Severity::Error : Severity::Warning,
                "maps " + from + " to " + to + ", which the account lacks, or the role cannot see.",
                "Correct it if it is mistyped."));
        }
    }
    return findings;
}

Diagnostics leaveOutForeignTables(QList<migration::TableProgress>& tables, const Project& project,
                                  const Environment& environment)
{
    QMap<QString, Diagnostic> byDatabase;
    tables.removeIf([&](const migration::TableProgress& table) {
        const QString database = sql::quoteName(table.table.database);
        if (environment.admits(database) && !belongsToProduction(project, environment, database)) {
            return false;
        }
        // Production's migration must not fail each push to development for as long as it lasts.
        const bool elsewhere = isOfAnotherEnvironment(project, environment, database);
        byDatabase.insert(
            database,
            findingAbout(environment, "foreign-migration", elsewhere ? Severity::Warning : Severity::Error,
                         "does not have " + database +
                             ", so the migration's pipes and grants there are left out.",
                         elsewhere ? "Push them from the environment that has it." : mapOrShare));
        return true;
    });
    return byDatabase.values();
}

} // namespace snowdesk
