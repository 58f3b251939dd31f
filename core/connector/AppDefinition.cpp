#include "core/connector/AppDefinition.h"

#include "core/connector/Yaml.h"

#include <QFile>
#include <QRegularExpression>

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
        const YAML::Node application = entity("application", {});
        const QString wanted = yaml::text(yaml::at(application, "from.target"));
        const YAML::Node package = entity("application package", wanted);
        if (package.IsMap()) {
            TRY(readEntities(package, application));
            return m_definition;
        }
        if (application.IsMap()) {
            return fail(
                QString("The application comes from %1, which is no application package here.").arg(wanted),
                "Correct from.target.", {m_path, yaml::line(application)});
        }
        return std::optional<AppDefinition>();
    }

private:
    // The first entity of a type, with the given id if there is one. Its id stands in for a missing
    // identifier.
    YAML::Node entity(const QString& type, const QString& id) const
    {
        const YAML::Node entities = yaml::at(m_document, "entities");
        for (auto entry : entities.IsMap() ? entities : YAML::Node()) {
            if (yaml::text(yaml::at(entry.second, "type")) == type &&
                (id.isEmpty() || yaml::text(entry.first) == id)) {
                if (yaml::at(entry.second, "identifier").IsNull()) {
                    entry.second["identifier"] = entry.first;
                }
                return entry.second;
            }
        }
        return {};
    }

    // Fills in <% ctx.env.NAME %> as Snowflake's CLI does: from the shell, else from the env section.
    QString value(const YAML::Node& node, const QString& keys, const QString& fallback = {}) const
    {
        static const QRegularExpression variable(R"(<%\s*ctx\.env\.(\w+)\s*%>)");
        QString text = yaml::text(keys.isEmpty() ? node : yaml::at(node, keys));
        for (int filled = 0; filled < 32; ++filled) {
            const QRegularExpressionMatch match = variable.match(text);
            const QString name = match.captured(1);
            const QString replacement =
                qEnvironmentVariable(qPrintable(name), yaml::text(yaml::at(m_document, "env." + name)));
            if (!match.hasMatch() || replacement.isNull()) {
                break;
            }
            text.replace(match.capturedStart(), match.capturedLength(), replacement);
        }
        return text.isEmpty() ? fallback : text;
    }

    QString identifier(const YAML::Node& entity) const
    {
        return value(entity, "identifier", value(entity, "identifier.name"));
    }

    Status readFirstLayout(const YAML::Node& app)
    {
        static const QRegularExpression unfit("[^A-Za-z0-9_$]");
        const QString name = value(app, "name");
        const QString user =
            qEnvironmentVariable("USER", qEnvironmentVariable("USERNAME", "unknown_user")).remove(unfit);
        m_definition.target =
            target(app, value(app, "package.name", name + "_pkg_" + user),
                   value(app, "source_stage", "app_src.stage"),
                   value(app, "application.name", name + '_' + user), value(app, "package.distribution"));
        noteUnusedSettings(app, {"package.post_deploy", "package.scripts", "package.role",
                                 "application.post_deploy", "application.role"});
        return readArtifacts(app);
    }

    Status readEntities(const YAML::Node& package, const YAML::Node& application)
    {
        m_definition.manifest = value(package, "manifest");
        m_definition.target = target(package, identifier(package), value(package, "stage", "app_src.stage"),
                                     identifier(application), value(package, "distribution"));
        for (const YAML::Node& node : {package, application}) {
            noteUnusedSettings(node, {"meta.post_deploy", "meta.role"});
            refuseDeployIfSet(node, {"meta.use_mixins", "stage_subdirectory", "children"});
        }
        return readArtifacts(package);
    }

    Result<DeployTarget> target(const YAML::Node& node, const QString& package, const QString& stage,
                                const QString& application, const QString& distribution) const
    {
        const Place place{m_path, yaml::line(node)};
        const auto stageName = sql::ObjectName::parse(QString(package + '.' + stage));
        if (!stageName) {
            return fail(QString("The package %1 and the stage %2 do not make a name.").arg(package, stage),
                        "Fill in any variable, and write the stage as SCHEMA.STAGE.", place);
        }
        const auto applicationName =
            application.isEmpty() ? QStringList{QString()} : sql::parseName(application);
        if (!applicationName || applicationName->size() != 1) {
            return fail(QString("%1 is not a name for an application.").arg(application),
                        "Fill in any variable.", place);
        }
        return DeployTarget{*stageName, applicationName->first(),
                            distribution.toUpper() == u"EXTERNAL" ? "EXTERNAL" : "INTERNAL"};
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

    void noteUnusedSettings(const YAML::Node& owner, const QStringList& settings)
    {
        for (const QString& setting : settings) {
            if (const YAML::Node node = yaml::at(owner, setting); isSet(node)) {
                m_definition.deployNotes.append(
                    {"unused-setting",
                     Severity::Warning,
                     "Snowdesk deploys without " + setting + '.',
                     "It uses the connection's role and runs no scripts but the setup script.",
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
        yaml::merge(document, local);
    }
    return DefinitionReader(document, path).read();
}

} // namespace snowdesk
