#include "core/connector/SdkCatalog.h"

#include "core/base/Files.h"
#include "core/base/Json.h"

namespace snowdesk {
namespace {

QStringList stringsAt(const Json& object, const char* key)
{
    QStringList strings;
    for (const Json& item : object.value(key, Json::array())) {
        strings.append(item.get<QString>());
    }
    return strings;
}

SdkProcedure sdkProcedureFrom(const Json& entry)
{
    sql::Procedure procedure{.name = textAt(entry, "name").split('.'),
                             .returns = textAt(entry, "returns"),
                             .language = textAt(entry, "language"),
                             .runtimeVersion = textAt(entry, "runtime"),
                             .packages = stringsAt(entry, "packages"),
                             .imports = stringsAt(entry, "imports"),
                             .handler = textAt(entry, "handler"),
                             .executeAs = textAt(entry, "executeAs")};
    for (const Json& argument : entry.at("arguments")) {
        procedure.arguments.append({argument[0].get<QString>(), argument[1].get<QString>(),
                                    argument.size() > 2 ? argument[2].get<QString>() : QString()});
    }
    return {procedure, textAt(entry, "role"), stringsAt(entry, "grants")};
}

} // namespace

const SdkCatalog& SdkCatalog::bundled()
{
    static const SdkCatalog catalog;
    return catalog;
}

SdkCatalog::SdkCatalog()
{
    const Json catalog = parseJson(resource("sdk/connectors-2.2.json")).value();
    m_version = textAt(catalog, "sdk");
    m_directory = textAt(catalog, "directory");
    for (const Json& entry : catalog.at("components")) {
        SdkComponent component{textAt(entry, "file"), entry.at("inAll").get<bool>()};
        for (const Json& procedure : entry.at("procedures")) {
            const SdkProcedure& added = component.procedures.emplace_back(sdkProcedureFrom(procedure));
            m_roles.insert(added.procedure.signature(), added.role);
        }
        m_components.append(component);
    }
}

QString SdkCatalog::standInNotice() const
{
    return "Gradle has not unpacked the SDK's SQL yet, so the bundled catalog of SDK " + m_version +
           " stands in for it.";
}

QList<SdkComponent> SdkCatalog::componentsRunBy(const QString& file) const
{
    QList<SdkComponent> run = m_components;
    run.removeIf([&](const SdkComponent& component) {
        return file == u"all.sql" ? !component.inAll : component.file != file;
    });
    return run;
}

} // namespace snowdesk
