#include "core/workspace/Objects.h"

#include "core/account/CatalogCache.h"
#include "core/account/CatalogReader.h"

namespace snowdesk {
namespace {

// Stored names. Empty when neither the project nor the connection names one.
QStringList databasesOf(const Project& project, const Profile& profile)
{
    QStringList written = project.settings.databases;
    QString previous;
    for (const QString& object : project.settings.objects.keys()) {
        if (previous.isEmpty() || !object.startsWith(previous + '.')) {
            previous = sql::quoteName(sql::ObjectName::parse(object).value().database);
            written.append(previous);
        }
    }
    if (written.isEmpty()) {
        written.append(profile.value("database"));
    }
    QStringList names;
    for (const QString& name : written) {
        names += sql::parseName(name).value_or(QStringList());
    }
    names.sort();
    names.removeDuplicates();
    return names;
}

QString catalogKey(const Project& project, const Profile& profile)
{
    const QStringList parts = {project.root, profile.name, profile.value("account"), profile.value("user"),
                               profile.value("role")};
    return (parts + databasesOf(project, profile)).join('\n');
}

} // namespace

std::optional<Catalog> lastCatalog(const Project& project, const Profile& profile)
{
    return cachedCatalog(catalogKey(project, profile));
}

Result<Catalog> refreshCatalog(const Project& project, Connection& connection, const std::stop_token& stop)
{
    QStringList databases = databasesOf(project, connection.profile());
    if (databases.isEmpty()) {
        TRY_LET(visible, readDatabases(connection, stop));
        databases = visible;
    }
    TRY_LET(catalog, readCatalog(connection, databases, stop));
    TRY(cacheCatalog(catalogKey(project, connection.profile()), catalog));
    return catalog;
}

Result<FileEdits> assignWarehouse(const Project& project, const QStringList& objects,
                                  const QString& warehouse)
{
    QString name;
    if (!warehouse.trimmed().isEmpty()) {
        TRY_LET(parts, sql::parseName(warehouse));
        if (parts.size() > 1) {
            return fail(warehouse + " is not a warehouse's name.",
                        "A warehouse belongs to no database or schema.");
        }
        name = sql::quoteName(parts);
    }
    return project.editSettings(withWarehouse(project.settings, objects, name));
}

Result<RegenerateReport> regenerate(const Project& project, const QString& folder,
                                    const std::optional<QStringList>& only)
{
    if (project.settingsError) {
        return fail(*project.settingsError);
    }
    return writeGeneratedFiles(generateLoads(project.settings, only),
                               folder.isEmpty() ? project.root + "/generated" : folder);
}

} // namespace snowdesk
