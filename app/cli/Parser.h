#pragma once

#include "app/cli/Command.h"

#include <QHash>
#include <QStringList>

#include <variant>

namespace snowdesk::cli {

struct ParsedCall {
    Command command;
    QHash<QString, QStringList> arguments;
};

// An Exit means that help or a usage error has been printed, and nothing is to run.
std::variant<ParsedCall, Exit> parseCall(const QList<Command>& commands, int argc, char** argv);

} // namespace snowdesk::cli
