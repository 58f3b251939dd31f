#pragma once

#include "core/connector/NativeApp.h"
#include "core/java/Jar.h"

namespace snowdesk {

// The app's jars, each opened when first needed. Jars are named as imports: /NAME.jar. For one thread.
class AppJars {
public:
    explicit AppJars(const NativeApp& app);

    const QStringList& all() const { return m_all; }
    // The one that the project's sources are built into. It may not exist yet.
    const QString& own() const { return m_own; }
    // Empty when the app has no such file.
    QString pathOf(const QString& jar) const;
    const Result<java::Jar>& open(const QString& jar);

    // The first of `jars` that holds the handler's class; empty when none does.
    QString holding(const QString& handler, const QStringList& jars);

private:
    const NativeApp& m_app;
    QStringList m_all;
    QString m_own;
    std::map<QString, Result<java::Jar>> m_open;
};

// Whether Snowflake can call the method for the procedure: public, a Session, then the arguments in order.
bool canHandle(const java::Method& method, const sql::Procedure& procedure);

// The handlers in the project's sources and jars that fit the procedure.
QStringList suggestHandlers(const NativeApp& app, const sql::Procedure& procedure);

// What is wrong with a Java definition. A finding whose remedy is another import or package adds it to
// `mended`.
Diagnostics checkHandler(const NativeApp& app, AppJars& jars, const sql::Procedure& procedure,
                         sql::Procedure& mended);

// The project's own version of a package such as com.snowflake:snowpark:1.14.0, or else that one.
QString packageAsUsed(const SetupScript& script, const QString& package);

} // namespace snowdesk
