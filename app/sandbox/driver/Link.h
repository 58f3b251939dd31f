#pragma once

#include "app/sandbox/driver/Settings.h"
#include "app/sandbox/driver/Table.h"

#include <memory>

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

    Result<Table> execute(const QString& text, const QString& requestId);
    // Safe while another thread is in execute().
    Status abort(const QString& requestId) const;

private:
    std::unique_ptr<httplib::Client> connect() const;

    int m_port = 0;
    QString m_token;
    std::unique_ptr<httplib::Client> m_client;
};

} // namespace snowdesk::sandbox::driver
