#include "app/sandbox/engine/Connector.h"

#include "app/sandbox/engine/Conversions.h"
#include "app/sandbox/engine/Procedures.h"
#include "core/base/Json.h"
#include "core/sql/Names.h"

namespace snowdesk::sandbox {
namespace {

const Properties newConnector = {{"status", "CONFIGURING"},
                                 {"configurationStatus", "INSTALLED"},
                                 {"warehouse", ""},
                                 {"executeTask", "true"}};

void store(Catalog& catalog, const Object& application, Properties changed)
{
    if (changed.contains("status")) {
        changed["statusSince"] = QString::number(now());
    }
    catalog.update(application, changed);
    const Properties state = connectorState(application);
    if (state["configurationStatus"] == "FINALIZED") {
        const QString& name = application.path.first();
        catalog.put({.kind = Kind::Task,
                     .path = {name, "STATE", "SCHEDULER_TASK"},
                     .properties = {{"application", name},
                                    {"owner", name},
                                    {"root", "SCHEDULER_TASK"},
                                    {"schedule", "1 MINUTE"},
                                    {"warehouse", state["warehouse"].isEmpty()
                                                      ? state["reference WAREHOUSE_REFERENCE"]
                                                      : state["warehouse"]},
                                    {"state", state["status"] == "STARTED" ? "started" : "suspended"}},
                     .grants = {{"MONITOR", "APPLICATION_ROLE", "ADMIN"}}});
    }
}

class ConnectorCall {
public:
    ConnectorCall(Catalog& catalog, const Object& application, const QString& argument)
        : m_catalog(catalog), m_application(application), m_state(connectorState(application)),
          m_argument(argument)
    {
    }

    // Null for a procedure that is not played.
    Json answer(const QString& name)
    {
        if (name == "GET_CONNECTOR_STATUS") {
            static const Properties reportedAs = {{"PAUSING", "STARTED"}, {"STARTING", "PAUSED"}};
            return {{"response_code", "OK"},
                    {"status", reportedAs.value(m_state["status"], m_state["status"])},
                    {"configurationStatus", m_state["configurationStatus"]}};
        }
        if (name == "PAUSE_CONNECTOR" || name == "RESUME_CONNECTOR") {
            return name == "PAUSE_CONNECTOR" ? switchTo("PAUSED", {"STARTED", "PAUSING"})
                                             : switchTo("STARTED", {"PAUSED", "STARTING"});
        }
        if (name == "RECOVER_CONNECTOR_STATE") {
            return m_argument == "STARTED" || m_argument == "PAUSED"
                       ? change({"ERROR", "STARTING", "PAUSING"}, {{"status", m_argument}})
                       : failure("INVALID_NEW_CONNECTOR_STATUS", "The new status must be STARTED or PAUSED.");
        }
        if (name == "UPDATE_WAREHOUSE") {
            return thrownUnlessOk(updateWarehouse());
        }
        if (name == "UPDATE_CONNECTION_CONFIGURATION") {
            return change({"PAUSED"}, {});
        }
        if (name == "RESET_CONFIGURATION") {
            return thrownUnlessOk(change({"CONFIGURING"}, {{"configurationStatus", "INSTALLED"}}));
        }
        static const QHash<QString, Properties> wizard = {
            {"CONFIGURE_CONNECTOR", {{"configurationStatus", "CONFIGURED"}}},
            {"SET_CONNECTION_CONFIGURATION", {{"configurationStatus", "CONNECTED"}}},
            {"FINALIZE_CONNECTOR_CONFIGURATION",
             {{"configurationStatus", "FINALIZED"}, {"status", "STARTED"}}},
        };
        return wizard.contains(name) ? change({"CONFIGURING"}, wizard[name]) : Json();
    }

private:
    static Json failure(const char* code, const QString& message)
    {
        return {{"response_code", code}, {"message", message}};
    }

    static Json thrownUnlessOk(const Json& response)
    {
        if (response["response_code"] != "OK") {
            refuse(100132, "P0000",
                   QString("User Error Report: %1: %2")
                       .arg(textAt(response, "response_code"), textAt(response, "message")));
        }
        return response;
    }

    Json change(const QStringList& allowedFrom, const Properties& changed)
    {
        if (!allowedFrom.contains(m_state["status"])) {
            return failure("INVALID_CONNECTOR_STATUS", QString("The connector is %1, and must be %2.")
                                                           .arg(m_state["status"], allowedFrom.join(" or ")));
        }
        store(m_catalog, m_application, changed);
        return {{"response_code", "OK"}};
    }

    Json switchTo(const QString& status, const QStringList& allowedFrom)
    {
        return m_state["executeTask"] == "true"
                   ? change(allowedFrom, {{"status", status}})
                   : failure("REQUIRED_PRIVILEGES_MISSING",
                             "The application needs the EXECUTE TASK privilege.");
    }

    Json updateWarehouse()
    {
        const Result<QStringList> name = sql::parseName(m_argument);
        if (!name) {
            return failure("INVALID_IDENTIFIER", name.error().message);
        }
        const Object* warehouse = m_catalog.find(Kind::Warehouse, *name);
        if (name->first() == m_state["warehouse"]) {
            return failure("WAREHOUSE_ALREADY_USED", "The connector already uses that warehouse.");
        }
        if (!warehouse ||
            !warehouse->grants.contains(Grant{"USAGE", "APPLICATION", m_application.path.first()})) {
            return failure("INACCESSIBLE_WAREHOUSE", "The application has no access to that warehouse.");
        }
        return change({"PAUSED"}, {{"warehouse", name->first()}});
    }

    Catalog& m_catalog;
    const Object& m_application;
    Properties m_state;
    QString m_argument;
};

// The callback of Snowflake's template, which takes a name, an operation and a reference.
Value registerReference(Catalog& catalog, const Object& application, const sql::Procedure& callback,
                        const Variables& arguments)
{
    const auto given = [&](qsizetype position) {
        return arguments[argumentName(callback.arguments.value(position))].text.value_or("");
    };
    if (!application["references"].split(' ').contains(given(0))) {
        refuseValue(given(0), "the reference's name");
    }
    store(catalog, application, {{"reference " + given(0), given(1) == "ADD" ? given(2) : QString()}});
    return {};
}

} // namespace

Properties connectorState(const Object& application)
{
    Properties state = newConnector;
    state.insert(application.properties);
    return state;
}

std::optional<Value> callConnector(Statement& statement, const Object& procedure, const Variables& arguments)
{
    if (procedure["application"].isEmpty() || procedure.path[1] != "PUBLIC") {
        return std::nullopt;
    }
    statement.useWarehouse();
    const Value first = arguments[argumentName(procedure.procedure->arguments.value(0))];
    const Object& application = statement.context.require(Kind::Database, procedure.path.first(1));
    if (procedure.path[2] == "REGISTER_REFERENCE") {
        return registerReference(statement.catalog, application, *procedure.procedure, arguments);
    }
    const Json response =
        ConnectorCall(statement.catalog, application, first.text ? asText(first) : QString())
            .answer(procedure.path[2]);
    return response.is_null() ? std::optional<Value>() : Value{QString(toBytes(response, 2)), Type::Variant};
}

Status changeConnector(Catalog& catalog, Properties request)
{
    const Object* application = catalog.find(Kind::Database, {request.take("application")});
    if (!application || (*application)["kind"] != "APPLICATION") {
        return fail("There is no such application.");
    }
    for (const QString& setting : request.keys()) {
        if (!newConnector.contains(setting)) {
            return fail(QString("A connector has no setting %1.").arg(setting));
        }
    }
    store(catalog, *application, request);
    return {};
}

} // namespace snowdesk::sandbox
