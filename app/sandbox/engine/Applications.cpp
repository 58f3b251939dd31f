#include "app/sandbox/engine/Applications.h"

#include "app/sandbox/engine/Commands.h"
#include "app/sandbox/engine/Installer.h"
#include "app/sandbox/engine/Stages.h"
#include "app/sandbox/engine/Versions.h"
#include "core/base/Json.h"
#include "core/sql/Names.h"

namespace snowdesk::sandbox {
namespace {

// What an application is installed from.
struct Release {
    QString folder;
    QString version = "UNVERSIONED";
    QString patch = "0";
    bool development = true; // from a stage or a named version, not from the release directive
};

Release readRelease(Statement& statement, const Object& package)
{
    const bool named = statement.accept("USING VERSION");
    if (!named && statement.accept("USING")) {
        return {StageLocation::read(statement).folder()};
    }
    const Object& version =
        named ? readVersion(statement, package) : releasedVersion(statement.context, package);
    return {statement.context.account.folder + '/' + version["storage"], version["version"], version["patch"],
            named};
}

Properties installedProperties(const Release& release, const SetupScript& script)
{
    return {{"version", release.version},   {"patch", release.patch},
            {"label", script.label},        {"references", script.references.join(' ')},
            {"upgrade_state", "COMPLETE"},  {"upgrade_failure_type", ""},
            {"upgrade_failure_reason", ""}, {"manifest_version", QString::number(script.manifestVersion)}};
}

void replaceContents(Catalog& catalog, const Path& application, const QList<Object>& objects)
{
    for (const Kind kind : {Kind::Schema, Kind::Procedure, Kind::View}) {
        catalog.drop(kind, application);
    }
    catalog.put({Kind::Schema, application + Path{"INFORMATION_SCHEMA"}});
    for (const Object& object : objects) {
        catalog.put(object);
    }
}

void requireDevelopment(const Object& application, int code)
{
    if (application["development"] != "true") {
        refuse(code, "0A000", "This operation needs an application that was created in development mode.");
    }
}

QString debugMode(const Object& application, const Properties& options)
{
    if (options.value("debug_mode") != "TRUE") {
        return "false";
    }
    requireDevelopment(application, 93046);
    if (application["manifest_version"].toInt() > 1) {
        refuse(93362, "0A000",
               "Debug mode is not available with manifest version 2 and later. Use session debug mode.");
    }
    return "true";
}

Rows upgrade(Statement& statement, const Object& application)
{
    const bool fromStage = application["version"] == "UNVERSIONED";
    const bool toStage = statement.peek().is("USING") && !Reader(statement).accept("USING VERSION");
    if (fromStage && !toStage) {
        refuse(93044, "0A000",
               "An application created from files on a stage cannot be upgraded to a version.");
    }
    if (!fromStage && toStage) {
        refuse(93045, "0A000",
               "An application created from a version cannot be upgraded from files on a stage.");
    }
    const Release release = readRelease(
        statement, requireDatabase(statement.context, {application["source"]}, "APPLICATION PACKAGE"));
    statement.expectEnd();
    if (release.development) {
        requireDevelopment(application, 93055);
    }
    statement.useWarehouse();
    const SetupScript script = SetupScript::read(release.folder);
    try {
        replaceContents(statement.catalog, application.path, runSetup(script, application.path.first()));
    } catch (const Error& error) {
        statement.catalog.update(application, {{"upgrade_state", "FAILED"},
                                               {"upgrade_failure_type", "VERSION_SETUP"},
                                               {"upgrade_failure_reason", error.message}});
        throw;
    }
    Properties changed = installedProperties(release, script);
    changed["last_upgraded_on"] = QString::number(now());
    statement.catalog.update(application, changed);
    return Rows::status("Application successfully upgraded.");
}

const Object& readApplication(Statement& statement)
{
    return requireDatabase(statement.context, statement.path(Kind::Database), "APPLICATION");
}

} // namespace

Rows createApplication(Statement& statement)
{
    const Path path = statement.path(Kind::Database);
    statement.expect("FROM APPLICATION PACKAGE");
    const Object& package = readPackage(statement);
    const Release release = readRelease(statement, package);
    const Properties options = statement.options("comment debug_mode authorize_telemetry_event_sharing");
    statement.expectEnd();
    statement.useWarehouse();

    const SetupScript script = SetupScript::read(release.folder);
    const QList<Object> contents = runSetup(script, path.first());
    Object application{Kind::Database, path, installedProperties(release, script)};
    application.properties.insert({{"kind", "APPLICATION"},
                                   {"source_type", "APPLICATION PACKAGE"},
                                   {"source", package.path.first()},
                                   {"comment", options["comment"]},
                                   {"development", release.development ? "true" : "false"}});
    application.properties["debug_mode"] = debugMode(application, options);
    statement.onExisting = sql::OnExisting::Fail;
    statement.create(application);
    replaceContents(statement.catalog, path, contents);
    return Rows::status(QString("Application '%1' created successfully.").arg(path.first()));
}

Rows alterApplication(Statement& statement)
{
    const Object& application = readApplication(statement);
    if (statement.accept("UPGRADE")) {
        return upgrade(statement, application);
    }
    statement.expect("SET");
    const Properties options = statement.options("debug_mode");
    statement.expectEnd();
    statement.catalog.update(application, {{"debug_mode", debugMode(application, options)}});
    return Rows::status();
}

Rows describeApplication(Statement& statement)
{
    const Object& application = readApplication(statement);
    Rows result = Rows::withColumns("property value");
    result.add({{"property", "name"}, {"value", application.path.first()}});
    for (const char* property : {"source_type", "source", "version", "patch", "comment", "debug_mode",
                                 "upgrade_state", "upgrade_failure_type", "upgrade_failure_reason"}) {
        result.add({{"property", property}, {"value", application[property]}});
    }
    return result;
}

Rows showReferences(Statement& statement)
{
    statement.expect("IN APPLICATION");
    const Object& application = readApplication(statement);
    if (application["owner"] != statement.session.role) {
        refuse(3001, "42501", "SQL access control error:\nInsufficient privileges to operate on application");
    }
    Rows result = Rows::withColumns("name object_name");
    for (const QString& name : application["references"].split(' ', Qt::SkipEmptyParts)) {
        result.add({{"name", name}, {"object_name", application["reference " + name]}});
    }
    return result;
}

// Snowflake's reference is an opaque text. Here it is the warehouse's stored name.
Value makeReference(const Context& context, const Row& arguments)
{
    if (arguments[0].text != u"WAREHOUSE" || arguments[2].text != u"PERSISTENT" ||
        arguments[3].text != u"USAGE") {
        refuseUnsupported("a reference to anything but a warehouse's lasting USAGE");
    }
    const Object& warehouse =
        context.require(Kind::Warehouse, parsed(sql::parseName(arguments[1].text.value_or(""))));
    return {warehouse.path.first()};
}

Value validateSetup(const Context& context, const Row& arguments)
{
    const SetupScript script =
        SetupScript::read(StageLocation::parse(context, arguments[0].text.value_or("")).folder());
    Json errors = Json::array();
    for (const Error& error : script.errors) {
        errors.push_back({{"message", QString("Error in file '%1': %2").arg(error.place.file, error.message)},
                          {"cause", error.message},
                          {"errorCode", QString::number(error.code)},
                          {"fileName", error.place.file},
                          {"line", error.place.line > 0 ? error.place.line : -1},
                          {"column", -1}});
    }
    return {QString(toBytes(
        {{"status", errors.empty() ? "SUCCESS" : "FAIL"}, {"errors", errors}, {"warnings", Json::array()}}))};
}

Value beginDebugging(const Context& context, const Row& arguments)
{
    const Object& application =
        requireDatabase(context, parsed(sql::parseName(arguments[0].text.value_or(""))), "APPLICATION");
    requireDevelopment(application, 93046);
    context.session.debuggedApplication = application.path.first();
    return {"Session debug mode is on."};
}

Value endDebugging(const Context& context, const Row&)
{
    context.session.debuggedApplication.clear();
    return {"Session debug mode is off."};
}

} // namespace snowdesk::sandbox
