#pragma once

#include "app/sandbox/demo/Demo.h"
#include "app/sandbox/server/Service.h"

namespace snowdesk::sandbox {

// The folder that holds a sandbox. It also serves as SNOWFLAKE_HOME.
class Home {
public:
    // Takes the folder for this process. A new sandbox gets `scale`; an existing one keeps its own.
    static Result<Home> open(const QString& folder, const Scale& scale);

    Result<Credentials> credentials() const;
    Status load(Account& account) const;
    int lastPort() const { return m_port; }
    // Writes the profile for the running service. Until this is done a new sandbox counts as not yet made.
    Status publish(const Service& service, const QString& driver) const;

private:
    Status readState(const Scale& wanted);
    QString path(const QString& name) const { return m_folder + '/' + name; }

    QString m_folder;
    bool m_isNew = true;
    Scale m_scale;
    qint64 m_created = now();
    int m_port = 0;
    QString m_password = randomSecret();
    QString m_accessToken = randomSecret();
};

} // namespace snowdesk::sandbox
