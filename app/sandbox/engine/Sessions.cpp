#include "app/sandbox/engine/Commands.h"

namespace snowdesk::sandbox {
namespace {

void requireCallersRights(const Statement& statement)
{
    if (statement.context.ownersRights) {
        refuse(90236, "42601",
               QString("Stored procedure execution error: Unsupported statement type '%1'.")
                   .arg(statement.record.type));
    }
}

Path usable(Statement& statement, Kind kind)
{
    Path path = statement.path(kind);
    statement.expectEnd();
    if (!statement.context.find(kind, path)) {
        refuseCompilation(2043, "02000", "Object does not exist, or operation cannot be performed.");
    }
    return path;
}

} // namespace

Rows use(Statement& statement)
{
    requireCallersRights(statement);
    Session& session = statement.session;
    if (statement.accept("WAREHOUSE")) {
        session.warehouse = usable(statement, Kind::Warehouse).first();
    } else if (statement.accept("ROLE")) {
        session.role = usable(statement, Kind::Role).first();
    } else if (statement.accept("SCHEMA") || Reader(statement).name().size() == 2) {
        session.schema = usable(statement, Kind::Schema);
    } else {
        statement.accept("DATABASE");
        session.schema = usable(statement, Kind::Database);
        if (statement.context.find(Kind::Schema, session.schema + Path{"PUBLIC"})) {
            session.schema.append("PUBLIC");
        }
    }
    return Rows::status();
}

Rows alterSession(Statement& statement)
{
    static const QString known = "abort_detached_query autocommit binary_output_format "
                                 "client_session_keep_alive date_output_format lock_timeout query_tag "
                                 "quoted_identifiers_ignore_case statement_timeout_in_seconds "
                                 "timestamp_output_format timezone use_cached_result";
    constexpr qsizetype longestTag = 2000;
    requireCallersRights(statement);
    Properties parameters = statement.session.parameters;
    if (statement.accept("UNSET")) {
        do {
            const QString name = statement.identifier().toLower();
            if (!known.split(' ').contains(name)) {
                refuseIdentifier(name.toUpper());
            }
            parameters.remove(name);
        } while (statement.accept(','));
    } else {
        statement.expect("SET");
        if (statement.atEnd()) {
            statement.unexpected();
        }
        parameters.insert(statement.options(known));
    }
    statement.expectEnd();
    if (parameters.value("query_tag").size() > longestTag) {
        refuseValue(parameters["query_tag"].left(40), "QUERY_TAG");
    }
    if (parameters.value("quoted_identifiers_ignore_case") == "TRUE") {
        refuseUnsupported("QUOTED_IDENTIFIERS_IGNORE_CASE = TRUE");
    }
    statement.session.parameters = parameters;
    return Rows::status();
}

Rows beginTransaction(Statement& statement)
{
    statement.accept("TRANSACTION") || statement.accept("WORK");
    if (statement.accept("NAME")) {
        statement.identifier();
    }
    statement.expectEnd();
    statement.session.transactionDepth = statement.session.transactionDepth.value_or(statement.context.depth);
    return Rows::status();
}

Rows endTransaction(Statement& statement)
{
    statement.accept("WORK");
    statement.expectEnd();
    statement.session.transactionDepth.reset();
    return Rows::status();
}

} // namespace snowdesk::sandbox
