#include "app/cli/Invocation.h"
#include "app/cli/Output.h"
#include "app/cli/Parser.h"
#include "core/account/LocalStore.h"
#include "core/platform/Platform.h"

#include <QCoreApplication>

#include <cstdio>

using namespace snowdesk;
using namespace snowdesk::cli;

int main(int argc, char** argv)
{
    std::stop_source stop;
    platform::onInterrupt([stop] { stop.request_stop(); });
    LocalStore::onSetAside([](const Diagnostic& finding) { tell(diagnosticLine(finding)); });

    const auto parsed =
        parseCall(connectorCommands() + appCommands() + warehouseCommands() + warehouseSettingCommands() +
                      channelCommands() + migrateCommands() + planCommands(),
                  argc, argv);
    if (const Exit* exit = std::get_if<Exit>(&parsed)) {
        return int(*exit);
    }
    const QCoreApplication application(argc, argv);
    const auto& [command, arguments] = std::get<ParsedCall>(parsed);
    Invocation call(arguments, stop.get_token(), command.takesAnyConnection);
    const Result<Exit> outcome = command.run(call);
    if (std::ferror(stdout) != 0) {
        tell("error: The output could not be written whole. The disk may be full.");
        return int(Exit::Failure);
    }
    if (outcome) {
        return int(*outcome);
    }
    if (call.json()) {
        Json failure = {{"diagnostics", diagnosticsJson({Diagnostic::from("failed", outcome.error())})}};
        if (!outcome.error().trace.isEmpty()) {
            failure["trace"] = outcome.error().trace;
        }
        printJson(failure);
    }
    tell("error: " + outcome.error().text());
    return int(Exit::Failure);
}
