#include "core/connector/script/SdkCatalog.h"

#include "core/base/Files.h"
#include "core/base/Json.h"
#include "core/sql/ProcedureJson.h"

#include <QDir>
#include <QRegularExpression>
#include <QVersionNumber>

namespace snowdesk {
namespace {

QStringList stringsAt(const Json& object, const char* key)
{
    return object.value(key, QStringList());
}

SdkBuilder sdkBuilderFrom(const Json& entry, const Json& interfaces)
{
    SdkBuilder builder{textAt(entry, "procedure"),     textAt(entry, "handler"),
                       textAt(entry, "create"),        textAt(entry, "method"),
                       stringsAt(entry, "parameters"), stringsAt(entry, "passes")};
    for (const Json& slot : entry.at("slots")) {
        const QString type = textAt(slot, "type");
        builder.slotList.append({textAt(slot, "method"), type, stringsAt(interfaces, qPrintable(type)),
                                 textAt(slot, "hook"), textAt(slot, "caveat"),
                                 slot.value("failureIsFatal", false)});
    }
    return builder;
}

} // namespace

QString SdkSlot::title() const
{
    static const QRegularExpression wordStart("(?=[A-Z])");
    const QString words = method.split(wordStart).sliced(1).join(' ');
    return words.first(1) + words.sliced(1).toLower();
}

const SdkCatalog& SdkCatalog::bundled(const QString& version)
{
    static const std::vector<SdkCatalog> all = [] {
        std::vector<SdkCatalog> read;
        for (const QString& file : QDir(":/sdk").entryList(QDir::Files)) {
            read.push_back(SdkCatalog(file));
        }
        return read;
    }();
    const auto named = std::ranges::find(all, version, &SdkCatalog::version);
    return named != all.end() ? *named : *std::ranges::max_element(all, {}, [](const SdkCatalog& catalog) {
        return QVersionNumber::fromString(catalog.version);
    });
}

SdkCatalog::SdkCatalog(const QString& file)
{
    const Json catalog = parseJson(resource("sdk/" + file)).value();
    version = textAt(catalog, "sdk");
    directory = textAt(catalog, "directory");
    jar = textAt(catalog.at("buildTokens"), "java_jar");
    snowpark = textAt(catalog.at("buildTokens"), "snowpark");
    telemetry = textAt(catalog.at("buildTokens"), "telemetry");
    const auto proceduresOf = [this](const Json& list, const QString& component) {
        QList<SdkProcedure> read;
        for (const Json& entry : list) {
            const SdkProcedure& added = read.emplace_back(SdkProcedure{
                sql::procedureFromJson(entry), textAt(entry, "role"), stringsAt(entry, "grants"), component});
            m_procedures.insert(added.procedure.signature(), added);
        }
        return read;
    };
    for (const Json& entry : catalog.at("components")) {
        const QString name = textAt(entry, "file");
        components.append({name, entry.at("inAll").get<bool>(), stringsAt(entry, "after"),
                           stringsAt(entry, "uses"), stringsAt(entry, "objects"),
                           proceduresOf(entry.at("procedures"), name)});
    }
    undefinedHooks = proceduresOf(catalog.at("undefinedHooks"), {});
    for (const Json& entry : catalog.at("builders")) {
        builders.append(sdkBuilderFrom(entry, catalog.at("interfaces")));
    }
    for (const auto& [package, types] : catalog.at("javaPackages").items()) {
        for (const Json& type : types) {
            javaPackages.insert(type.get<QString>(), QString::fromStdString(package));
        }
    }
}

const SdkProcedure* SdkCatalog::find(const QString& signature) const
{
    const auto found = m_procedures.find(signature);
    return found == m_procedures.end() ? nullptr : &*found;
}

QString SdkCatalog::roleOf(const QString& signature) const
{
    const SdkProcedure* known = find(signature);
    return known ? known->role : QString();
}

const SdkSlot* SdkCatalog::slotOf(const QString& hook) const
{
    for (const SdkBuilder& builder : builders) {
        if (const auto slot = std::ranges::find(builder.slotList, hook, &SdkSlot::hook);
            slot != builder.slotList.end()) {
            return &*slot;
        }
    }
    return nullptr;
}

QString SdkCatalog::standInNotice() const
{
    return "Gradle has not unpacked the SDK's SQL yet, so the bundled catalog of SDK " + version +
           " stands in for it.";
}

QList<SdkComponent> SdkCatalog::componentsRunBy(const QString& file) const
{
    QList<SdkComponent> run = components;
    run.removeIf([&](const SdkComponent& component) {
        return file == u"all.sql" ? !component.inAll : component.file != file;
    });
    return run;
}

} // namespace snowdesk
