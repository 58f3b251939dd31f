#include "app/cli/Parser.h"

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>

namespace snowdesk::cli {
namespace {

CLI::App* addCommand(CLI::App& program, const Command& command)
{
    const QStringList words = QString(command.name).split(' ');
    CLI::App* parent = &program;
    if (words.size() > 1) {
        const std::string group = words.first().toStdString();
        const auto existing =
            program.get_subcommands([&](CLI::App* known) { return known->get_name() == group; });
        parent = existing.empty() ? program.add_subcommand(group)->require_subcommand(1) : existing.front();
        const std::string others = existing.empty() ? "One of: " : parent->get_description() + ", ";
        parent->description(others + words.last().toStdString());
    }
    CLI::App* added = parent->add_subcommand(words.last().toStdString(), command.summary);

    using enum Parameter::Kind;
    const QList<Parameter> common = {
        {"-p,--project", Optional, "The project's folder (default: this one)"},
        {"-c,--connection", Optional, "A connection in Snowflake's connections.toml"},
        {"-e,--environment", Optional, "One of the project's environments, which gives the connection"},
        {"--json", Flag, "Print the result as JSON"}};
    for (const Parameter& parameter : command.parameters + common) {
        CLI::Option* option =
            parameter.kind == Flag ? added->add_flag(parameter.name) : added->add_option(parameter.name);
        option->description(parameter.help)->required(parameter.kind == Required);
        if (parameter.check) {
            option->check([check = parameter.check](const std::string& value) {
                return check(QString::fromStdString(value)).toStdString();
            });
        }
        if (parameter.kind == List) {
            option->expected(1, -1)->allow_extra_args()->take_all();
        }
    }
    return added;
}

QHash<QString, QStringList> argumentsOf(const CLI::App& parsed)
{
    QHash<QString, QStringList> arguments;
    for (const CLI::Option* option : parsed.get_options()) {
        for (const std::string& value : option->results()) {
            arguments[QString::fromStdString(option->get_name())].append(QString::fromStdString(value));
        }
    }
    return arguments;
}

} // namespace

Parameter::Check number(double least, double most)
{
    return [=](const QString& typed) {
        bool valid = false;
        const double value = typed.toDouble(&valid);
        return valid && value >= least && value <= most
                   ? QString()
                   : QString("It takes a number from %1 to %2.").arg(least, 0, 'g', 16).arg(most, 0, 'g', 16);
    };
}

Parameter::Check wholeNumber(double least, double most)
{
    return [=](const QString& typed) {
        return QString::number(typed.toLongLong()) == typed ? number(least, most)(typed)
                                                            : QString("It takes a whole number.");
    };
}

std::variant<ParsedCall, Exit> parseCall(const QList<Command>& commands, int argc, char** argv)
{
    CLI::App program("Snowdesk: check, plan and push ingestion changes to Snowflake.", "snowdesk-cli");
    program.set_version_flag("--version", SNOWDESK_VERSION);
    program.require_subcommand(1);
    QList<CLI::App*> parsers;
    for (const Command& command : commands) {
        parsers.append(addCommand(program, command));
    }
    try {
        program.parse(argc, argv);
    } catch (const CLI::ParseError& error) {
        return program.exit(error) == 0 ? Exit::Success : Exit::WrongCall;
    }
    const auto chosen =
        std::ranges::find_if(parsers, [](const CLI::App* parser) { return parser->parsed(); });
    return ParsedCall{commands[chosen - parsers.begin()], argumentsOf(**chosen)};
}

} // namespace snowdesk::cli
