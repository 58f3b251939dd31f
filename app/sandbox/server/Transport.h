#pragma once

#include <httplib.h>

namespace snowdesk::sandbox {

// An HTTP server on 127.0.0.1 with a thread for each connection, which it keeps open for as long as the
// client does.
class Transport : public httplib::Server {
public:
    Transport();

    // The port bound: `preferred` if it is free, else any. Negative on failure.
    int bindLoopback(int preferred);

    // About the connection whose request the calling thread is handling.
    static void dropConnection();
    static bool clientHasGone();

private:
    bool process_and_close_socket(socket_t socket) override;
};

} // namespace snowdesk::sandbox
