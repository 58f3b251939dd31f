#pragma once

#include "app/sandbox/engine/Rows.h"
#include "app/sandbox/server/Service.h"
#include "app/sandbox/server/Transport.h"
#include "core/base/Json.h"

namespace snowdesk::sandbox {

using httplib::Request;
using httplib::Response;

void routeSessionCalls(Transport& transport, Service& service);
void routeStatementCalls(Transport& transport, Service& service);
void routeStorageCalls(Transport& transport, Service& service);
void routeStreamingCalls(Transport& transport, Service& service);
void routeControlCalls(Transport& transport, Service& service);

// Call these two with the mutex held.
void expireLogins(Service& service, int code);
Result<std::shared_ptr<Login>> findLogin(const Service& service, const Request& request);

// The two forms of a reply to a driver.
void replyWith(Response& response, Json data);
void replyRefusal(Response& response, const Error& error, const QString& queryId = {});

// The "data" of the reply to a statement.
Json resultData(const Answer& answer);
// The "stageInfo" that sends a driver to the storage calls for a folder of a stage.
Json cloudStage(const Service& service, const QString& folder);

// The request's body; null when it is not JSON.
inline Json bodyOf(const Request& request)
{
    return parseJson(QByteArray::fromStdString(request.body)).value_or(Json());
}

inline void reply(Response& response, const Json& body, int status = 200)
{
    response.status = status;
    response.set_content(toBytes(body).toStdString(), "application/json");
}

inline QString bearerToken(const Request& request)
{
    const QString header = QString::fromStdString(request.get_header_value("Authorization"));
    return header.startsWith("Bearer ") ? header.section(' ', 1) : QString();
}

inline httplib::Server::Handler handler(Service& service, void (*handle)(Service&, const Request&, Response&))
{
    return [&service, handle](const Request& request, Response& response) {
        handle(service, request, response);
    };
}

} // namespace snowdesk::sandbox
