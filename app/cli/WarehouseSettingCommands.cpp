#include "app/cli/Listings.h"
#include "app/cli/Output.h"
#include "core/base/Files.h"
#include "core/project/TypedNames.h"
#include "core/warehouse/assignment/SettingsEdits.h"
#include "core/warehouse/assignment/SettingsTables.h"
#include "core/warehouse/generation/TemplatePreview.h"

namespace snowdesk::cli {
namespace {

void printSettings(const Invocation& call, const SettingsTable& table, const char* key)
{
    if (!call.json()) {
        return printTable(table.titles.join('\n').toUpper().split('\n'), table.rows);
    }
    Json list = Json::array();
    for (const QStringList& row : table.rows) {
        Json& entry = list.emplace_back();
        for (qsizetype column = 0; column < row.size(); ++column) {
            entry[table.titles[column].toLower().replace(' ', '_').toStdString()] = orNull(row[column]);
        }
    }
    printJson({{key, std::move(list)}});
}

using Edit = Status (*)(const Invocation&, ProjectFile&);

Status keepSettings(const Invocation& /*call*/, ProjectFile& /*settings*/)
{
    return {};
}

// Every command here makes an edit, or none, and then prints the list that it is about.
template <Status (*print)(Invocation&, const ProjectFile&), Edit edit = keepSettings>
Result<Exit> editAndList(Invocation& call)
{
    const auto lock = edit == keepSettings ? Result<HeldLock>() : call.lockEdits();
    TRY(lock);
    TRY_LET(project, readableProject(call));
    TRY_LET(saved, saveSettings(project, [&](ProjectFile& settings) { return edit(call, settings); }));
    TRY(print(call, saved.settings));
    return Exit::Success;
}

template <SettingsTable (*table)(const ProjectFile&)>
Status printList(Invocation& call, const ProjectFile& settings)
{
    const SettingsTable list = table(settings);
    const QString noun = list.titles.first().toLower();
    printSettings(call, list, qPrintable(noun == u"property" ? "properties" : noun + 's'));
    return {};
}

// Rules need no sign-in: they make do with the cached catalog, or with none.
Result<Catalog> catalogAtHand(const Invocation& call)
{
    TRY_LET(project, call.project());
    const auto profile = call.profile();
    return (profile ? lastCatalog(project, *profile) : std::nullopt).value_or(Catalog());
}

Status printRules(Invocation& call, const ProjectFile& settings)
{
    TRY_LET(catalog, catalogAtHand(call));
    printSettings(call, rulesTable(settings, listObjects(settings, catalog)), "rules");
    return {};
}

Status printDatabases(Invocation& call, const ProjectFile& settings)
{
    call.json() ? printJson({{"databases", settings.databases}}) : printLine(settings.databases.join('\n'));
    return {};
}

Status setDatabases(const Invocation& call, ProjectFile& settings)
{
    TRY_LET(names, nameList(call.values("NAMES").join(',')));
    settings.databases = names.isEmpty() ? settings.databases : names;
    return {};
}

Result<qsizetype> positionIn(const QString& typed, qsizetype count)
{
    const qsizetype number = typed.toLongLong();
    if (number < 1 || number > count) {
        return fail(QString("There is no rule %1.").arg(typed), "See rule list.");
    }
    return number - 1;
}

Status addRule(const Invocation& call, ProjectFile& settings)
{
    TRY_LET(catalog, catalogAtHand(call));
    const QString property = call.has("--property") ? call.value("--property") : warehouseProperty;
    Rule rule{call.value("--schema"),
              call.value("--name"),
              call.value("--type"),
              {{property, meantValue(settings, property, call.value("VALUE"), catalog.warehouses)}}};
    for (const auto& [option, limit] : {std::pair("--min-rows", &rule.rows.least),
                                        {"--max-rows", &rule.rows.most},
                                        {"--min-bytes", &rule.bytes.least},
                                        {"--max-bytes", &rule.bytes.most}}) {
        TRY_LET(parsed, parseSizeLimit(call.value(option)));
        *limit = parsed;
    }
    settings.rules.append(rule);
    return {};
}

Status moveRule(const Invocation& call, ProjectFile& settings)
{
    TRY_LET(from, positionIn(call.value("NUMBER"), settings.rules.size()));
    TRY_LET(to, positionIn(call.value("TO"), settings.rules.size()));
    settings.rules.move(from, to);
    return {};
}

Status removeRule(const Invocation& call, ProjectFile& settings)
{
    TRY_LET(position, positionIn(call.value("NUMBER"), settings.rules.size()));
    settings.rules.removeAt(position);
    return {};
}

Status setProperty(const Invocation& call, ProjectFile& settings)
{
    const auto list = [&](const char* option) { return call.value(option).split(',', Qt::SkipEmptyParts); };
    TRY_LET(type, propertyTypeNamed(call.value("TYPE")));
    defineProperty(
        settings, call.value("NAME"),
        {call.value("NAME"), type, call.value("--default"), list("--choices"), list("--applies-to")});
    return {};
}

Status dropProperty(const Invocation& call, ProjectFile& settings)
{
    if (countUses(settings, call.value("NAME").toLower()) > 0 && !call.has("--yes")) {
        return fail("Objects or rules still set " + call.value("NAME") + '.',
                    "Add --yes to remove their values too.");
    }
    return removeProperty(settings, call.value("NAME"));
}

Status removed(qsizetype count, const Invocation& call)
{
    return count > 0 ? Status() : fail("The project has none of its own named " + call.value("NAME") + '.');
}

Status setParameter(const Invocation& call, ProjectFile& settings)
{
    settings.parameters.insert(call.value("NAME").toLower(), call.value("VALUE"));
    return {};
}

template <QMap<QString, QString> ProjectFile::* map>
Status removeNamed(const Invocation& call, ProjectFile& settings)
{
    return removed((settings.*map).remove(call.value("NAME").toLower()), call);
}

Status setEnvironment(const Invocation& call, ProjectFile& settings)
{
    const QString name = call.value("NAME");
    const auto known = std::ranges::find(settings.environments, name.toLower(), &Environment::name);
    Environment environment = known == settings.environments.end() ? Environment{name} : *known;
    environment.connection = call.value("CONNECTION");
    environment.production =
        call.has("--production") || (environment.production && !call.has("--no-production"));
    return defineEnvironment(settings, name, environment,
                             {call.given("--databases"), call.given("--shared"), call.given("--warehouses"),
                              call.given("--package"), call.given("--application")});
}

Status removeEnvironment(const Invocation& call, ProjectFile& settings)
{
    const QString name = call.value("NAME").toLower();
    return removed(
        settings.environments.removeIf([&](const Environment& known) { return known.name == name; }), call);
}

Status setTemplate(const Invocation& call, ProjectFile& settings)
{
    TRY_LET(text, readText(call.value("FILE"), megabyte));
    const QString name = call.value("NAME").toLower();
    settings.templates.insert(name, text.replace("\r\n", "\n"));
    return call.has("--partial") ? Status() : LoadTemplates(settings).check(name);
}

Result<Exit> showTemplate(Invocation& call)
{
    TRY_LET(project, readableProject(call));
    TRY_LET(text, templateText(project.settings, call.value("NAME").toLower()));
    call.json() ? printJson({{"text", text}}) : printVerbatim(text + '\n');
    return Exit::Success;
}

Result<Exit> showPreview(Invocation& call)
{
    TRY_LET(objects, readListing(call));
    TRY_LET(procedure, previewTemplate(objects.settings(), objects.environment, objects.rows,
                                       call.value("NAME").toLower(), call.value("TABLE")));
    const QString sql = procedure.replaceStatement();
    call.json() ? printJson({{"object", procedure.object}, {"sql", sql}}) : printVerbatim(sql + ";\n");
    return Exit::Success;
}

} // namespace

QList<Command> warehouseSettingCommands()
{
    using enum Parameter::Kind;
    const Parameter name{"NAME", Required, "Its name"};
    const Parameter number{"NUMBER", Required, "The rule's number"};
    return {
        {"databases",
         "Choose the databases to read, or list them",
         {{"NAMES", List, "Their names"}},
         editAndList<printDatabases, setDatabases>},
        {"rule list", "List the rules; the first that matches wins", {}, editAndList<printRules>},
        {"rule add",
         "Add a rule after the others",
         {{"VALUE", Required, "The warehouse or value to give"},
          {"--property", Optional, "The property to set (default: warehouse)"},
          {"--name", Optional, "A pattern for the name, such as 'H_*'"},
          {"--schema", Optional, "A pattern for the schema"},
          {"--type", Optional, "table, task, 'dynamic table' or procedure (default: all but procedures)"},
          {"--min-rows", Optional, "Such as 5000 or 2.5M"},
          {"--max-rows", Optional, "Likewise"},
          {"--min-bytes", Optional, "Such as 10GB"},
          {"--max-bytes", Optional, "Likewise"}},
         editAndList<printRules, addRule>},
        {"rule move",
         "Give a rule another place",
         {number, {"TO", Required, "Its new number"}},
         editAndList<printRules, moveRule>},
        {"rule remove", "Remove a rule", {number}, editAndList<printRules, removeRule>},
        {"property list", "List the extended properties", {}, editAndList<printList<propertiesTable>>},
        {"property define",
         "Add or redefine a property",
         {name,
          {"TYPE", Required, "text, choice, flag or warehouse"},
          {"--default", Optional, "The value of objects that get no other"},
          {"--choices", Optional, "For a choice: its values, with commas"},
          {"--applies-to", Optional, "Object types, with commas (default: all)"}},
         editAndList<printList<propertiesTable>, setProperty>},
        {"property remove",
         "Remove a property",
         {name, {"--yes", Flag, "Also remove its values"}},
         editAndList<printList<propertiesTable>, dropProperty>},
        {"parameter list", "List the project's parameters", {}, editAndList<printList<parametersTable>>},
        {"parameter set",
         "Set a parameter",
         {name, {"VALUE", Required, "Its value"}},
         editAndList<printList<parametersTable>, setParameter>},
        {"parameter remove",
         "Remove a parameter",
         {name},
         editAndList<printList<parametersTable>, removeNamed<&ProjectFile::parameters>>},
        {"environment list", "List the environments", {}, editAndList<printList<environmentsTable>>},
        {"environment define",
         "Add an environment, or change what is given of one",
         {name,
          {"CONNECTION", Required, "The connection that chooses it"},
          {"--production", Flag, "Guard it as production"},
          {"--no-production", Flag, "Stop guarding it"},
          {"--databases", Optional, "'PROJECT_NAME = ACCOUNT_NAME, ...'"},
          {"--warehouses", Optional, "Likewise"},
          {"--shared", Optional, "Databases and applications that keep their names here, with commas"},
          {"--package", Optional, "Its own application package, or '' for that of snowflake.yml"},
          {"--application", Optional, "Its own application, likewise"}},
         editAndList<printList<environmentsTable>, setEnvironment>},
        {"environment remove",
         "Remove an environment",
         {name},
         editAndList<printList<environmentsTable>, removeEnvironment>},
        {"template list", "List the load templates", {}, editAndList<printList<templatesTable>>},
        {"template show", "Print a template", {name}, showTemplate},
        {"template preview",
         "Print the procedure that a template gives",
         {name, {"TABLE", Optional, "The table to try it on"}},
         showPreview},
        {"template set",
         "Save a file as a template of the project",
         {name,
          {"FILE", Required, "Its text"},
          {"--partial", Flag, "It is a fragment, so check it only where it is included"}},
         editAndList<printList<templatesTable>, setTemplate>},
        {"template reset",
         "Remove the project's own text of a template",
         {name},
         editAndList<printList<templatesTable>, removeNamed<&ProjectFile::templates>>},
    };
}

} // namespace snowdesk::cli
