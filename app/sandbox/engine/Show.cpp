#include "app/sandbox/engine/Show.h"

#include "app/sandbox/engine/Commands.h"
#include "app/sandbox/engine/Procedures.h"
#include "app/sandbox/engine/Tasks.h"

namespace snowdesk::sandbox {
namespace {

enum class Paging { Pages, CutsOff };

struct Listing {
    std::string_view keywords;
    Kind kind;
    Paging paging;
    const char* columns;
    // Adds the columns that are not stored. False leaves the object out.
    bool (*complete)(const Context&, const Object&, Properties&) = nullptr;
};

bool completeWarehouse(const Context& context, const Object& warehouse, Properties& row)
{
    row["is_current"] = warehouse.path.first() == context.session.warehouse ? "Y" : "N";
    row["started_clusters"] = warehouse["state"] == "STARTED" ? "1" : "0";
    return true;
}

bool completeDynamicTable(const Context& context, const Object& table, Properties& row)
{
    row["scheduling_state"] = context.account.variants.value("schedulingState");
    return table["is_dynamic"] == "Y";
}

bool completePipe(const Context& context, const Object&, Properties& row)
{
    row["kind"] = context.account.variants.value("pipeKind");
    return true;
}

bool isApplication(const Context&, const Object& database, Properties&)
{
    return database["kind"] == "APPLICATION";
}

bool isPackage(const Context&, const Object& database, Properties&)
{
    return database["kind"] == "APPLICATION PACKAGE";
}

constexpr const char* terseColumns = "created_on:time name kind=TABLE database_name schema_name";
constexpr const char* procedureColumns =
    "created_on:time name schema_name= is_builtin=N is_aggregate=N is_ansi=N min_num_arguments:number "
    "max_num_arguments:number "
    "arguments description catalog_name= is_table_function=N valid_for_clustering=N is_secure=N secrets "
    "external_access_integrations";

constexpr Listing listings[] = {
    {"ROLES", Kind::Role, Paging::CutsOff, "created_on:time name owner= comment="},
    {"DATABASES", Kind::Database, Paging::Pages,
     "created_on:time name is_default=N is_current=N origin= owner= comment= options= retention_time=1 kind"},
    {"SCHEMAS", Kind::Schema, Paging::Pages,
     "created_on:time name is_default=N is_current=N database_name owner= comment= options= "
     "retention_time=1"},
    {"TABLES", Kind::Table, Paging::Pages,
     "created_on:time name database_name schema_name kind=TABLE comment= cluster_by= rows:number=0 "
     "bytes:number=0 owner "
     "retention_time=1 automatic_clustering=OFF change_tracking=OFF is_external=N enable_schema_evolution=N "
     "owner_role_type=ROLE "
     "is_event=N is_hybrid=N is_iceberg=N is_dynamic=N"},
    {"VIEWS", Kind::View, Paging::Pages,
     "created_on:time name database_name schema_name owner comment= text is_secure=false "
     "is_materialized=false"},
    {"TERSE TABLES", Kind::Table, Paging::Pages, terseColumns},
    {"DYNAMIC TABLES", Kind::Table, Paging::Pages,
     "created_on:time name database_name schema_name cluster_by= rows:number=0 bytes:number=0 owner "
     "target_lag scheduler=ENABLE "
     "refresh_mode=INCREMENTAL refresh_mode_reason warehouse comment= text automatic_clustering=OFF "
     "scheduling_state "
     "last_suspended_on:time is_clone=false is_replica=false is_iceberg=false data_timestamp:time "
     "owner_role_type=ROLE immutable_where execute_as_user initialization_warehouse",
     completeDynamicTable},
    {"TASKS", Kind::Task, Paging::Pages,
     "created_on:time name id database_name schema_name owner comment= warehouse schedule scheduling_mode "
     "target_completion_interval "
     "predecessors state definition condition allow_overlapping_execution=false error_integration "
     "success_integration last_committed_on:time "
     "last_suspended_on:time owner_role_type=ROLE config last_suspended_reason task_relations "
     "execute_as_user overlap_policy",
     completeTask},
    {"WAREHOUSES", Kind::Warehouse, Paging::CutsOff,
     "name state type=STANDARD size min_cluster_count:number=1 max_cluster_count:number=1 "
     "started_clusters:number running:number=0 queued:number=0 "
     "is_default=N is_current is_interactive=N auto_suspend:number=600 auto_resume=true available= "
     "provisioning= quiescing= other= created_on:time "
     "resumed_on:time updated_on:time owner comment= enable_query_acceleration=false "
     "query_acceleration_max_scale_factor:number=8 resource_monitor=null "
     "actives:number=0 pendings:number=0 failed:number=0 suspended:number=0 uuid scaling_policy=STANDARD "
     "owner_role_type=ROLE resource_constraint generation=1",
     completeWarehouse},
    {"PROCEDURES", Kind::Procedure, Paging::CutsOff, procedureColumns, completeProcedure},
    {"USER PROCEDURES", Kind::Procedure, Paging::CutsOff, procedureColumns, completeProcedure},
    {"PIPES", Kind::Pipe, Paging::CutsOff,
     "created_on:time name database_name schema_name definition owner notification_channel comment= "
     "integration pattern error_integration "
     "owner_role_type invalid_reason kind is_snowflake_managed=false",
     completePipe},
    {"STAGES", Kind::Stage, Paging::CutsOff,
     "created_on:time name database_name schema_name url= has_credentials=N has_encryption_key=N owner "
     "comment= region type=INTERNAL cloud"},
    {"APPLICATION PACKAGES", Kind::Database, Paging::Pages,
     "created_on:time name is_default=N is_current=N distribution=INTERNAL owner comment= options= "
     "retention_time:number=1 dropped_on:time application_class",
     isPackage},
    {"APPLICATIONS", Kind::Database, Paging::Pages,
     "created_on:time name is_default=N is_current=N source_type source owner comment= version label "
     "patch:number options= retention_time:number=1 "
     "upgrade_state disablement_reasons last_upgraded_on:time release_channel_name type=NATIVE",
     isApplication},
};

struct Page {
    QString prefix;
    std::optional<qint64> limit;
    std::optional<QString> from;

    static Page read(Statement& statement)
    {
        Page page{statement.accept("STARTS WITH") ? statement.literal() : QString()};
        if (statement.accept("LIMIT")) {
            page.limit = statement.integer();
            page.from = statement.accept("FROM") ? statement.literal() : std::optional<QString>();
        }
        if (page.limit > showRowLimit) {
            refuseValue(QString::number(*page.limit), "LIMIT");
        }
        return page;
    }

    bool admits(const QString& name, bool inclusive) const
    {
        return name.startsWith(prefix) && (!from || name > *from || (inclusive && name == *from));
    }
};

Rows builtInProcedures(const ShowFilter& filter)
{
    Rows result = Rows::withColumns(procedureColumns);
    const QString name = "SYSTEM$SEND_EMAIL";
    if (filter.admits(name)) {
        result.add({{"name", name},
                    {"is_builtin", "Y"},
                    {"min_num_arguments", "4"},
                    {"max_num_arguments", "4"},
                    {"arguments", name + "(VARCHAR, VARCHAR, VARCHAR, VARCHAR) RETURN BOOLEAN"}});
    }
    return result;
}

Rows showListing(Statement& statement, const Listing& listing)
{
    ShowFilter filter = ShowFilter::read(statement);
    const Page page = listing.paging == Paging::Pages ? Page::read(statement) : Page();
    if (filter.within >= listing.kind || filter.within > Kind::Schema) {
        refuseUnsupported("this IN clause");
    }
    if (listing.kind <= Kind::Schema) {
        filter.parent = filter.parent.mid(0, listing.kind == Kind::Schema ? 1 : 0);
    }
    const bool inclusive = statement.context.account.variants.is("pageStart", "at");
    Rows result =
        listing.keywords == "PROCEDURES" ? builtInProcedures(filter) : Rows::withColumns(listing.columns);
    for (const Object* object : statement.catalog.under(listing.kind, filter.parent)) {
        const QString& name = object->path[std::min(object->path.size(), qsizetype(3)) - 1];
        if (!filter.admits(name) || !page.admits(name, inclusive) || !statement.context.sees(*object)) {
            continue;
        }
        Properties row = shownProperties(*object);
        if (listing.complete && !listing.complete(statement.context, *object, row)) {
            continue;
        }
        if (result.rows.size() < page.limit.value_or(showRowLimit)) {
            result.add(row);
        } else if (page.limit || listing.paging == Paging::CutsOff) {
            break;
        } else {
            refuse(
                90153, "22000",
                "The result set size exceeded the max number of rows(10000) supported for SHOW statements. "
                "Use LIMIT option to limit result set to a smaller number of rows.");
        }
    }
    return result;
}

} // namespace

ShowFilter ShowFilter::read(Statement& statement)
{
    ShowFilter filter{.parent = statement.context.schema()};
    if (statement.accept("LIKE")) {
        filter.like = likePattern(statement.literal(), Qt::CaseInsensitive);
    }
    if (statement.accept("IN ACCOUNT")) {
        filter.parent.clear();
    } else if (statement.accept("IN")) {
        filter.within = Reader(statement).name().size() == 2 ? Kind::Schema : statement.objectKind();
        const bool current = statement.atEnd() || statement.peek().is("LIMIT");
        filter.parent =
            current ? statement.context.qualify(*filter.within, {}) : statement.path(*filter.within);
        statement.context.require(*filter.within, filter.parent);
    }
    return filter;
}

Properties shownProperties(const Object& object)
{
    Properties row = object.properties;
    row.insert(QStringLiteral("created_on"), QString::number(object.created));
    row.insert(QStringLiteral("name"), object.path.value(2, object.path.last()));
    row.insert(QStringLiteral("database_name"), object.path.first());
    row.insert(QStringLiteral("schema_name"), object.path.value(1));
    return row;
}

Rows show(Statement& statement)
{
    for (const Listing& listing : listings) {
        if (statement.accept(listing.keywords)) {
            return showListing(statement, listing);
        }
    }
    statement.unexpected();
}

} // namespace snowdesk::sandbox
