#pragma once

#include "core/base/Result.h"

#include <QList>

#include <functional>

namespace snowdesk::cli {

class Invocation;

enum class Exit { Success = 0, Failure = 1, WrongCall = 2 };

struct Parameter {
    enum class Kind { Required, Optional, List, Flag };

    const char* name; // "--name" for an option, "NAME" for a positional argument
    Kind kind;
    const char* help;
    // Says what is wrong with a value, if anything, before the command starts.
    using Check = std::function<QString(const QString&)>;
    Check check;
};

Parameter::Check number(double least, double most);
Parameter::Check wholeNumber(double least, double most);

struct Command {
    const char* name; // "plan", or "override set" for one in a group
    const char* summary;
    QList<Parameter> parameters;
    Result<Exit> (*run)(Invocation&);
    bool takesAnyConnection = false; // it only watches, so a connection that no environment names will do
};

QList<Command> connectorCommands();
QList<Command> appCommands();
QList<Command> warehouseCommands();
QList<Command> channelCommands();
QList<Command> warehouseSettingCommands();
QList<Command> migrateCommands();
QList<Command> planCommands();

} // namespace snowdesk::cli
