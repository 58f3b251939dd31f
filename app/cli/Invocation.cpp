#include "app/cli/Invocation.h"

#include "app/cli/SecretPrompt.h"
#include "core/account/Profiles.h"
#include "core/workspace/Destination.h"

namespace snowdesk::cli {

Invocation::Invocation(QHash<QString, QStringList> arguments, std::stop_token stop, bool takesAnyConnection)
    : m_arguments(std::move(arguments)), m_stop(std::move(stop)), m_takesAnyConnection(takesAnyConnection)
{
}

Result<HeldLock> Invocation::lockEdits() const
{
    TRY_LET(root, Project::rootOf(has("--project") ? value("--project") : "."));
    return snowdesk::lockEdits(root, m_stop);
}

Result<Project> Invocation::project() const
{
    TRY_LET(opened, Project::open(has("--project") ? value("--project") : "."));
    m_project = opened;
    return std::move(opened);
}

Result<QString> Invocation::connectionName() const
{
    if (!has("--environment")) {
        return value("--connection");
    }
    TRY_LET(opened, lastProject());
    return connectionOf(opened, value("--environment"), value("--connection"));
}

Result<Profile> Invocation::profile() const
{
    TRY_LET(name, connectionName());
    TRY_LET(profiles, Profiles::read(snowflakeHome()));
    TRY_LET(found, profiles.find(name));
    if (const auto opened = m_takesAnyConnection ? fail(Error()) : lastProject()) {
        TRY(checkHasEnvironment(*opened, found));
    }
    return found;
}

Result<Profile> Invocation::profileWithSecret() const
{
    TRY_LET(chosen, profile());
    return withSecret(chosen);
}

Result<std::shared_ptr<Connection>> Invocation::connection()
{
    if (!m_connection) {
        TRY_LET(chosen, profileWithSecret());
        TRY_LET(opened, Connection::open(chosen, m_stop));
        m_connection = opened;
    }
    return m_connection;
}

} // namespace snowdesk::cli
