#pragma once

#include "app/sandbox/engine/Statement.h"

namespace snowdesk::sandbox {

// Reads a CREATE PROCEDURE, and refuses one that Snowflake would not compile.
sql::Procedure compileProcedure(QStringView statement);
Rows storeProcedure(Statement& statement, sql::Procedure procedure);

// What Snowflake reports about a procedure, under the names that DESC PROCEDURE uses.
Properties procedureDetails(const Context& context, const Object& object);
// Adds the columns of SHOW PROCEDURES.
bool completeProcedure(const Context& context, const Object& object, Properties& row);

QString argumentName(const sql::Argument& argument);
// As SHOW and GET_DDL write it: with its size, if it was given one.
QString shownType(const sql::Argument& argument);

} // namespace snowdesk::sandbox
