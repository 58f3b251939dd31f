#include "core/connector/checks/Handlers.h"

#include "core/sql/Names.h"

namespace snowdesk {
namespace {

constexpr qsizetype mostClassesToSuggestFrom = 5000;

QString findOwnJar(const NativeApp& app, const QStringList& built)
{
    QStringList candidates;
    for (const AppProcedure& procedure : app.script.procedures) {
        const sql::Procedure& definition = procedure.inEffect().procedure;
        if (!definition.handler.isEmpty() && app.java.classOf(definition.handler)) {
            candidates += definition.imports;
        }
    }
    candidates += built;
    candidates.removeIf(
        [&](const QString& path) { return path == app.script.catalog->jar || !path.endsWith(".jar"); });
    return candidates.contains(app.build.jar) ? app.build.jar : candidates.value(0, app.build.jar);
}

bool takes(const QString& javaType, const sql::Argument& argument)
{
    static const QHash<QString, QStringList> javaTypes = {
        {"VARCHAR", {"String"}},
        {"VARIANT", {"Variant"}},
        {"BOOLEAN", {"boolean", "Boolean", "String"}},
        {"NUMBER",
         {"short", "Short", "int", "Integer", "long", "Long", "BigDecimal", "BigInteger", "String"}},
    };
    // Other SQL types have too many mappings to rule one out.
    return javaTypes.value(sql::canonicalType(argument.type), {javaType}).contains(javaType);
}

} // namespace

AppJars::AppJars(const NativeApp& app) : m_app(app)
{
    for (const QString& path : app.bundle.files.keys()) {
        if (path.endsWith(".jar")) {
            m_all.append('/' + path);
        }
    }
    m_own = findOwnJar(app, m_all);
}

QString AppJars::pathOf(const QString& jar) const
{
    return jar.startsWith('/') ? m_app.bundle.files.value(jar.sliced(1)) : QString();
}

const Result<java::Jar>& AppJars::open(const QString& jar)
{
    if (!m_open.contains(jar)) {
        m_open.emplace(jar, m_all.contains(jar) ? java::Jar::open(pathOf(jar))
                                                : fail("The app has no " + jar + '.'));
    }
    return m_open.at(jar);
}

QString AppJars::holding(const QString& handler, const QStringList& jars)
{
    for (const QString& jar : jars) {
        const Result<java::Jar>& opened = open(jar);
        if (opened && std::ranges::any_of(handlerClassNames(handler),
                                          [&](const QString& name) { return opened->contains(name); })) {
            return jar;
        }
    }
    return {};
}

bool canHandle(const java::Method& method, const sql::Procedure& procedure)
{
    return method.isPublic && method.parameters.value(0) == u"Session" &&
           std::ranges::equal(method.parameters.sliced(1), procedure.arguments, takes);
}

QStringList suggestHandlers(const NativeApp& app, const sql::Procedure& procedure)
{
    QStringList handlers;
    const auto offer = [&](const java::Class& owner) {
        for (const java::Method& method : owner.methods) {
            const bool constructs =
                method.name == u"<init>" || method.name == owner.name.section('.', -1).section('$', -1);
            if (!constructs && canHandle(method, procedure)) {
                handlers.append(owner.name + '.' + method.name);
            }
        }
    };
    std::ranges::for_each(app.java.classes, offer);
    AppJars jars(app);
    for (const QString& name : jars.all()) {
        const Result<java::Jar>& jar = jars.open(name);
        if (jar && name != app.script.catalog->jar) {
            for (const QString& className : jar->classNames().mid(0, mostClassesToSuggestFrom)) {
                offer(jar->read(className).value_or(java::Class()));
            }
        }
    }
    handlers.sort();
    handlers.removeDuplicates();
    return handlers;
}

QString packageAsUsed(const SetupScript& script, const QString& package)
{
    const QString prefix = package.section(':', 0, 1) + ':';
    QString inSdk;
    for (const AppProcedure& procedure : script.procedures) {
        for (const QString& used : procedure.inEffect().procedure.packages) {
            if (used.startsWith(prefix) && procedure.inEffect().origin == Author::Project) {
                return used;
            }
            inSdk = used.startsWith(prefix) ? used : inSdk;
        }
    }
    return inSdk.isEmpty() ? package : inSdk;
}

} // namespace snowdesk
