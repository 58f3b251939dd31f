#include "core/connector/NativeApp.h"

#include "core/connector/checks/Checks.h"
#include "core/connector/deploy/SecretFiles.h"
#include "core/connector/deploy/Shipment.h"
#include "core/connector/script/Yaml.h"

#include <QFile>

namespace snowdesk {
namespace {

void readScript(NativeApp& app, const QString& root)
{
    const QString manifestPath = app.bundle.files.value("manifest.yml");
    if (manifestPath.isEmpty()) {
        app.diagnostics.append({"manifest",
                                Severity::Error,
                                "The app has no manifest.yml at its top.",
                                "Check the manifest and artifacts settings.",
                                {root + "/snowflake.yml"}});
        return;
    }
    const auto manifest = yaml::read(manifestPath);
    const YAML::Node named = manifest ? yaml::at(*manifest, "artifacts.setup_script") : YAML::Node();
    if (!manifest) {
        app.diagnostics.append(Diagnostic::from("yaml", manifest.error()));
    }
    app.script =
        SetupScript::read(app.bundle, named.IsScalar() ? yaml::text(named) : "setup.sql",
                          {manifestPath, yaml::line(named)}, SdkCatalog::bundled(app.build.sdkVersion));
    if (manifest) {
        app.version = yaml::text(yaml::at(*manifest, "version.name"));
        app.patch = yaml::text(yaml::at(*manifest, "version.patch")).toInt();
    }
    app.diagnostics += app.script.diagnostics;
}

} // namespace

std::optional<NativeApp> NativeApp::read(const QString& root, const AppFiles& earlier)
{
    NativeApp app{root};
    if (QFile::exists(root + "/snowflake.yml")) {
        const auto definition = AppDefinition::read(root);
        if (!definition) {
            // The manifest alone still leads to the procedures.
            app.diagnostics.append(Diagnostic::from("yaml", definition.error()));
        } else if (definition->has_value()) {
            app.definition = **definition;
        } else {
            return std::nullopt;
        }
    } else if (findManifest(root).isEmpty()) {
        return std::nullopt;
    }

    if (auto bundle = Bundle::resolve(root, app.definition)) {
        app.bundle = std::move(*bundle);
        app.files = filesOf(app.bundle, earlier);
        app.build = Build::read(root);
        readScript(app, root);
        app.java = JavaProject::read(root);
        app.flows = readFlows(app.script, app.java);
        app.deadHooks = findDeadHooks(app.flows, app.script, app.java);
        app.findings = checkApp(app);
        // Screening reads every file, so opening a project does it only when a name gives cause.
        if (std::any_of(app.files.keyBegin(), app.files.keyEnd(), isNamedLikeASecret)) {
            for (const Diagnostic& problem : Shipment::problemsOf(app)) {
                app.findings.append(AppFinding{problem});
            }
        }
    } else {
        app.diagnostics.append(Diagnostic::from("artifacts", bundle.error()));
    }
    return app;
}

bool NativeApp::filesChanged() const
{
    return Bundle::resolve(root, definition).value_or(Bundle()).files != bundle.files ||
           !std::ranges::all_of(files, &AppFile::isAsOnDisk);
}

const Flow* NativeApp::flowOf(const QString& signature) const
{
    const auto found =
        std::ranges::find(flows, signature, [](const Flow& flow) { return flow.builder->signature; });
    return found == flows.end() ? nullptr : &*found;
}

Diagnostics NativeApp::findingDiagnostics() const
{
    return {findings.begin(), findings.end()};
}

} // namespace snowdesk
