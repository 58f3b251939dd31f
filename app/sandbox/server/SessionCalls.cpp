#include "app/sandbox/server/Routes.h"
#include "core/sql/Names.h"

namespace snowdesk::sandbox {
namespace {

constexpr int sessionTokenExpired = 390112;

tl::unexpected<Error> failSession(int code, const QString& message)
{
    return fail(Error{.message = message, .code = code, .sqlState = "08001"});
}

tl::unexpected<Error> expiry(int code)
{
    return failSession(code, code == 390111
                                 ? "Session no longer exists.  New login required to access the service."
                                 : "Authentication token has expired.  The user must authenticate again.");
}

Status authenticate(const Credentials& credentials, const Json& data)
{
    const QString method = textAt(data, "AUTHENTICATOR").toUpper();
    const QString token = textAt(data, "TOKEN");
    const QString password = textAt(data, "PASSWORD");
    const bool knownUser = textAt(data, "LOGIN_NAME").toUpper() == userName;
    if (!QStringList{accountName, accountLocator}.contains(textAt(data, "ACCOUNT_NAME").toUpper())) {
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
    const std::scoped_lock lock(service.mutex);
    Result<Session> session =
        accepted ? openSession(service.account.catalog, request) : fail(accepted.error());
    ++service.account.counters[session ? "logins" : "refusedLogins"];
    if (!session) {
        return replyRefusal(response, session.error());
    }
    session->id = lastSessionId += 2;
    const QString token = randomSecret();
    const auto login = std::make_shared<Login>(*session);
    login->needsCloudStage = textAt(body["data"], "CLIENT_APP_ID") == u"ODBC";
    service.logins.insert(token, login);
    replyWith(response, {{"token", token},
                         {"masterToken", login->masterToken},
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

// The master token buys a new session token, until it has expired too.
void renewToken(Service& service, const Request& request, Response& response)
{
    const std::scoped_lock lock(service.mutex);
    const QString former = textAt(bodyOf(request), "oldSessionToken");
    const auto login = service.logins.value(former);
    if (!login || login->masterToken != sessionToken(request)) {
        return replyRefusal(response, failSession(390115, "Master token is invalid.").value());
    }
    if (login->expiredWith != 0 && login->expiredWith != sessionTokenExpired) {
        return replyRefusal(response, expiry(login->expiredWith).value());
    }
    ++service.account.counters["renewals"];
    login->expiredWith = 0;
    const QString token = randomSecret();
    service.logins.insert(token, service.logins.take(former));
    service.renewedTokens.insert(former);
    replyWith(response, {{"sessionToken", token},
                         {"masterToken", login->masterToken},
                         {"sessionId", login->session.id},
                         {"validityInSecondsST", 3600},
                         {"validityInSecondsMT", 14400}});
}

void keepOrEndSession(Service& service, const Request& request, Response& response)
{
    const std::scoped_lock lock(service.mutex);
    const auto login = findLogin(service, request);
    if (request.get_param_value("delete") == "true") {
        service.logins.remove(sessionToken(request));
    }
    login ? replyWith(response, nullptr) : replyRefusal(response, login.error());
}

} // namespace

void replyWith(Response& response, Json data)
{
    Json body = {{"success", true}, {"code", nullptr}, {"message", nullptr}};
    body["data"] = std::move(data);
    reply(response, body);
}

void replyRefusal(Response& response, const Error& error, const QString& queryId)
{
    const QString code = QString::number(error.code).rightJustified(6, '0');
    reply(response, {{"success", false},
                     {"code", code},
                     {"message", error.message},
                     {"data", {{"errorCode", code}, {"sqlState", error.sqlState}, {"queryId", queryId}}}});
}

Result<std::shared_ptr<Login>> findLogin(const Service& service, const Request& request)
{
    if (service.renewedTokens.contains(sessionToken(request))) {
        return expiry(sessionTokenExpired);
    }
    const auto login = service.logins.value(sessionToken(request));
    if (!login || login->expiredWith != 0) {
        return expiry(login ? login->expiredWith : 390111);
    }
    return login;
}

void expireLogins(Service& service, int code)
{
    for (const auto& login : std::as_const(service.logins)) {
        login->expiredWith = code;
    }
}

void routeSessionCalls(Transport& transport, Service& service)
{
    transport.Post("/session/token-request", handler(service, renewToken));
    transport.Post("/session/v1/login-request", handler(service, logIn));
    transport.Post("/session(/heartbeat)?", handler(service, keepOrEndSession));
}

} // namespace snowdesk::sandbox
