#include "app/cli/Invocation.h"

#include "app/cli/SecretPrompt.h"
#include "core/account/Profiles.h"

namespace snowdesk::cli {

Invocation::Invocation(QHash<QString, QStringList> arguments, std::stop_token stop)
    : m_arguments(std::move(arguments)), m_stop(std::move(stop))
{
}

Result<Project> Invocation::project() const
{
    return Project::open(has("--project") ? value("--project") : ".");
}

Result<Profile> Invocation::profile() const
{
    TRY_LET(profiles, Profiles::read(snowflakeHome()));
    return profiles.find(value("--connection"));
}

Result<Profile> Invocation::profileWithSecret() const
{
    TRY_LET(chosen, profile());
    return withSecret(chosen);
}

Result<Connection*> Invocation::connection()
{
    if (!m_connection) {
        TRY_LET(chosen, profileWithSecret());
        TRY_LET(opened, Connection::open(chosen, m_stop));
        m_connection = opened;
    }
    return m_connection.get();
}

} // namespace snowdesk::cli
