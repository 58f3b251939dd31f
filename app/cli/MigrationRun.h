#pragma once

#include "app/cli/Invocation.h"
#include "app/cli/Output.h"
#include "core/workspace/Migrating.h"

namespace snowdesk::cli {

// The tables that a command is about, kept current as it edits the project and looks at the account.
class MigrationRun {
public:
    static Result<MigrationRun> offline(Invocation& call) { return open(call, nullptr); }

    static Result<MigrationRun> online(Invocation& call);

    const Project& project() const { return m_project; }
    const migration::Progress& progress() const { return m_progress; }
    const migration::Survey& survey() const { return m_survey; }
    const QStringList& names() const { return m_names; }

    QList<migration::TableState> tables() const;
    Status save(const std::function<Result<FileEdits>()>& make);
    Status look();

    // Until every gate of the step is open, an alarm is raised, or the time is up.
    Status watch(migration::Phase phase, double seconds);

    // Passes the step's gates if asked to, and prints where the tables stand.
    Result<Exit> finish(migration::Phase phase, const Json& extra = Json::object());

private:
    static Result<MigrationRun> open(Invocation& call, Connection* connection);
    Status choose(const QString& glob);
    Status pass(const migration::Passing& passing);

    // Why each gate is closed; nothing once waiting is of no use.
    QStringList waitingFor(migration::Phase phase) const;

    Invocation* m_call = nullptr;
    Project m_project;
    Connection* m_connection = nullptr;
    migration::Progress m_progress;
    migration::Survey m_survey;
    QStringList m_names;
};

} // namespace snowdesk::cli
