#include "app/sandbox/server/Server.h"

#include "app/sandbox/server/Routes.h"

namespace snowdesk::sandbox {

Status startServing(Service& service, int preferredPort)
{
    const auto transport = std::make_shared<Transport>();
    transport->set_pre_routing_handler([&service](const Request& request, Response&) {
        if (!request.path.starts_with("/sandbox/")) {
            std::this_thread::sleep_for(std::chrono::milliseconds(service.latencyMs));
        }
        return Transport::HandlerResponse::Unhandled;
    });
    routeSessionCalls(*transport, service);
    routeStatementCalls(*transport, service);
    routeStorageCalls(*transport, service);
    routeStreamingCalls(*transport, service);
    routeControlCalls(*transport, service);

    service.port = transport->bindLoopback(preferredPort);
    if (service.port < 0) {
        return fail("No port on 127.0.0.1 could be opened.");
    }
    std::thread([transport] { transport->listen_after_bind(); }).detach();
    return {};
}

} // namespace snowdesk::sandbox
