#include "app/sandbox/catalog/Channels.h"
#include "app/sandbox/server/Routes.h"
#include "core/sql/Names.h"

#include <QDateTime>

namespace snowdesk::sandbox {
namespace {

struct StatusRequest {
    Path pipe;
    QStringList names;
};

void replyError(Response& response, const Variants& variants, int status, const QString& code,
                const QString& message)
{
    const Json bodies = {
        {"code", {{"code", code}, {"message", message}}},
        {"error_code", {{"code", QString::number(status)}, {"error_code", code}, {"message", message}}},
        {"numeric", {{"code", QString::number(390000 + status)}, {"message", message}}},
        {"string", message},
        {"result_handler", {{"result_handler", code}, {"message", message}}},
    };
    reply(response, bodies.value(variants.value("errorBody").toStdString(), Json()), status);
    if (variants.is("errorBody", "html")) {
        response.set_content("<html><body><h1>" + std::to_string(status) + "</h1></body></html>",
                             "text/html");
    }
}

void replyUnauthorized(Response& response, const Variants& variants)
{
    replyError(response, variants, 401, "390144", "The token is invalid.");
}

void replyText(Response& response, const QString& form, const char* key, const QString& text)
{
    if (form == "json") {
        return reply(response, {{key, text}});
    }
    response.set_content(text.toStdString(), "text/plain");
}

// Counts the call, and gives the variants in force.
Variants noteCall(Service& service, const QString& counter)
{
    const std::lock_guard lock(service.mutex);
    ++service.account.counters["restCalls"];
    ++service.account.counters[counter];
    return service.account.variants;
}

QString ingestHost(const Service& service)
{
    return QString("127.0.0.1:%1").arg(service.port);
}

bool holdsAccessToken(const Service& service, const Request& request)
{
    return bearerToken(request) == service.credentials.accessToken;
}

// The header that names the kind of token is optional, but may not be wrong.
bool isSignedIn(const Service& service, const Request& request)
{
    const std::string kind = request.get_header_value("X-Snowflake-Authorization-Token-Type");
    if (holdsAccessToken(service, request)) {
        return kind.empty() || kind == "PROGRAMMATIC_ACCESS_TOKEN" || kind == "OAUTH";
    }
    return (kind.empty() || kind == "KEYPAIR_JWT") && service.credentials.acceptsJwt(bearerToken(request));
}

bool grantFitsCredential(const Service& service, const Request& request)
{
    const std::string grant = request.get_param_value("grant_type");
    if (!holdsAccessToken(service, request)) {
        return grant == "urn:ietf:params:oauth:grant-type:jwt-bearer";
    }
    const bool oauth = request.get_header_value("X-Snowflake-Authorization-Token-Type") == "OAUTH";
    return grant == "urn:ietf:params:oauth:grant-type:token-exchange" &&
           request.get_param_value("subject_token_type") ==
               (oauth ? "urn:ietf:params:oauth:token-type:access_token" : "programmatic_access_token");
}

// Nothing when the scope is not the ingest host, with at most a role after it. A JWT may name the role too.
std::optional<QString> roleAskedFor(const Service& service, const Request& request)
{
    const QString prefix = "session:role:";
    const QStringList scope = QString::fromStdString(request.get_param_value("scope")).split(' ');
    const QByteArray claims = QByteArray::fromBase64(bearerToken(request).section('.', 1, 1).toLatin1(),
                                                     QByteArray::Base64UrlEncoding);
    const QString asked = scope.value(1, textAt(parseJson(claims).value_or(Json::object()), "scp"));
    if (scope.first() != ingestHost(service) || scope.size() > 2 ||
        !(asked.isEmpty() || asked.startsWith(prefix))) {
        return std::nullopt;
    }
    return asked.isEmpty() ? defaultRole : asked.sliced(prefix.size());
}

void hostname(Service& service, const Request& request, Response& response)
{
    const Variants variants = noteCall(service, "hostnameCalls");
    if (!isSignedIn(service, request)) {
        return replyUnauthorized(response, variants);
    }
    replyText(response, variants.value("hostnameReply"), "hostname", ingestHost(service));
}

void scopedToken(Service& service, const Request& request, Response& response)
{
    const Variants variants = noteCall(service, "tokenCalls");
    if (!isSignedIn(service, request)) {
        return replyUnauthorized(response, variants);
    }
    const std::optional<QString> role = roleAskedFor(service, request);
    const std::lock_guard lock(service.mutex);
    if (!grantFitsCredential(service, request) || !role ||
        !service.account.catalog.find(Kind::Role, {*role})) {
        return replyError(response, variants, 400, "invalid_request",
                          "The grant type or the scope is not valid.");
    }
    const std::chrono::seconds life(service.scopedTokenSeconds);
    const QString token = variants.is("scopedToken", "jwt")
                              ? service.credentials.key.sign(randomSecret(), life)
                              : randomSecret();
    service.scopedTokens.insert(token, now() + std::chrono::milliseconds(life).count());
    service.scopedRoles.insert(token, *role);
    replyText(response, variants.value("tokenReply"), "token", token);
}

Json textOrNull(const QString& text)
{
    return text.isEmpty() ? Json() : Json(text);
}

void addErrorTime(Json& status, const QString& form, const QString& time)
{
    Json& member = status[form == "suffixed" ? "last_error_timestamp_ms" : "last_error_timestamp"];
    if (!time.isEmpty() && form != "null") {
        const QDateTime moment = QDateTime::fromMSecsSinceEpoch(time.toLongLong(), Qt::UTC);
        member = form == "rfc3339" ? Json(moment.toString(Qt::ISODateWithMs)) : Json(time.toLongLong());
    }
}

Json channelStatus(const Object& channel, const Variants& variants)
{
    const Properties state = channelAt(channel, now());
    const qint64 inserted = state["rowsInserted"].toLongLong();
    const qint64 rejected = state["rowsRejected"].toLongLong();
    Json status;
    status["channel_status_code"] =
        state["status"] == "SUCCESS" ? variants.value("healthyCode") : state["status"];
    status["database_name"] = channel.path[0];
    status["schema_name"] = channel.path[1];
    status["pipe_name"] = channel.path[2];
    status["channel_name"] = channel.path[3];
    status[variants.value("offsetKey").toStdString()] = textOrNull(state["offset"]);
    status["rows_inserted"] = inserted;
    status["rows_parsed"] = inserted + rejected;
    status["last_error_offset_upper_bound"] = textOrNull(state["errorOffset"]);
    status["last_error_message"] = textOrNull(state["errorMessage"]);
    status["snowflake_avg_processing_latency_ms"] = state["latencyMs"].toLongLong();
    addErrorTime(status, variants.value("errorTime"), state["errorTime"]);
    if (!variants.is("errorCountKey", "absent")) {
        status[variants.value("errorCountKey").toStdString()] = rejected;
    }
    if (variants.is("createdOn", "present")) {
        status["created_on_ms"] = channel.created;
    }
    return status;
}

// Names in the address ignore case, and may be quoted.
const Object* findPipe(const Catalog& catalog, const Path& written)
{
    Path exact;
    for (const QString& part : written) {
        exact.append(part.startsWith('"') ? sql::parseName(part).value_or(Path{part}).first() : part);
    }
    if (const Object* pipe = catalog.find(Kind::Pipe, exact)) {
        return pipe;
    }
    for (const Object* pipe : catalog.under(Kind::Pipe, {})) {
        if (pipe->path.join('/').compare(exact.join('/'), Qt::CaseInsensitive) == 0) {
            return pipe;
        }
    }
    return nullptr;
}

std::optional<QList<Object>> findChannels(Service& service, const StatusRequest& request)
{
    const std::lock_guard lock(service.mutex);
    const Object* pipe = findPipe(service.account.catalog, request.pipe);
    if (!pipe) {
        return std::nullopt;
    }
    const QString unknown = service.account.variants.value("unknownChannel");
    QList<Object> channels;
    for (const QString& name : request.names) {
        if (const Object* channel = service.account.catalog.find(Kind::Channel, pipe->path + Path{name})) {
            channels.append(*channel);
        } else if (unknown != "absent") {
            channels.append({Kind::Channel, pipe->path + Path{name}, {{"status", unknown}}});
        }
    }
    return channels;
}

bool mayReadStatus(Service& service, const QString& token, const Variants& variants)
{
    if (const std::lock_guard lock(service.mutex); service.scopedTokens.contains(token)) {
        return service.scopedTokens[token] > now();
    }
    return variants.is("statusWithPlainJwt", "accepted") && service.credentials.acceptsJwt(token);
}

bool roleMayReadStatus(Service& service, const QString& token, const Variants& variants)
{
    const std::lock_guard lock(service.mutex);
    return variants.is("statusRole", "any") ||
           variants.is("statusRole", service.scopedRoles.value(token, defaultRole));
}

// Whether a fault has answered in the pipe's place.
bool answerWithFault(Service& service, const Path& pipe, const Variants& variants, Response& response)
{
    std::unique_lock lock(service.mutex);
    const std::optional<Fault> fault =
        trigger(service.account.faults, Fault::Effect::PipeReply, pipe.join('.'));
    lock.unlock();
    if (!fault) {
        return false;
    }
    std::this_thread::sleep_for(std::chrono::milliseconds(fault->delayMs));
    if (fault->retryAfter > 0) {
        response.set_header("Retry-After", std::to_string(fault->retryAfter));
    }
    if (fault->error.code != 0) {
        replyError(response, variants, fault->error.code, fault->error.sqlState, fault->error.message);
    }
    if (fault->body) {
        response.set_content(fault->body->toStdString(), "application/json");
    }
    return fault->error.code != 0 || fault->body;
}

void bulkStatus(Service& service, const Request& request, Response& response)
{
    const Variants variants = noteCall(service, "statusCalls");
    if (!mayReadStatus(service, bearerToken(request), variants)) {
        return replyUnauthorized(response, variants);
    }
    if (!roleMayReadStatus(service, bearerToken(request), variants)) {
        return replyError(response, variants, 403, "ERR_NOT_AUTHORIZED", "The role lacks a privilege.");
    }
    StatusRequest wanted;
    for (size_t part = 1; part <= 3; ++part) {
        wanted.pipe.append(QString::fromStdString(request.matches[part]));
    }
    try {
        wanted.names = bodyOf(request).at("channel_names").get<QStringList>();
    } catch (const Json::exception&) {
        return replyError(response, variants, 400, "ERR_INVALID_REQUEST",
                          "channel_names must be a list of names.");
    }
    if (answerWithFault(service, wanted.pipe, variants, response)) {
        return;
    }
    const auto channels = findChannels(service, wanted);
    if (!channels) {
        return replyError(response, variants, 404, "ERR_PIPE_DOES_NOT_EXIST_OR_NOT_AUTHORIZED",
                          "The pipe does not exist or is not authorized.");
    }
    Json body = {{"channel_statuses", Json::object()}};
    for (const Object& channel : *channels) {
        const QString key = variants.is("replyKeys", "upper") ? channel.path[3].toUpper() : channel.path[3];
        body["channel_statuses"][key.toStdString()] = channelStatus(channel, variants);
    }
    reply(response, body);
}

// Opening or dropping a channel would cut off its writer. The count lets a test show that nothing tried.
void refuseWrite(Service& service, const Request&, Response& response)
{
    replyError(response, noteCall(service, "channelWrites"), 405, "ERR_NOT_SIMULATED",
               "The sandbox does not open, drop or append to channels.");
}

httplib::Server::Handler requiringAccept(Service& service,
                                         void (*handle)(Service&, const Request&, Response&))
{
    return [&service, handle](const Request& request, Response& response) {
        if (request.get_header_value("Accept").empty()) {
            return reply(response, {{"code", "391902"}, {"message", "The request has no Accept header."}},
                         400);
        }
        handle(service, request, response);
    };
}

} // namespace

void routeStreamingCalls(Transport& transport, Service& service)
{
    transport.Get("/v2/streaming/hostname", requiringAccept(service, hostname));
    transport.Post("/oauth/token", requiringAccept(service, scopedToken));
    transport.Post("/v2/streaming/databases/([^/]+)/schemas/([^/]+)/pipes/(.+):bulk-channel-status",
                   requiringAccept(service, bulkStatus));
    transport.Post("/v2/streaming/data/.*", handler(service, refuseWrite));
    transport.Put("/v2/streaming/.*", handler(service, refuseWrite));
    transport.Delete("/v2/streaming/.*", handler(service, refuseWrite));
}

} // namespace snowdesk::sandbox
