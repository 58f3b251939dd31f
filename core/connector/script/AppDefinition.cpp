#include "core/connector/script/AppDefinition.h"

#include "core/connector/script/Spelling.h"
#include "core/connector/script/Templating.h"

#include <QFile>

namespace snowdesk {
namespace {

class DefinitionReader {
public:
    DefinitionReader(const YAML::Node& document, QString path) : m_document(document), m_path(std::move(path))
    {
    }

    Result<std::optional<AppDefinition>> read()
    {
        if (const YAML::Node app = yaml::at(m_document, "native_app"); app.IsMap()) {
            TRY(readFirstLayout(app));
            return m_definition;
        }
        const std::vector<YAML::Node> applications = entities("application", {});
        const YAML::Node application = applications.empty() ? YAML::Node() : applications.front();
        const QString wanted = value(application, "from.target");
        const std::vector<YAML::Node> packages = entities("application package", wanted);
        if (!packages.empty()) {
            TRY(readEntities(packages.front(), application));
            noteOthers(applications.empty() ? packages : applications);
            return m_definition;
        }
        if (application.IsMap()) {
            return fail(
                QString("The application comes from %1, which is no application package here.").arg(wanted),
                "Correct from.target, or that entity's type.", {m_path, yaml::line(application)});
        }
        return std::optional<AppDefinition>();
    }

private:
    // Those of a type, with the given id if there is one. An id stands in for a missing identifier.
    std::vector<YAML::Node> entities(const QString& type, const QString& id) const
    {
        const YAML::Node all = yaml::at(m_document, "entities");
        std::vector<YAML::Node> found;
        for (auto entry : all.IsMap() ? all : YAML::Node()) {
            if (yaml::text(yaml::at(entry.second, "type")) == type &&
                (id.isEmpty() || yaml::text(entry.first) == id)) {
                if (yaml::at(entry.second, "identifier").IsNull()) {
                    entry.second["identifier"] = entry.first;
                }
                found.push_back(entry.second);
            }
        }
        return found;
    }

    QString value(const YAML::Node& node, const QString& keys, const QString& fallback = {}) const
    {
        const QString text =
            templating::filled(yaml::text(keys.isEmpty() ? node : yaml::at(node, keys)), m_document);
        return text.isEmpty() ? fallback : text;
    }

    QString identifier(const YAML::Node& entity) const
    {
        return value(entity, "identifier", value(entity, "identifier.name"));
    }

    Status readFirstLayout(const YAML::Node& app)
    {
        const auto named = [&](const QString& keys, const QString& infix) {
            const QString byDefault =
                templating::concatIds({value(app, "name"), infix, templating::userSuffix()});
            return templating::concatIds({value(app, keys, byDefault)});
        };
        m_definition.target =
            target(app, named("package.name", "_pkg_"), value(app, "source_stage", "app_src.stage"),
                   named("application.name", "_"), value(app, "package.distribution", "internal"));
        noteUnusedSettings(app,
                           {"package.post_deploy", "package.scripts", "package.role", "package.warehouse",
                            "application.post_deploy", "application.role", "application.warehouse"});
        return readArtifacts(app);
    }

    Status readEntities(const YAML::Node& package, const YAML::Node& application)
    {
        m_definition.manifest = value(package, "manifest");
        m_definition.target = target(package, identifier(package), value(package, "stage", "app_src.stage"),
                                     identifier(application), value(package, "distribution", "internal"));
        if (const QString channels = value(package, "enable_release_channels");
            m_definition.target && !channels.isEmpty()) {
            m_definition.target->releaseChannels =
                YAML::Node(channels.toLower().toStdString()).as<bool>(true);
        }
        for (const YAML::Node& node : {package, application}) {
            noteUnusedSettings(node, {"meta.post_deploy", "meta.role", "meta.warehouse", "telemetry"});
            refuseDeployIfSet(node, {"meta.use_mixins", "stage_subdirectory", "children", "<<"});
        }
        return readArtifacts(package);
    }

    Result<DeployTarget> target(const YAML::Node& node, const QString& package, const QString& stage,
                                const QString& application, const QString& distribution) const
    {
        const Place place{m_path, yaml::line(node)};
        for (const QString& name : {package, stage, application}) {
            if (name.contains("<%") || name.contains("<!")) {
                return fail(name.left(300) + " is not filled in.",
                            "Write a name there, or set its variable under env. Variables that hold secrets "
                            "are never read.",
                            place);
            }
        }
        if (!QStringList{"INTERNAL", "EXTERNAL"}.contains(distribution.toUpper())) {
            return fail(distribution + " is not a distribution.", "Write internal or external.", place);
        }
        const auto stageName = sql::ObjectName::parse(QString(package + '.' + stage));
        if (!stageName) {
            return fail(QString("The package %1 and the stage %2 do not make a name.").arg(package, stage),
                        "Write the stage as SCHEMA.STAGE.", place);
        }
        const auto applicationName =
            application.isEmpty() ? QStringList{QString()} : sql::parseName(application);
        if (!applicationName || applicationName->size() != 1) {
            return fail(QString("%1 is not a name for an application.").arg(application),
                        "Put it in double quotes if it holds spaces or punctuation.", place);
        }
        return DeployTarget{*stageName, applicationName->first(), distribution.toUpper()};
    }

    Status readArtifacts(const YAML::Node& owner)
    {
        const YAML::Node list = yaml::at(owner, "artifacts");
        if (!list.IsSequence()) {
            return fail("The app lists no artifacts.", "List the files to upload under artifacts.",
                        {m_path, yaml::line(owner)});
        }
        for (const YAML::Node& item : list) {
            Artifact artifact{
                value(item, item.IsMap() ? "src" : ""), value(item, "dest"), {}, yaml::line(item)};
            if (artifact.source.isEmpty()) {
                return fail("This artifact has no src.", "Name a file, a folder or a glob.",
                            {m_path, artifact.line});
            }
            const YAML::Node ignore = yaml::at(item, "ignore");
            for (const YAML::Node& pattern : ignore.IsSequence() ? ignore : YAML::Node()) {
                artifact.ignore.append(yaml::text(pattern));
            }
            refuseDeployIfSet(item, {"processors"});
            m_definition.artifacts.append(artifact);
        }
        return {};
    }

    static bool isSet(const YAML::Node& node) { return node.IsScalar() || node.size() > 0; }

    void noteOthers(const std::vector<YAML::Node>& candidates)
    {
        if (candidates.size() > 1) {
            m_definition.deployNotes.append({"unused-setting",
                                             Severity::Warning,
                                             QString("Snowdesk deploys %1, and not %2.")
                                                 .arg(identifier(candidates[0]), identifier(candidates[1])),
                                             "Put the entity to deploy first.",
                                             {m_path, yaml::line(candidates[1])}});
        }
    }

    void noteUnusedSettings(const YAML::Node& owner, const QStringList& settings)
    {
        for (const QString& setting : settings) {
            if (const YAML::Node node = yaml::at(owner, setting); isSet(node)) {
                m_definition.deployNotes.append(
                    {"unused-setting",
                     Severity::Warning,
                     "Snowdesk deploys without " + setting + '.',
                     "It uses the connection's role and warehouse, and runs no scripts but the setup script.",
                     {m_path, yaml::line(node)}});
            }
        }
    }

    // These change what is uploaded or where, so deploying without them would deploy something else.
    void refuseDeployIfSet(const YAML::Node& owner, const QStringList& settings)
    {
        for (const QString& setting : settings) {
            if (const YAML::Node node = yaml::at(owner, setting); isSet(node)) {
                m_definition.target = fail("Snowdesk cannot deploy an app that uses " + setting + '.',
                                           "Deploy it with Snowflake's CLI.", {m_path, yaml::line(node)});
            }
        }
    }

    YAML::Node m_document;
    QString m_path;
    AppDefinition m_definition;
};

} // namespace

Result<std::optional<AppDefinition>> AppDefinition::read(const QString& root)
{
    const QString path = root + "/snowflake.yml";
    TRY_LET(document, yaml::read(path));
    if (const QString localPath = root + "/snowflake.local.yml"; QFile::exists(localPath)) {
        TRY_LET(local, yaml::read(localPath));
        TRY(checkSpelling(local, localPath, true));
        yaml::merge(document, local);
    }
    TRY(checkSpelling(document, path, false));
    return DefinitionReader(document, path).read();
}

} // namespace snowdesk
