#pragma once

#include "core/warehouse/assignment/SettingsEdits.h"
#include "core/workspace/Listing.h"

#include <rapidcheck.h>

// Edits of the demo's settings, chosen by RapidCheck. They keep to a few names, so that they meet.
namespace snowdesk::test {

inline QString oneOf(const QStringList& texts)
{
    return texts[*rc::gen::resize(100, rc::gen::inRange<qsizetype>(0, texts.size()))];
}

inline QString someTable()
{
    return "ANALYTICS." + oneOf({"RAW_VAULT.H_ORDERS", "RAW_VAULT.H_STORES", "RAW_VAULT.L_INVENTORY",
                                 "RAW_VAULT.S_STORES", "MARTS.CUSTOMER_SEGMENTS", R"(MARTS."not there")"});
}

inline QString someObject()
{
    return oneOf({someTable(), someTable(),
                  "ANALYTICS." + oneOf({"OPS.LOG_STEP(VARCHAR)", "OPS.NIGHTLY_PUBLISH", "OPS.TRIM_RUN_LOG",
                                        "MARTS.DAILY_SALES"})});
}

inline void setSomeValue(Properties& values, const ProjectFile& settings)
{
    if (!settings.properties.isEmpty() && oneOf({"tier", "warehouse"}) == u"tier") {
        values["tier"] = oneOf({"gold", "tin", ""});
    } else {
        values["warehouse"] = oneOf({"WH_HUBS", "WH_HEAVY", "WH_MISSING", ""});
    }
}

inline void changeSomeRule(ProjectFile& settings)
{
    const auto place = [&] {
        return *rc::gen::resize(100, rc::gen::inRange<qsizetype>(0, settings.rules.size() + 1));
    };
    if (const qsizetype removed = place();
        removed < settings.rules.size() && oneOf({"remove", "keep"}) == u"remove") {
        settings.rules.removeAt(removed);
    }
    Rule rule{.name = oneOf({"H_*", "*STORE*", "*"}), .type = oneOf({"", "", "procedure", "task"})};
    setSomeValue(rule.properties, settings);
    if (!rule.properties.first().isEmpty()) {
        settings.rules.insert(place(), rule);
    }
}

inline void changeSomeLoad(ProjectFile& settings)
{
    std::optional<LoadDefinition>& load = settings.objects[someTable()].load;
    const QString templateName = oneOf({"hub", "link", "mine", "append", ""});
    load = LoadDefinition{
        templateName, "ANALYTICS.STAGE.STG_ORDERS", {"K"}, {"K", "AT", oneOf({"A", R"("b")"})}, "AT"};
    if (templateName.isEmpty()) {
        load.reset();
    }
}

inline void changeSomeTemplate(ProjectFile& settings)
{
    const QString name = oneOf({"hub", "mine", "part"});
    const QString value = oneOf({"1", "{{parameters.days}}", "{{properties.tier}}", "{{> Part }}", ""});
    if (value.isEmpty()) {
        settings.templates.remove(name);
    } else {
        settings.templates[name] = name == u"part" ? value : "INSERT INTO {{target}} SELECT " + value + ';';
    }
}

inline void changeSomeProperty(ProjectFile& settings)
{
    if (const QString value = oneOf({"gold", "tin", ""}); !value.isEmpty()) {
        defineProperty(settings, "tier", {"tier", PropertyType::Text, value});
    } else {
        std::ignore = removeProperty(settings, "tier");
    }
}

// Returns what kind of edit it was.
inline QString changeSomething(ProjectFile& settings)
{
    const QString kind = oneOf({"value", "value", "rule", "rule", "load", "template", "template", "property",
                                "parameter", "environment"});
    if (kind == u"value") {
        setSomeValue(settings.objects[someObject()].properties, settings);
    } else if (kind == u"rule") {
        changeSomeRule(settings);
    } else if (kind == u"load") {
        changeSomeLoad(settings);
    } else if (kind == u"template") {
        changeSomeTemplate(settings);
    } else if (kind == u"property") {
        changeSomeProperty(settings);
    } else if (kind == u"parameter") {
        settings.parameters["days"] = oneOf({"7", "30"});
    } else {
        settings.environments = {
            {.name = oneOf({"dev", "test"}),
             .connection = "sandbox",
             .production = oneOf({"yes", "no"}) == u"yes",
             .warehouses = {{"WH_HUBS", oneOf({"WH_SATS", "WH_LINKS"})}},
             .shared =
                 oneOf({"ANALYTICS", "ANALYTICS SHOP_CONNECTOR SHOP_CONNECTOR_PKG", "OTHER"}).split(' ')}};
    }
    return kind;
}

} // namespace snowdesk::test
