#include "app/sandbox/engine/Installer.h"

#include "app/sandbox/engine/Commands.h"
#include "app/sandbox/engine/Procedures.h"
#include "core/sql/Names.h"

#include <QSet>

namespace snowdesk::sandbox {
namespace {

// Runs the script in an account of its own, so a failure leaves the installed version as it was.
class Installer {
public:
    explicit Installer(const QString& application) : m_session{.schema = {application}}
    {
        m_account.catalog.put({Kind::Database, {application}});
    }

    void run(const QString& text)
    {
        Query unrecorded;
        Statement statement(m_context, text, unrecorded);
        if (sql::createsProcedure(text)) {
            addProcedure(statement);
        } else if (statement.accept("CREATE")) {
            create(statement);
        } else if (statement.accept("GRANT")) {
            grantToRole(statement);
        } else if (statement.accept("DROP PROCEDURE")) {
            const bool optional = statement.accept("IF EXISTS");
            const Path path =
                optional ? statement.identity(Kind::Procedure) : statement.existing(Kind::Procedure).path;
            m_account.catalog.drop(Kind::Procedure, path);
        } else if (statement.accept("CALL")) {
            callHelper(statement);
            m_hasCalled = true;
        }
    }

    QList<Object> objects() const
    {
        const QString& application = m_session.schema.first();
        QList<Object> installed;
        for (const Kind kind : {Kind::Schema, Kind::Procedure, Kind::View}) {
            for (const Object* object : m_account.catalog.under(kind, {})) {
                installed.emplace_back(*object).properties.insert(
                    {{"application", application}, {"owner", application}});
            }
        }
        return installed;
    }

private:
    void addProcedure(Statement& statement)
    {
        const sql::Procedure procedure = compileProcedure(statement.source());
        const Path schema = m_context.qualify(Kind::Procedure, procedure.name).first(2);
        if (!procedure.imports.isEmpty() && m_context.require(Kind::Schema, schema)["versioned"].isEmpty()) {
            refuseValue(procedure.imports.first(), "IMPORTS, which needs a versioned schema");
        }
        statement.takeRest();
        storeProcedure(statement, procedure);
    }

    void addView(Statement& statement)
    {
        const Path view = statement.newPath(Kind::View);
        try {
            resolveView(statement, view);
        } catch (const Error& error) {
            // Calls are not followed, and one may have made the schema, as the SDK's task reactor does.
            if (!m_hasCalled || !error.message.contains("Schema '")) {
                throw;
            }
        }
        m_account.catalog.put({Kind::View, view});
    }

    void create(Statement& statement)
    {
        statement.accept("OR REPLACE") || statement.accept("OR ALTER");
        statement.accept("SECURE") || statement.accept("TRANSIENT") || statement.accept("HYBRID") ||
            statement.accept("DYNAMIC");
        const bool versioned = statement.accept("VERSIONED");
        if (statement.accept("APPLICATION ROLE")) {
            m_roles.insert(statement.newPath(Kind::Role).first());
        } else if (statement.accept("VIEW")) {
            addView(statement);
        } else if (statement.accept("STREAM") || statement.accept("TABLE")) {
            // Only for views to find.
            m_account.catalog.put({Kind::Table, statement.newPath(Kind::Table)});
        } else if (statement.accept("SCHEMA")) {
            const Object schema{
                Kind::Schema, statement.newPath(Kind::Schema), {{"versioned", versioned ? "true" : ""}}};
            if (!m_context.find(Kind::Schema, schema.path)) {
                m_account.catalog.put(schema);
            }
        }
    }

    void grantToRole(Statement& statement)
    {
        const QString privilege = statement.take().text.toString().toUpper();
        if (!statement.accept("ON") || !(statement.peek().is("PROCEDURE") || statement.peek().is("VIEW") ||
                                         statement.peek().is("SCHEMA"))) {
            return;
        }
        Object object = statement.existing(statement.objectKind());
        statement.expect("TO APPLICATION ROLE");
        const QString role = statement.identifier();
        statement.expectEnd();
        if (!m_roles.contains(role)) {
            refuseMissing(Kind::Role, {role});
        }
        if (const Grant given{privilege, "APPLICATION_ROLE", role}; !object.grants.contains(given)) {
            object.grants.append(given);
        }
        m_account.catalog.put(object);
    }

    // The SDK's helper attaches external access to the procedures it is given, and ignores unknown ones.
    void callHelper(Statement& statement)
    {
        const Path helper = statement.path(Kind::Procedure);
        if (m_account.catalog.under(Kind::Procedure, helper).isEmpty()) {
            refuseMissing(Kind::Procedure, helper);
        }
        while (helper.last().startsWith("SETUP_EXTERNAL_INTEGRATION") && !statement.atEnd()) {
            if (const auto signature = statement.string()) {
                attachExternalAccess(*signature);
            } else {
                statement.take();
            }
        }
    }

    void attachExternalAccess(const QString& written)
    {
        const auto signature = Reader(written).signature();
        for (const Object* object : m_account.catalog.under(Kind::Procedure, {})) {
            if (signature == sql::quoteName(object->path.mid(1, 2)) + object->path[3]) {
                m_account.catalog.update(
                    *object, {{"external_access_integrations", "[reference('EAI_REFERENCE')]"},
                              {"secrets", R"json({"credentials":"reference('SECRET_REFERENCE')"})json"}});
            }
        }
    }

    Account m_account;
    Session m_session;
    Context m_context{m_account, m_session};
    QSet<QString> m_roles;
    bool m_hasCalled = false;
};

[[noreturn]] void refuseScript(const Error& error, const Place& place)
{
    refuse(93082, "P0000",
           QString("Execution of the setup script failed at %1: %2").arg(place.text(), error.message));
}

} // namespace

QList<Object> runSetup(const SetupScript& script, const QString& application)
{
    if (!script.errors.isEmpty()) {
        refuseScript(script.errors.first(), script.errors.first().place);
    }
    Installer installer(application);
    for (const SetupStatement& statement : script.statements) {
        try {
            installer.run(statement.text);
        } catch (const Error& error) {
            refuseScript(error, statement.place);
        }
    }
    return installer.objects();
}

} // namespace snowdesk::sandbox
