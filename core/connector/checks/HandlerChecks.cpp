#include "core/base/Files.h"
#include "core/connector/checks/Checks.h"
#include "core/connector/checks/Handlers.h"

#include <QDir>

// Whether the Java that a definition names will be there when it is called.
namespace snowdesk {
namespace {

class HandlerChecker {
public:
    HandlerChecker(const NativeApp& app, AppJars& jars, const sql::Procedure& procedure,
                   sql::Procedure& mended)
        : m_app(app), m_catalog(*app.script.catalog), m_jars(jars), m_procedure(procedure), m_mended(mended),
          m_source(app.java.classOf(procedure.handler)), m_default(m_catalog.find(procedure.signature()))
    {
    }

    Diagnostics check()
    {
        checkImportedFiles();
        checkSdkJar();
        checkPackages();
        if (!m_procedure.body) {
            checkClass();
        }
        return m_found;
    }

private:
    bool sourceImports(const QString& package) const
    {
        return m_source && m_source->file.text.contains("import " + package);
    }
    bool madeByBuild(const QString& jar) const { return jar == m_jars.own() || jar == m_catalog.jar; }

    void needImport(const QString& jar, const QString& why, Severity severity = Severity::Error)
    {
        m_mended.imports.append(jar);
        m_found.append({"missing-import", severity, why + ", which is not imported.", "Add it to IMPORTS."});
    }

    void notFound(const QString& message, const QString& hint)
    {
        m_found.append({"handler-not-found", Severity::Error, message, hint});
    }

    void checkImportedFiles()
    {
        const bool built = !m_app.definition.artifacts.isEmpty() && !m_app.script.usesCatalog &&
                           !hasErrors(m_app.bundle.deployNotes);
        for (const QString& path : m_procedure.imports) {
            if (m_jars.all().contains(path) && !m_jars.open(path)) {
                notFound(path + " cannot be read as a jar.", m_app.build.advice());
            } else if (built && !path.startsWith('@') && !madeByBuild(path) &&
                       m_jars.pathOf(path).isEmpty()) {
                m_found.append({"missing-import", Severity::Error, "The app has no file " + path + '.',
                                "An import starts with / and names a file among the artifacts."});
            }
        }
    }

    void checkSdkJar()
    {
        const QString response = m_catalog.javaPackages["ConnectorResponse"] + ".ConnectorResponse.success";
        const bool usesSdk = m_source ? sourceImports("com.snowflake.connectors.")
                                      : m_default && m_default->role == u"entry point";
        if (m_app.script.usesSdk() && (usesSdk || m_default) &&
            !m_procedure.imports.contains(m_catalog.jar) &&
            m_jars.holding(response, m_procedure.imports).isEmpty()) {
            needImport(m_catalog.jar, "The SDK's classes are in " + m_catalog.jar,
                       usesSdk ? Severity::Error : Severity::Warning);
        }
    }

    void needPackage(const QString& package, Severity severity)
    {
        const QString name = package.section(':', 0, 1);
        if (m_procedure.packages.filter(name + ':').isEmpty()) {
            m_mended.packages.append(packageAsUsed(m_app.script, package));
            m_found.append({"missing-import", severity, "The handler needs the package " + name + '.',
                            "Add it to PACKAGES."});
        }
    }

    void checkPackages()
    {
        needPackage(m_catalog.snowpark, Severity::Warning); // one of Snowflake's own examples goes without
        const bool runsWork = !m_default || m_default->component.startsWith("scheduler/");
        if (sourceImports("com.snowflake.telemetry.") ||
            (m_default && m_default->procedure.packages.contains(m_catalog.telemetry))) {
            needPackage(m_catalog.telemetry, Severity::Error);
        } else if (runsWork && sourceImports("com.snowflake.connectors.taskreactor.")) {
            needPackage(m_catalog.telemetry, Severity::Warning);
        }
    }

    // With the methods that it inherits inside the jar. `parent` stays set where the trail leaves it.
    Result<java::Class> compiledClass(const QString& jarName)
    {
        const java::Jar& jar = *m_jars.open(jarName);
        const QStringList names = handlerClassNames(m_procedure.handler);
        TRY_LET(compiled, jar.read(*std::ranges::find_if(
                              names, [&](const QString& name) { return jar.contains(name); })));
        for (int depth = 0; depth < 16 && jar.contains(compiled.parent); ++depth) {
            TRY_LET(parent, jar.read(compiled.parent));
            compiled.methods += parent.methods;
            compiled.parent = parent.parent;
        }
        return compiled;
    }

    // Empty when the class has the method, or may inherit it from one that cannot be seen.
    QString whyUnfit(const java::Class& owner) const
    {
        const QString name = m_procedure.handler.section('.', -1);
        QStringList namesakes;
        for (const java::Method& method : owner.methods) {
            if (method.name == name && canHandle(method, m_procedure)) {
                return {};
            }
            if (method.name == name) {
                namesakes.append((method.isPublic ? "" : "non-public ") + method.text());
            }
        }
        if (!namesakes.isEmpty()) {
            return QString("%1 has %2, which does not fit %3.")
                .arg(owner.name, namesakes.join(" and "), m_procedure.signature());
        }
        return owner.parent.isEmpty() ? owner.name + " has no method " + name + '.' : QString();
    }

    void checkClass()
    {
        const QString hint =
            "A handler is public, and takes a Session and then the procedure's arguments in order.";
        const QString className = m_procedure.handler.section('.', 0, -2);
        const QString jar = m_jars.holding(m_procedure.handler, m_procedure.imports);
        if (const QString unfit = m_source ? whyUnfit(*m_source) : QString(); !unfit.isEmpty()) {
            notFound(unfit, hint);
        } else if (!jar.isEmpty()) {
            const Result<java::Class> compiled = compiledClass(jar);
            if (const QString why = compiled ? whyUnfit(*compiled) : compiled.error().message;
                !why.isEmpty()) {
                notFound("In " + jar + ", " + why, m_source ? m_app.build.advice() : hint);
            }
        } else if (const QString other = m_jars.holding(m_procedure.handler, m_jars.all());
                   !other.isEmpty()) {
            needOnce(other, className + " is in " + other);
        } else if (m_source && !m_procedure.imports.contains(m_jars.own())) {
            needOnce(m_jars.own(), className + " is built into " + m_jars.own());
        } else if (m_source && m_jars.open(m_jars.own())) {
            m_found.append({"stale-build", Severity::Error, m_jars.own() + " does not hold the handler yet.",
                            m_app.build.advice()});
        } else if (!m_source && everyImportIsKnown()) {
            notFound("No imported jar or source holds the class " + className + '.',
                     "Correct the handler, or write the class.");
        }
    }

    void needOnce(const QString& jar, const QString& why)
    {
        if (!m_mended.imports.contains(jar)) {
            needImport(jar, why);
        }
    }

    // Before a build, the sources speak for the project's jar and the catalog for the SDK's.
    bool everyImportIsKnown()
    {
        const bool isSdks = m_default && m_default->procedure.handler == m_procedure.handler;
        const bool sourcesRead = !m_app.java.files.isEmpty() && m_app.java.unread.isEmpty();
        return std::ranges::all_of(m_procedure.imports, [&](const QString& jar) {
            return m_jars.open(jar) || (jar == m_jars.own() && sourcesRead) ||
                   (jar == m_catalog.jar && !isSdks);
        });
    }

    const NativeApp& m_app;
    const SdkCatalog& m_catalog;
    AppJars& m_jars;
    const sql::Procedure& m_procedure;
    sql::Procedure& m_mended;
    const JavaClass* m_source;
    const SdkProcedure* m_default;
    Diagnostics m_found;
};

AppFindings checkBuildIsFresh(const NativeApp& app, const AppJars& jars)
{
    AppFindings found;
    const QFileInfo jar(jars.pathOf(jars.own()));
    if (jar.exists() && app.java.newestTime > jar.lastModified()) {
        found.append(AppFinding{{"stale-build",
                                 Severity::Error,
                                 "This source is newer than " + jar.fileName() + '.',
                                 app.build.advice(),
                                 {app.java.newestFile, 1}}});
    }
    for (const auto& [path, copy] : app.bundle.copies.asKeyValueRange()) {
        const QString original = app.bundle.files[path];
        const auto bytesOf = [](const QString& file) {
            return readFile(file, 16 * megabyte).value_or(QByteArray());
        };
        if (QFileInfo(copy).lastModified() > QFileInfo(original).lastModified() &&
            bytesOf(copy) != bytesOf(original)) {
            found.append(
                AppFinding{{"stale-build",
                            Severity::Warning,
                            "This copy was edited, but it is not deployed and the next build overwrites it.",
                            "Make the change in " + original.sliced(app.root.size() + 1) + '.',
                            {copy, 1}}});
        }
    }
    return found;
}

// A build's copy outlives its original until the next build.
AppFindings checkCopiesHaveOriginals(const Bundle& bundle)
{
    if (!bundle.copies.contains("manifest.yml")) {
        return {};
    }
    const QString copies = QFileInfo(bundle.copies["manifest.yml"]).path();
    const QString originals = QFileInfo(bundle.files["manifest.yml"]).path();
    AppFindings found;
    for (const auto& [path, file] : bundle.files.asKeyValueRange()) {
        // Jars, and folders such as the SDK's, come from the build itself.
        if (file == copies + '/' + path && !path.endsWith(".jar") &&
            QFileInfo(originals + '/' + path).dir().exists()) {
            found.append(AppFinding{
                {"stale-build",
                 Severity::Warning,
                 "This is deployed, though " + QFileInfo(originals).fileName() + " has no such file.",
                 "Delete it, unless the build makes it.",
                 {file, 1}}});
        }
    }
    return found;
}

} // namespace

Diagnostics checkHandler(const NativeApp& app, AppJars& jars, const sql::Procedure& procedure,
                         sql::Procedure& mended)
{
    return procedure.language == u"JAVA" ? HandlerChecker(app, jars, procedure, mended).check()
                                         : Diagnostics();
}

AppFindings checkHandlers(const NativeApp& app)
{
    AppJars jars(app);
    AppFindings found = checkBuildIsFresh(app, jars) + checkCopiesHaveOriginals(app.bundle);
    for (const AppProcedure& procedure : app.script.procedures) {
        const ProcedureVersion& version = procedure.inEffect();
        if (version.origin != Author::Project || version.procedure.language != u"JAVA") {
            continue;
        }
        sql::Procedure mended = version.procedure;
        for (const Diagnostic& diagnostic : checkHandler(app, jars, version.procedure, mended)) {
            const bool fixable = diagnostic.code == u"missing-import" && mended != version.procedure;
            found.append(findingAt(app.script, version, diagnostic,
                                   fixable ? editingScript("Add it",
                                                           [version, mended](ScriptEdits& edits) {
                                                               edits.redefine(version, mended);
                                                           })
                                           : Fix()));
        }
    }
    for (const Flow& flow : app.flows) {
        if (flow.call && flow.call->misorderedLine > 0) {
            found.append(
                AppFinding{{"signature-mismatch",
                            Severity::Error,
                            "The built handler takes its arguments in another order than the procedure.",
                            "Pass " + flow.call->rightOrder.join(", ") + '.',
                            {flow.call->maker.file.path, flow.call->misorderedLine},
                            flow.builder->signature}});
        }
    }
    return found;
}

} // namespace snowdesk
