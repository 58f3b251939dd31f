#pragma once

#include "core/sql/Procedure.h"
#include "core/warehouse/generation/LoadTemplates.h"

namespace snowdesk {

// A procedure that Snowdesk writes: a table's load, or the wrapper of a hand-written procedure. Its names are
// the account's.
struct GeneratedProcedure {
    QString object;    // the table or procedure that it is for, by its key in the project
    QString warehouse; // empty when it runs on the caller's
    QString purpose;   // completes "it ...", as in "calls A.B.C"
    sql::Procedure definition;
    WrittenNames names; // the databases that a load uses besides its table's, as the project has them

    // Replacing keeps the grants. Creating fails if someone else has made the procedure meanwhile.
    QString replaceStatement() const { return definition.sql(); }
    QString createStatement() const;
};

// LOAD_<table> or <procedure>_ROUTED, in the same schema. A procedure's name must be plain, so any other
// gains a checksum. So does one that `clashes` with another object's.
sql::ObjectName generatedName(const CatalogObject& object, const Environment& environment,
                              bool clashes = false);

Status checkFillable(const CatalogObject& table, const QStringList& columns);

Result<GeneratedProcedure> generateLoad(const TemplateSubject& subject, LoadTemplates& templates);

// Switches the warehouse and calls `procedure`, which inherits it whatever its own rights.
Result<GeneratedProcedure> generateWrapper(const ProjectFile& project, const Environment& environment,
                                           const CatalogObject& procedure);

// A Scripting block that runs `statements` and leaves the session on the warehouse that it was on.
QString keepingWarehouse(const QString& statements);

} // namespace snowdesk
