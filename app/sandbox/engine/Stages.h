#pragma once

#include "app/sandbox/engine/Statement.h"

namespace snowdesk::sandbox {

// @DB.SCHEMA.STAGE/prefix
struct StageLocation {
    Path stage;
    QString root; // the folder that holds the stage's files
    QString prefix;

    static StageLocation parse(const Context& context, const QString& text);
    // As written bare or in quotes.
    static StageLocation read(Statement& statement);

    QString folder() const { return root + '/' + prefix; }
};

// Every file under `folder`, relative to it and in order.
QStringList filesUnder(const QString& folder);
Status copyFolder(const QString& source, const QString& target);

} // namespace snowdesk::sandbox
