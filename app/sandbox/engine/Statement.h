#pragma once

#include "app/sandbox/engine/Account.h"
#include "app/sandbox/engine/Reader.h"
#include "app/sandbox/engine/Rows.h"

namespace snowdesk::sandbox {

using Variables = QHash<QString, Value>;

// Where a statement runs: in a session, and perhaps inside procedures.
struct Context {
    Account& account;
    Session& session;
    Variables* variables = nullptr;
    int depth = 0;
    bool ownersRights = false; // of this procedure or any above it
    Path ownersSchema;         // where an owner's-rights procedure looks names up

    const Path& schema() const { return ownersSchema.isEmpty() ? session.schema : ownersSchema; }
    const Value& variable(const QString& name) const;
    // Completes a name from the current schema.
    Path qualify(Kind kind, const QStringList& name) const;
    // Null for what is missing, and for what an application hides.
    const Object* find(Kind kind, const Path& path) const;
    const Object& require(Kind kind, const Path& path) const;
    // Whether `object` is inside an application that is not being debugged.
    bool redacts(const Object& object) const;
    // Refuses a change to what belongs to an application or to Snowflake.
    void requireOwned(const Object& object) const;
    bool sees(const Object& object) const { return !object.grants.isEmpty() || !redacts(object); }
};

// A statement being read and run.
class Statement : public Reader {
public:
    Statement(const Context& context, QStringView text, Query& record)
        : Reader(text), context(context), catalog(context.account.catalog), session(context.session),
          record(record)
    {
    }

    // The keywords that name a kind of object, as after DROP.
    Kind objectKind();
    // A name, or IDENTIFIER(...) of one, completed.
    Path path(Kind kind);
    // Like path(), with the argument types that tell one procedure from another.
    Path identity(Kind kind);
    const Object& existing(Kind kind);
    // The name after CREATE ... , with its IF NOT EXISTS.
    Path newPath(Kind kind);
    // Stores what a CREATE statement describes, unless it exists and is to be kept. Whether it stored it.
    bool create(Object object);
    Rows created(const Object& object);

    // The variables after INTO, where a Scripting statement has that clause.
    QStringList intoTargets();
    void assign(const QStringList& targets, const Row& values) const;

    // Refuses unless the session has a warehouse, and wakes it.
    void useWarehouse();

    const Context& context;
    Catalog& catalog;
    Session& session;
    Query& record;
    sql::OnExisting onExisting = sql::OnExisting::Fail;
};

// What CURRENT_WAREHOUSE() gives under a serverless task. No role can USE it.
inline const QString serverlessPool = "COMPUTE_SERVICE_WH_USER_TASKS_POOL_XSMALL_0";

// How the catalog names the procedure with these argument types.
Path procedurePath(const Path& name, const QStringList& types);

// Drops an object with all that is inside it or depends on it.
void dropObject(Catalog& catalog, Kind kind, const Path& path);

} // namespace snowdesk::sandbox
