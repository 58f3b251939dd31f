#include "app/cli/MigrationRun.h"

#include "app/cli/MigrateOutput.h"
#include "core/base/Text.h"

#include <QDeadlineTimer>
#include <QSet>

#include <condition_variable>

namespace snowdesk::cli {

using migration::Phase;
using migration::TableState;

Result<MigrationRun> MigrationRun::online(Invocation& call)
{
    TRY(call.project());
    TRY_LET(connection, call.connection());
    TRY_LET(run, open(call, connection.get()));
    TRY(run.look());
    return run;
}

QList<TableState> MigrationRun::tables() const
{
    const QSet<QString> chosen(m_names.begin(), m_names.end());
    QList<TableState> all = listTables(m_progress, m_survey);
    all.removeIf([&](const TableState& table) { return !chosen.contains(table.name); });
    return all;
}

Status MigrationRun::save(const std::function<Result<FileEdits>()>& make)
{
    const auto lock = m_call->lockEdits();
    TRY(lock);
    TRY_LET(edits, make());
    TRY(applyEdits(edits));
    TRY_LET(progress, migration::readProgress(m_project));
    m_progress = std::move(progress);
    return {};
}

Status MigrationRun::look()
{
    TRY_LET(survey,
            lookAt(m_names, *m_connection, m_connection->profile(), m_progress, m_survey, m_call->stop()));
    m_survey = std::move(survey);
    return save([&] { return raiseAlarms(m_project, m_survey); });
}

Status MigrationRun::watch(Phase phase, double seconds)
{
    const QDeadlineTimer deadline(qint64(seconds * 1000));
    QStringList told;
    for (QStringList closed = waitingFor(phase); !closed.isEmpty() && !deadline.hasExpired();
         closed = waitingFor(phase)) {
        if (std::exchange(told, closed) != closed) {
            tell(closed.first() +
                 (closed.size() > 1 ? " (+" + counted(closed.size() - 1, "table") + ')' : ""));
        }
        std::mutex mutex;
        std::unique_lock lock(mutex);
        std::condition_variable_any().wait_for(lock, m_call->stop(), lookInterval(m_progress),
                                               [] { return false; });
        TRY(look());
    }
    return {};
}

Status MigrationRun::pass(const migration::Passing& passing)
{
    TRY_LET(fresh, lookBeforePassing(m_project, *m_connection, m_connection->profile(), m_survey, passing,
                                     m_call->stop()));
    return save([&] { return passGates(m_project, fresh, passing); });
}

Result<Exit> MigrationRun::finish(Phase phase, const Json& extra)
{
    const bool passing = m_call->has("--pass") || m_call->has("--force");
    const QString reason = m_call->value("--force").trimmed();
    const Status passed = passing ? pass({m_names, phase, reason}) : Status();
    if (passing) {
        TRY(look());
    }
    const QList<TableState> now = tables();
    if (m_call->json()) {
        Json result = migrationJson(now, phase);
        result.update(extra);
        printJson(result);
    } else {
        printMigration(now, phase);
    }
    if (!passed) {
        tell("error: " + passed.error().text());
    }
    const bool held = std::ranges::any_of(now, [&](const TableState& table) {
        const bool here = table.progress.phase == phase;
        return here && (passing || (phase >= Phase::Stop && !table.gate.open));
    });
    const bool alarmed =
        !passing && std::ranges::any_of(now, [](const auto& table) { return !table.alarms.isEmpty(); });
    return !passed || held || alarmed ? Exit::Failure : Exit::Success;
}

Result<MigrationRun> MigrationRun::open(Invocation& call, Connection* connection)
{
    TRY_LET(project, call.project());
    MigrationRun run;
    run.m_call = &call;
    run.m_project = project;
    run.m_connection = connection;
    TRY(run.save([&] { return FileEdits(); }));
    if (connection) {
        TRY_LET(survey, discoverTables(*connection, run.m_progress, {}, call.stop()));
        run.m_survey = std::move(survey);
    }
    if (!run.m_survey.complete) {
        tell("warning: " + migration::cutOffWarning);
    }
    TRY(run.choose(call.has("--table") ? call.value("--table") : "*"));
    return run;
}

Status MigrationRun::choose(const QString& glob)
{
    for (const TableState& table : listTables(m_progress, m_survey)) {
        const sql::ObjectName& name = table.progress.table;
        const QStringList spellings = {table.name, name.schema + '.' + name.name, name.name};
        if (std::ranges::any_of(spellings, [&](const QString& text) { return matchesGlob(glob, text); })) {
            m_names.append(table.name);
        }
    }
    return m_names.isEmpty() && glob != u"*" ? fail("No table of the migration matches " + glob + '.')
                                             : Status();
}

QStringList MigrationRun::waitingFor(Phase phase) const
{
    QStringList closed;
    for (const TableState& table : tables()) {
        if (table.progress.phase == phase && !table.alarms.isEmpty()) {
            return {};
        }
        if (table.progress.phase == phase && !table.gate.open &&
            !table.progress.belongsElsewhere(table.evidence.account)) {
            closed.append(table.name + ": " + table.gate.summary);
        }
    }
    return closed;
}

} // namespace snowdesk::cli
