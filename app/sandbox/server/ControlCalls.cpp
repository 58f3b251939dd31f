#include "app/sandbox/catalog/Channels.h"
#include "app/sandbox/engine/Connector.h"
#include "app/sandbox/engine/Engine.h"
#include "app/sandbox/server/Routes.h"

// The switches that tests set. docs/sandbox.md is their reference.
namespace snowdesk::sandbox {
namespace {

using Effect = Fault::Effect;

struct Control {
    QString keys; // the members it takes, with spaces between them; "*" when it checks them itself
    Result<Json> (*apply)(Service&, const Properties&);
};

Result<Json> addFault(Service& service, const Properties& request, Fault fault)
{
    fault.match = QRegularExpression(request["match"], QRegularExpression::CaseInsensitiveOption |
                                                           QRegularExpression::DotMatchesEverythingOption);
    if (!fault.match.isValid()) {
        return fail("match is not a regular expression: " + fault.match.errorString());
    }
    fault.skip = request.value("nth", "1").toLongLong() - 1;
    fault.times = request.value("times", "1").toLongLong();
    service.account.faults.append(fault);
    return Json::object();
}

Result<Json> addTimedFault(Service& service, const Properties& request, Effect before, Effect after)
{
    const QString when = request.value("when", "before");
    if (when != "before" && when != "after") {
        return fail("when is before or after.");
    }
    return addFault(service, request, {when == "before" ? before : after});
}

Result<Json> dropConnection(Service& service, const Properties& request)
{
    return addTimedFault(service, request, Effect::DropBefore, Effect::DropAfter);
}

Result<Json> hangStatement(Service& service, const Properties& request)
{
    return addTimedFault(service, request, Effect::HangBefore, Effect::HangAfter);
}

Result<Json> failStatement(Service& service, const Properties& request)
{
    const Error error{.message = request.value("message", "SQL execution internal error."),
                      .code = request.value("code", "603").toInt(),
                      .sqlState = request.value("sqlState", "XX000")};
    return addFault(service, request, {.effect = Effect::Fail, .error = error});
}

Result<Json> expireSessions(Service& service, const Properties& request)
{
    const int code = request.value("code", "390114").toInt();
    if (request.contains("match") || request.contains("nth")) {
        return addFault(service, request, {.effect = Effect::Expire, .error = {.code = code}});
    }
    expireLogins(service, code);
    return Json::object();
}

Result<Json> disturbPipe(Service& service, const Properties& request)
{
    Fault fault{.effect = Effect::PipeReply,
                .error = {.message = request.value("message", "Try again later."),
                          .code = request["status"].toInt(),
                          .sqlState = request.value("code", "ERR_GENERAL_EXCEPTION_RETRY_REQUEST")},
                .delayMs = request["delayMs"].toInt(),
                .retryAfter = request["retryAfter"].toInt()};
    if (request.contains("body")) {
        fault.body = request["body"].toUtf8().repeated(request.value("repeat", "1").toInt());
    }
    return addFault(service, request, fault);
}

Result<Json> setLatency(Service& service, const Properties& request)
{
    service.latencyMs = request["ms"].toInt();
    return Json::object();
}

Result<Json> expireTokens(Service& service, const Properties& request)
{
    service.scopedTokens.clear();
    service.scopedTokenSeconds =
        request.value("seconds", QString::number(service.scopedTokenSeconds)).toInt();
    return Json::object();
}

Result<Json> release(Service& service, const Properties&)
{
    ++service.releases;
    service.hangsChanged.notify_all();
    return Json::object();
}

Result<Json> reset(Service& service, const Properties& request)
{
    service.account.faults.clear();
    service.account.variants = {};
    return release(service, request);
}

Result<Json> setVariants(Service& service, const Properties& request)
{
    for (const auto& [name, form] : request.asKeyValueRange()) {
        TRY(service.account.variants.set(name, form));
    }
    return Json::object();
}

Result<Json> setChannels(Service& service, const Properties& request)
{
    TRY(changeChannels(service.account.catalog, request));
    TRY(service.account.catalog.commit());
    return Json::object();
}

Result<Json> setConnector(Service& service, const Properties& request)
{
    TRY(changeConnector(service.account.catalog, request));
    TRY(service.account.catalog.commit());
    return Json::object();
}

// As a colleague would, in a session of their own.
Result<Json> runSql(Service& service, const Properties& request)
{
    Session session{.warehouse = defaultWarehouse};
    TRY_LET(result, runStatement(service.account, session, request["text"]));
    Json rows = Json::array();
    for (const Row& row : result.rows) {
        Json& named = rows.emplace_back();
        for (qsizetype index = 0; index < row.size(); ++index) {
            named[result.fields[index].name.toStdString()] =
                row[index].text ? Json(*row[index].text) : Json();
        }
    }
    return Json{{"rows", rows}};
}

Result<Json> readCounters(Service& service, const Properties&)
{
    Json counters = {{"sessions", service.logins.size()}};
    for (const char* name :
         {"logins", "refusedLogins", "renewals", "repeats", "statements", "warehouseStatements", "hanging",
          "restCalls", "hostnameCalls", "tokenCalls", "statusCalls", "channelWrites"}) {
        counters[name] = service.account.counters.value(name);
    }
    return counters;
}

Result<Json> readLog(Service& service, const Properties& request)
{
    Json statements = Json::array();
    for (const Query& query : service.account.history) {
        if (query.session != 0 && (!query.nested || request["nested"] == "true")) {
            statements.push_back({{"text", query.text},
                                  {"session", QString::number(query.session)},
                                  {"warehouse", query.warehouse},
                                  {"tag", query.tag},
                                  {"nested", query.nested},
                                  {"error", query.error ? query.error->code : 0}});
        }
    }
    if (request["clear"] == "true") {
        service.account.history.clear();
    }
    return Json{{"statements", statements}};
}

Result<Json> applyControl(Service& service, const QString& name, const Json& body)
{
    static const QHash<QString, Control> controls = {
        {"latency", {"ms", setLatency}},
        {"drop", {"match nth times when", dropConnection}},
        {"hang", {"match nth times when", hangStatement}},
        {"release", {"", release}},
        {"fail", {"match nth times code sqlState message", failStatement}},
        {"expire", {"match nth times code", expireSessions}},
        {"pipe", {"match nth times status code message retryAfter delayMs body repeat", disturbPipe}},
        {"tokens", {"seconds", expireTokens}},
        {"variants", {"*", setVariants}},
        {"reset", {"", reset}},
        {"channel", {"*", setChannels}},
        {"connector", {"*", setConnector}},
        {"sql", {"text", runSql}},
        {"counters", {"", readCounters}},
        {"log", {"nested clear", readLog}},
    };
    if (!controls.contains(name) || !body.is_object()) {
        return fail(body.is_object() ? QString("There is no control %1.").arg(name)
                                     : "The body must be a JSON object.");
    }
    const Control control = controls[name];
    const Properties request = propertiesOf(body);
    for (const QString& key : request.keys()) {
        if (control.keys != "*" && !control.keys.split(' ').contains(key)) {
            return fail(QString("The control %1 takes no %2.").arg(name, key));
        }
    }
    const std::lock_guard lock(service.mutex);
    return control.apply(service, request);
}

void control(Service& service, const Request& request, Response& response)
{
    if (bearerToken(request) != service.credentials.accessToken) {
        return reply(response, {{"error", "Send the sandbox's access token as a bearer token."}}, 401);
    }
    const Result<Json> result =
        applyControl(service, QString::fromStdString(request.matches[1]), bodyOf(request));
    result ? reply(response, *result)
           : reply(response, {{"error", result.error().text()}, {"code", result.error().code}}, 400);
}

} // namespace

void routeControlCalls(Transport& transport, Service& service)
{
    transport.Post("/sandbox/(\\w+)", handler(service, control));
}

} // namespace snowdesk::sandbox
