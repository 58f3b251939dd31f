#pragma once

#include "app/sandbox/driver/Settings.h"
#include "app/sandbox/driver/Table.h"
#include "core/base/Json.h"

#include <memory>
#include <mutex>

namespace httplib {
class Client;
}

namespace snowdesk::sandbox::driver {

// A signed-in session with the sandbox. It sends each request once, whatever becomes of it.
class Link {
public:
    Link();
    ~Link();

    Status open(const Settings& settings);
    void close();

    // Any number of threads may call these at once.
    Result<Table> execute(const QString& text, const QString& requestId);
    Status abort(const QString& requestId);

private:
    // Gives the reply's "data".
    Result<Json> post(const QString& path, const Json& body);
    std::unique_ptr<httplib::Client> takeClient();

    int m_port = 0;
    QString m_token;
    std::mutex m_mutex;
    std::vector<std::unique_ptr<httplib::Client>> m_idleClients;
};

} // namespace snowdesk::sandbox::driver
