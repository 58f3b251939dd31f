#include "app/sandbox/engine/Engine.h"
#include "app/sandbox/server/Routes.h"
#include "core/sql/Names.h"

namespace snowdesk::sandbox {
namespace {

using Lock = std::unique_lock<std::mutex>;
using Effect = Fault::Effect;

void replyWith(Response& response, Json data)
{
    Json body = {{"success", true}, {"code", nullptr}, {"message", nullptr}};
    body["data"] = std::move(data);
    reply(response, body);
}

void replyRefusal(Response& response, const Error& error, const QString& queryId = {})
{
    const QString code = QString::number(error.code).rightJustified(6, '0');
    reply(response, {{"success", false},
                     {"code", code},
                     {"message", error.message},
                     {"data", {{"errorCode", code}, {"sqlState", error.sqlState}, {"queryId", queryId}}}});
}

tl::unexpected<Error> failSession(int code, const QString& message)
{
    return fail(Error{.message = message, .code = code, .sqlState = "08001"});
}

Status authenticate(const Credentials& credentials, const Json& data)
{
    const QString method = textAt(data, "AUTHENTICATOR").toUpper();
    const QString token = textAt(data, "TOKEN");
    const QString password = textAt(data, "PASSWORD");
    const bool knownUser = textAt(data, "LOGIN_NAME").toUpper() == userName;
    if (textAt(data, "ACCOUNT_NAME").toUpper() != accountName) {
        return failSession(390100, "Incorrect username or password was specified.");
    }
    if (method == "SNOWFLAKE_JWT") {
        return knownUser && credentials.acceptsJwt(token) ? Status()
                                                          : failSession(390144, "JWT token is invalid.");
    }
    if (method == "OAUTH") {
        return token == credentials.accessToken ? Status()
                                                : failSession(390303, "Invalid OAuth access token.");
    }
    if (method == "PROGRAMMATIC_ACCESS_TOKEN") {
        return token == credentials.accessToken
                   ? Status()
                   : failSession(394400, "Programmatic access token is invalid.");
    }
    const bool byPassword = method.isEmpty() || method == "SNOWFLAKE" || method == "USERNAME_PASSWORD_MFA";
    if (!byPassword || !knownUser ||
        (password != credentials.password && password != credentials.accessToken)) {
        return failSession(390100, "Incorrect username or password was specified.");
    }
    return {};
}

// A warehouse, database or schema that does not exist is left unset, as Snowflake leaves it.
Result<Session> openSession(const Catalog& catalog, const Request& request)
{
    const auto named = [&](const char* parameter, const QString& otherwise = {}) {
        const QString text = QString::fromStdString(request.get_param_value(parameter));
        return text.isEmpty() ? otherwise : sql::parseName(text).value_or(QStringList{text}).first();
    };
    Session session{.role = named("roleName", defaultRole)};
    if (!catalog.find(Kind::Role, {session.role})) {
        return failSession(
            390189, QString("Role '%1' specified in the connect string does not exist or not authorized.")
                        .arg(session.role));
    }
    if (const Object* warehouse = catalog.find(Kind::Warehouse, {named("warehouse", defaultWarehouse)})) {
        session.warehouse = warehouse->path.first();
    }
    const Path schema = {named("databaseName"), named("schemaName", "PUBLIC")};
    if (catalog.find(Kind::Database, schema.first(1))) {
        session.schema = catalog.find(Kind::Schema, schema) ? schema : schema.first(1);
    }
    return session;
}

void logIn(Service& service, const Request& request, Response& response)
{
    // Above 2^53, where a client that reads it as a double loses digits.
    static qint64 lastSessionId = now() * 10'000 + 1;
    Json body = bodyOf(request);
    const Status accepted = authenticate(service.credentials, body.is_object() ? body["data"] : body);
    const Lock lock(service.mutex);
    Result<Session> session =
        accepted ? openSession(service.account.catalog, request) : fail(accepted.error());
    ++service.account.counters[session ? "logins" : "refusedLogins"];
    if (!session) {
        return replyRefusal(response, session.error());
    }
    session->id = lastSessionId += 2;
    const QString token = randomSecret();
    service.logins.insert(token, std::make_shared<Login>(*session));
    replyWith(response, {{"token", token},
                         {"masterToken", randomSecret()},
                         {"validityInSeconds", 3600},
                         {"masterValidityInSeconds", 14400},
                         {"sessionId", session->id},
                         {"serverVersion", serverVersion},
                         {"parameters",
                          {{{"name", "AUTOCOMMIT"}, {"value", true}},
                           {{"name", "TIMEZONE"}, {"value", "UTC"}},
                           {{"name", "CLIENT_TELEMETRY_ENABLED"}, {"value", false}}}},
                         {"sessionInfo",
                          {{"roleName", session->role},
                           {"warehouseName", session->warehouse},
                           {"databaseName", session->schema.value(0)},
                           {"schemaName", session->schema.value(1)}}}});
}

QString sessionToken(const Request& request)
{
    return QString::fromStdString(request.get_header_value("Authorization")).section('"', 1, 1);
}

Result<std::shared_ptr<Login>> findLogin(const Service& service, const Request& request)
{
    const auto login = service.logins.value(sessionToken(request));
    if (!login || login->expiredWith == 390111) {
        return failSession(390111, "Session no longer exists.  New login required to access the service.");
    }
    if (login->expiredWith != 0) {
        return failSession(login->expiredWith,
                           "Authentication token has expired.  The user must authenticate again.");
    }
    return login;
}

// Waits with the lock released. True when the statement was let go, false when it was cancelled or abandoned.
bool hang(Service& service, Lock& lock, const QString& requestId)
{
    const int releases = service.releases;
    ++service.account.counters["hanging"];
    while (service.releases == releases && !service.abortedRequests.contains(requestId) &&
           !Transport::clientHasGone()) {
        service.hangsChanged.wait_for(lock, std::chrono::milliseconds(20));
    }
    --service.account.counters["hanging"];
    return service.releases != releases;
}

Result<Rows> runWithFaults(Service& service, const Request& request, QString& queryId)
{
    const QString text = textAt(bodyOf(request), "sqlText");
    const QString requestId = QString::fromStdString(request.get_param_value("requestId"));
    Lock lock(service.mutex);
    Account& account = service.account;
    const auto hits = [&](Effect effect) { return trigger(account.faults, effect, text); };
    if (const auto expiry = hits(Effect::Expire)) {
        expireLogins(service, expiry->error.code);
    }
    TRY_LET(login, findLogin(service, request));
    if (hits(Effect::DropBefore)) {
        Transport::dropConnection();
        return Rows();
    }
    ++account.counters["statements"];
    const bool abandoned = hits(Effect::HangBefore) && !hang(service, lock, requestId);
    if (service.abortedRequests.remove(requestId) || abandoned) {
        const Error cancelled{.message = "SQL execution canceled", .code = 604, .sqlState = "57014"};
        recordFailure(account, login->session, text, cancelled);
        return fail(cancelled);
    }
    Result<Rows> result = runStatement(account, login->session, text);
    queryId = login->session.lastQueryId;
    if (hits(Effect::HangAfter)) {
        hang(service, lock, requestId);
    }
    if (hits(Effect::DropAfter)) {
        Transport::dropConnection();
    }
    return result;
}

void query(Service& service, const Request& request, Response& response)
{
    QString queryId;
    const Result<Rows> result = runWithFaults(service, request, queryId);
    if (!result) {
        return replyRefusal(response, result.error(), queryId);
    }
    Json data = resultData(*result);
    data["queryId"] = queryId;
    replyWith(response, std::move(data));
}

void abortQuery(Service& service, const Request& request, Response& response)
{
    const Lock lock(service.mutex);
    if (const auto login = findLogin(service, request); !login) {
        return replyRefusal(response, login.error());
    }
    // Kept even when nothing runs under that id, since the abort may have overtaken its statement.
    service.abortedRequests.insert(textAt(bodyOf(request), "requestId"));
    service.hangsChanged.notify_all();
    replyWith(response, nullptr);
}

void keepOrEndSession(Service& service, const Request& request, Response& response)
{
    const Lock lock(service.mutex);
    const auto login = findLogin(service, request);
    if (request.get_param_value("delete") == "true") {
        service.logins.remove(sessionToken(request));
    }
    login ? replyWith(response, nullptr) : replyRefusal(response, login.error());
}

} // namespace

void expireLogins(Service& service, int code)
{
    for (const auto& login : std::as_const(service.logins)) {
        login->expiredWith = code;
    }
}

void routeDriverCalls(Transport& transport, Service& service)
{
    transport.Post("/queries/v1/query-request", handler(service, query));
    transport.Post("/queries/v1/abort-request", handler(service, abortQuery));
    transport.Post("/session/v1/login-request", handler(service, logIn));
    transport.Post("/session(/heartbeat)?", handler(service, keepOrEndSession));
}

} // namespace snowdesk::sandbox
