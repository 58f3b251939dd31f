#include "app/sandbox/engine/Versions.h"

#include "app/sandbox/engine/Commands.h"
#include "app/sandbox/engine/Installer.h"
#include "app/sandbox/engine/Stages.h"

#include <QUuid>

namespace snowdesk::sandbox {
namespace {

// Padded, so that the catalog keeps patches in order.
Path patchPath(const Object& package, const QString& version, qint64 patch)
{
    return {package.path.first(), version, QString::number(patch).rightJustified(4, '0')};
}

const Object& findPatch(const Context& context, const Object& package, const QString& version,
                        std::optional<qint64> patch)
{
    const auto patches = context.account.catalog.under(
        Kind::Version, patch ? patchPath(package, version, *patch) : package.path + Path{version});
    if (patches.isEmpty()) {
        refuse(93031, "02000",
               QString("Version '%1' or its patch does not exist in application package '%2'.")
                   .arg(version, package.path.first()));
    }
    return *patches.last();
}

// A patch keeps its own copy of the files, whatever happens to the stage.
QString copyFiles(const Account& account, const QString& source)
{
    const QString storage = "versions/" + QUuid::createUuid().toString(QUuid::Id128);
    if (const Status copied = copyFolder(source, account.folder + '/' + storage); !copied) {
        refuse(603, "XX000", copied.error().text());
    }
    return storage;
}

Rows addPatch(Statement& statement, const Object& package, bool newVersion,
              const std::optional<qint64>& wanted)
{
    QString version = statement.peek().is("USING") ? QString() : statement.identifier();
    statement.expect("USING");
    const QString folder = StageLocation::read(statement).folder();
    const Properties options = statement.options("label");
    statement.expectEnd();
    const SetupScript script = SetupScript::read(folder);
    runSetup(script, package.path.first());
    version = version.isEmpty() ? script.version : version;

    if (newVersion && !statement.catalog.under(Kind::Version, package.path + Path{version}).isEmpty()) {
        refuse(93030, "42710", QString("Version '%1' already exists.").arg(version));
    }
    const qint64 next =
        newVersion ? 0 : findPatch(statement.context, package, version, {})["patch"].toLongLong() + 1;
    const qint64 patch = wanted.value_or(script.patch.value_or(next));
    if (statement.catalog.find(Kind::Version, patchPath(package, version, patch))) {
        refuse(93168, "42710",
               QString("Patch %1 already exists for version '%2'.").arg(QString::number(patch), version));
    }
    const Properties properties = {{"version", version},
                                   {"patch", QString::number(patch)},
                                   {"label", options.value("label", script.label)},
                                   {"storage", copyFiles(statement.context.account, folder)}};
    statement.catalog.put({Kind::Version, patchPath(package, version, patch), properties});
    Rows result = Rows::withColumns("status=Added. version label patch:number");
    result.add(properties);
    return result;
}

Rows setDirective(Statement& statement, const Object& package)
{
    const Properties directive = statement.options("version patch");
    statement.expectEnd();
    findPatch(statement.context, package, directive["version"], directive["patch"].toLongLong());
    statement.catalog.update(
        package, {{"released_version", directive["version"]}, {"released_patch", directive["patch"]}});
    return Rows::status();
}

void requireChannels(const Object& package, bool needed)
{
    if ((package["enable_release_channels"] == "TRUE") != needed) {
        refuse(512020, "0A000",
               needed ? "Release channels are not enabled for this application package."
                      : "This application package has release channels: use REGISTER VERSION and MODIFY "
                        "RELEASE CHANNEL.");
    }
}

} // namespace

const Object& requireDatabase(const Context& context, const Path& path, const QString& kind)
{
    const Object* database = context.find(Kind::Database, path);
    if (!database || (*database)["kind"] != kind) {
        refuseCompilation(2003, "02000",
                          QString("A%1 '%2' does not exist or not authorized.")
                              .arg(kind.sliced(1).toLower(), path.first()));
    }
    return *database;
}

const Object& readPackage(Statement& statement)
{
    return requireDatabase(statement.context, statement.path(Kind::Database), "APPLICATION PACKAGE");
}

const Object& readVersion(Statement& statement, const Object& package)
{
    const QString version = statement.identifier();
    return findPatch(statement.context, package, version,
                     statement.accept("PATCH") ? statement.integer() : std::optional<qint64>());
}

const Object& releasedVersion(const Context& context, const Object& package)
{
    if (package["released_version"].isEmpty()) {
        refuse(
            93033, "02000",
            QString("Application package '%1' has no default release directive.").arg(package.path.first()));
    }
    return findPatch(context, package, package["released_version"], package["released_patch"].toLongLong());
}

Rows alterPackage(Statement& statement)
{
    const Object& package = readPackage(statement);
    if (statement.accept("ADD PATCH")) {
        std::optional<qint64> wanted;
        if (!statement.peek().is("FOR")) {
            wanted = statement.integer();
        }
        statement.expect("FOR VERSION");
        return addPatch(statement, package, false, wanted);
    }
    requireChannels(package, statement.peek().is("REGISTER") || statement.peek().is("MODIFY"));
    if (statement.accept("ADD VERSION") || statement.accept("REGISTER VERSION")) {
        return addPatch(statement, package, true, {});
    }
    if (statement.accept("MODIFY RELEASE CHANNEL")) {
        statement.take();
        if (statement.accept("ADD VERSION")) {
            readVersion(statement, package);
            return Rows::status();
        }
    }
    statement.expect("SET DEFAULT RELEASE DIRECTIVE");
    return setDirective(statement, package);
}

Rows describePackage(Statement& statement)
{
    const Object& package = readPackage(statement);
    Rows result = Rows::withColumns("property value=");
    result.add({{"property", "name"}, {"value", package.path.first()}});
    result.add(
        {{"property", "distribution"}, {"value", package.properties.value("distribution", "INTERNAL")}});
    result.add({{"property", "comment"}, {"value", package["comment"]}});
    return result;
}

Rows showVersions(Statement& statement)
{
    statement.expect("IN APPLICATION PACKAGE");
    const Object& package = readPackage(statement);
    Rows result = Rows::withColumns("version patch:number label comment created_on:time dropped_on:time "
                                    "state=READY review_status=NOT_REVIEWED");
    for (const Object* patch : statement.catalog.under(Kind::Version, package.path)) {
        Properties row = patch->properties;
        row["created_on"] = QString::number(patch->created);
        result.add(row);
    }
    return result;
}

Rows showReleaseChannels(Statement& statement)
{
    statement.expect("IN APPLICATION PACKAGE");
    const Object& package = readPackage(statement);
    Rows result = Rows::withColumns("name description");
    if (package["enable_release_channels"] == "TRUE") {
        for (const char* name : {"ALPHA", "DEFAULT", "QA"}) {
            result.add({{"name", name}});
        }
    }
    return result;
}

} // namespace snowdesk::sandbox
