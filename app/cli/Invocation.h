#pragma once

#include "app/cli/Command.h"
#include "core/account/Connection.h"
#include "core/base/Lock.h"
#include "core/workspace/Project.h"

#include <QHash>

namespace snowdesk::cli {

// One run of a command: its arguments, and the project and connection that they name, opened on first use.
class Invocation {
public:
    Invocation(QHash<QString, QStringList> arguments, std::stop_token stop, bool takesAnyConnection);

    bool has(const QString& name) const { return m_arguments.contains(name); }
    QString value(const QString& name) const { return values(name).value(0); }
    std::optional<QString> given(const QString& name) const
    {
        return has(name) ? std::optional(value(name)) : std::nullopt;
    }
    QStringList values(const QString& name) const { return m_arguments.value(name); }
    // Of an option that is checked to be one.
    double number(const QString& name, double otherwise) const
    {
        return has(name) ? value(name).toDouble() : otherwise;
    }
    bool json() const { return has("--json"); }

    // Set by Ctrl+C.
    const std::stop_token& stop() const { return m_stop; }

    Result<Project> project() const;
    // What --connection or --environment names; empty with neither.
    Result<QString> connectionName() const;
    // A command that edits the project takes this before it reads the project.
    Result<HeldLock> lockEdits() const;
    Result<Profile> profile() const;
    // May ask at the terminal.
    Result<Profile> profileWithSecret() const;
    Result<std::shared_ptr<Connection>> connection();

private:
    Result<Project> lastProject() const { return m_project ? *m_project : project(); }

    QHash<QString, QStringList> m_arguments;
    std::stop_token m_stop;
    bool m_takesAnyConnection;
    mutable std::optional<Project> m_project;
    std::shared_ptr<Connection> m_connection;
};

} // namespace snowdesk::cli
