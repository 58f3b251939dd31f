#pragma once

#include "core/migration/Assessment.h"
#include "core/plan/Plan.h"

namespace snowdesk::migration {

// A choice of pipe as the user typed it. Names are SQL; an empty `name` means TABLE_PIPE.
struct PipeRequest {
    PipeChoice::Kind kind = PipeChoice::Kind::Default;
    QString name;
    bool clusters = false;
    QString role;
};

Result<PipeChoice> resolvePipe(const PipeRequest& request, const sql::ObjectName& table,
                               const TableShape& shape);

// How a transform finds a key. The second is only for recognising a pipe that version 0.2.0 made.
enum class KeyLookup { AllowedInCopy, GetIgnoreCase };

// The COPY that defines a pipe which Snowdesk creates.
QString copyStatement(const TableProgress& table, KeyLookup lookup = KeyLookup::AllowedInCopy);

// Every statement that the table's choice of pipe calls for, whatever the account already has.
QString pipeScript(const TableProgress& table);

// What the account has of pipes and grants: the answer to each SHOW, by its text. What does not exist has no
// rows.
using LivePipes = QHash<QString, ResultSet>;

// Adds to `live` what planning these tables needs and it lacks.
Status readPipes(LivePipes& live, const QList<TableProgress>& tables, Connection& connection,
                 const std::stop_token& stop);

// The steps that the account still lacks. A pipe that exists is never replaced, since its channels and their
// offsets would go with it: one that does not fit is an error among the diagnostics.
Plan planPipe(const TableProgress& table, const LivePipes& listings);
Plan planPipes(const QList<TableProgress>& tables, const LivePipes& live);

// The tables of this account that are at the Pipe gate, or were forced through it.
QList<TableProgress> awaitingPipes(const Progress& progress, const QString& account);

} // namespace snowdesk::migration
