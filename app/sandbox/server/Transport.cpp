#include "app/sandbox/server/Transport.h"

#include <poll.h>

namespace snowdesk::sandbox {
namespace {

thread_local socket_t currentSocket = INVALID_SOCKET;

class ThreadPerConnection : public httplib::TaskQueue {
public:
    void enqueue(std::function<void()> serve) override { std::thread(std::move(serve)).detach(); }
    void shutdown() override {}
};

bool waitFor(short events, int timeoutMs)
{
    pollfd watched{currentSocket, events, 0};
    return poll(&watched, 1, timeoutMs) > 0;
}

} // namespace

Transport::Transport()
{
    new_task_queue = [] { return new ThreadPerConnection; };
    set_tcp_nodelay(true);
    set_payload_max_length(size_t(256) * 1024 * 1024);
    set_keep_alive_timeout(3600);
    set_keep_alive_max_count(std::numeric_limits<int>::max());
    // The library's default, SO_REUSEPORT, would let two sandboxes share a port.
    set_socket_options([](socket_t socket) {
        const int on = 1;
        setsockopt(socket, SOL_SOCKET, SO_REUSEADDR, &on, sizeof on);
    });
}

int Transport::bindLoopback(int preferred)
{
    const std::string host = "127.0.0.1";
    const int port = preferred > 0 && bind_to_port(host, preferred) ? preferred : bind_to_any_port(host);
    // The library is compiled with a backlog of 5, and a client beyond it would wait a second.
    return ::listen(svr_sock_, SOMAXCONN) == 0 ? port : -1;
}

void Transport::dropConnection()
{
    ::shutdown(currentSocket, SHUT_RDWR);
}

bool Transport::clientHasGone()
{
    return waitFor(POLLRDHUP, 0);
}

bool Transport::process_and_close_socket(socket_t socket)
{
    currentSocket = socket;
    bool closed = false;
    const auto serve = [&](httplib::Stream& stream) {
        // Compressing a reply for loopback only costs time.
        return process_request(stream, false, closed,
                               [](httplib::Request& request) { request.headers.erase("Accept-Encoding"); });
    };
    while (
        !closed && waitFor(POLLIN, -1) &&
        httplib::detail::process_client_socket(socket, read_timeout_sec_, 0, write_timeout_sec_, 0, serve)) {
    }
    return ::close(socket) == 0;
}

} // namespace snowdesk::sandbox
