#pragma once

#include "core/base/Diagnostic.h"
#include "core/project/ProjectFile.h"
#include "core/sql/Names.h"
#include "core/sql/Procedure.h"

namespace snowdesk {

// The generated procedure that fills one table.
struct LoadProcedure {
    QString table; // in SQL form
    sql::ObjectName name;
    QString warehouse; // in SQL form; empty when it runs on the caller's
    QString body;

    QString signature() const { return name.sql() + "()"; }

    // Replacing keeps the grants. Creating fails if someone else has made the procedure meanwhile.
    QString createStatement() const;
    QString replaceStatement() const;
};

struct GeneratedLoads {
    QList<LoadProcedure> procedures; // in the order of their tables' names
    Diagnostics diagnostics;
};

// LOAD_<table>, in the table's schema. Procedure names must be plain, so any other gains a checksum.
sql::ObjectName loadProcedureName(const sql::ObjectName& table);

// The same project always gives the same text. `only` narrows it to some tables, by their SQL names.
GeneratedLoads generateLoads(const ProjectFile& project, const std::optional<QStringList>& only = {});

// A load procedure's statement, for any body and rights.
sql::Procedure loadDefinition(const sql::ObjectName& name, const QString& body, const QString& executeAs);

} // namespace snowdesk
