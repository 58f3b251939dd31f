#include "app/sandbox/engine/Statement.h"

#include "app/sandbox/engine/Conversions.h"
#include "app/sandbox/engine/Expression.h"
#include "core/sql/Names.h"

namespace snowdesk::sandbox {
namespace {

qsizetype partsOf(Kind kind)
{
    return kind <= Kind::Database ? 1 : (kind == Kind::Schema ? 2 : 3);
}

void requireParents(const Context& context, const Path& path)
{
    if (path.size() > 1) {
        context.require(Kind::Database, path.first(1));
    }
    if (path.size() > 2) {
        context.require(Kind::Schema, path.first(2));
    }
}

} // namespace

const Value& Context::variable(const QString& name) const
{
    if (!variables || !variables->contains(name)) {
        refuseIdentifier(name);
    }
    return (*variables)[name];
}

Path Context::qualify(Kind kind, const QStringList& name) const
{
    const qsizetype missing = partsOf(kind) - name.size();
    if (missing < 0) {
        refuseMissing(kind, name);
    }
    if (missing > schema().size()) {
        const QString level = schema().isEmpty() ? "database" : "schema";
        refuse(schema().isEmpty() ? 90105 : 90106, "22000",
               QString("Cannot perform operation. This session does not have a current %1. Call 'USE %2', or "
                       "use a qualified name.")
                   .arg(level, level.toUpper()));
    }
    return schema().first(missing) + name;
}

const Object* Context::find(Kind kind, const Path& path) const
{
    const Object* object = account.catalog.find(kind, path);
    return object && sees(*object) ? object : nullptr;
}

const Object& Context::require(Kind kind, const Path& path) const
{
    const Object* object = find(kind, path);
    if (!object) {
        requireParents(*this, path);
        refuseMissing(kind, path);
    }
    return *object;
}

bool Context::redacts(const Object& object) const
{
    if (!object.properties.contains(QStringLiteral("application"))) {
        return false;
    }
    const Object* application = account.catalog.find(Kind::Database, object.path.first(1));
    return (*application)["debug_mode"] != "true" && session.debuggedApplication != object.path.first();
}

void Context::requireOwned(const Object& object) const
{
    if (redacts(object) || object["is_snowflake_managed"] == "true") {
        refuse(3001, "42501",
               QString("SQL access control error:\nInsufficient privileges to operate on %1 '%2'")
                   .arg(kindName(object.kind).toLower(), object.path.mid(0, 3).last()));
    }
}

Kind Statement::objectKind()
{
    if (accept("APPLICATION PACKAGE") || accept("APPLICATION")) {
        return Kind::Database;
    }
    accept("DYNAMIC") || accept("ICEBERG");
    for (int kind = 0; kind <= int(Kind::Stage); ++kind) {
        if (accept(kindName(Kind(kind)).toUpper().toStdString())) {
            return Kind(kind);
        }
    }
    unexpected();
}

Path Statement::path(Kind kind)
{
    if (Reader ahead = *this; !ahead.accept("IDENTIFIER") || !ahead.accept('(')) {
        return context.qualify(kind, dottedName());
    }
    take();
    take();
    // IDENTIFIER takes a literal or a variable, never an expression.
    Reader argument = *this;
    if (!peek().isString()) {
        argument.expect(':');
    }
    argument.take();
    argument.expect(')');
    const Value name = evaluate(*this);
    expect(')');
    return context.qualify(kind, parsed(sql::parseName(name.text.value_or(""))));
}

Path Statement::identity(Kind kind)
{
    Path name = path(kind);
    if (kind != Kind::Procedure) {
        return name;
    }
    QStringList types;
    for (const QStringView item : list()) {
        Reader type(item);
        types.append(type.dataType());
        type.expectEnd();
    }
    return procedurePath(name, types);
}

const Object& Statement::existing(Kind kind)
{
    return context.require(kind, identity(kind));
}

Path Statement::newPath(Kind kind)
{
    if (onExisting == sql::OnExisting::Fail && accept("IF NOT EXISTS")) {
        onExisting = sql::OnExisting::Keep;
    }
    return path(kind);
}

bool Statement::create(Object object)
{
    expectEnd();
    requireParents(context, object.path);
    if (object.path.size() > 1 &&
        context.require(Kind::Database, object.path.first(1))["kind"] == "APPLICATION") {
        object.properties["application"] = object.path.first();
        context.requireOwned(object);
    }
    // Tables and views share their names.
    if ((object.kind == Kind::Table && catalog.find(Kind::View, object.path)) ||
        (object.kind == Kind::View && catalog.find(Kind::Table, object.path))) {
        refuseExisting(object.path);
    }
    if (catalog.find(object.kind, object.path)) {
        if (onExisting == sql::OnExisting::Keep) {
            return false;
        }
        if (onExisting == sql::OnExisting::Fail) {
            refuseExisting(object.path);
        }
        dropObject(catalog, object.kind, object.path);
    }
    object.properties["owner"] = session.role;
    catalog.put(std::move(object));
    return true;
}

Rows Statement::created(const Object& object)
{
    const QString name = object.path.mid(0, 3).last();
    return Rows::status(create(object)
                            ? QString("%1 %2 successfully created.").arg(kindName(object.kind), name)
                            : name + " already exists, statement succeeded.");
}

QStringList Statement::intoTargets()
{
    QStringList targets;
    for (bool more = context.variables && accept("INTO"); more; more = accept(',')) {
        accept(':');
        targets.append(identifier());
    }
    return targets;
}

void Statement::assign(const QStringList& targets, const Row& values) const
{
    for (qsizetype index = 0; index < targets.size(); ++index) {
        context.variables->insert(targets[index],
                                  convert(values.value(index), context.variable(targets[index]).type));
    }
}

void Statement::useWarehouse()
{
    if (session.warehouse == serverlessPool) {
        return;
    }
    const Object* warehouse = catalog.find(Kind::Warehouse, {session.warehouse});
    if (!warehouse) {
        refuse(606, "57P03",
               "No active warehouse selected in the current session.  Select an active warehouse with the "
               "'use warehouse' command.");
    }
    record.warehouseSize = (*warehouse)["size"];
    ++context.account.counters["warehouseStatements"];
    if ((*warehouse)["state"] != "STARTED") {
        catalog.update(*warehouse, {{"state", "STARTED"}, {"resumed_on", QString::number(now())}});
    }
}

Path procedurePath(const Path& name, const QStringList& types)
{
    return name + Path{sql::signature({}, types)};
}

void dropObject(Catalog& catalog, Kind kind, const Path& path)
{
    if (kind == Kind::Database || kind == Kind::Schema) {
        for (int inner = int(Kind::Schema); inner <= int(Kind::Streamlit); ++inner) {
            catalog.drop(Kind(inner), path);
        }
    } else if (kind == Kind::Table) {
        catalog.drop(Kind::ClassicChannel, path);
        dropObject(catalog, Kind::Pipe, path.first(2) << path.last() + "-STREAMING");
    } else if (kind == Kind::Pipe) {
        catalog.drop(Kind::Channel, path);
    }
    catalog.drop(kind, path);
}

} // namespace snowdesk::sandbox
