#pragma once

#include "core/base/Result.h"

#include <QStringList>

#include <optional>

namespace snowdesk::sql {

// Each part as the statement wrote it.
struct Argument {
    QString name;
    QString type;
    QString defaultValue;
    QString mode; // IN, OUT or a longer spelling; empty when unstated

    // As a signature with names lists it, without the default.
    QString declared() const { return name + ' ' + (mode.isEmpty() ? "" : mode + ' ') + type; }

    bool operator==(const Argument&) const = default;
};

enum class OnExisting { Fail, Replace, Alter, Keep };

// A CREATE PROCEDURE statement.
struct Procedure {
    QStringList name; // stored names, as many as the statement gave
    QList<Argument> arguments;
    OnExisting onExisting = OnExisting::Replace;
    bool secure = false;
    bool copyGrants = false;
    QString returns;
    QString language = "SQL";
    QString runtimeVersion;
    QStringList packages;
    QStringList imports;
    QString handler;
    QStringList otherClauses; // as written: null handling, SECRETS, TARGET_PATH and the like
    QString comment;
    QString executeAs; // OWNER, CALLER or RESTRICTED CALLER; empty when unstated, which means OWNER
    std::optional<QString> body;

    QString signature() const;
    // The statement, without a semicolon.
    QString sql() const;
    bool operator==(const Procedure&) const = default;
};

bool createsProcedure(QStringView statement);

// `place` is where the statement starts.
Result<Procedure> parseProcedure(QStringView statement, const Place& place = {});

} // namespace snowdesk::sql
