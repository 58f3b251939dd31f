#pragma once

#include "core/base/Json.h"
#include "core/workspace/ConnectorPlanning.h"
#include "tests/support/Sandbox.h"

namespace snowdesk::test {

// The sandbox with only its connector left in the project, driven through the command line.
class DemoConnector : public Sandbox {
public:
    DemoConnector();

    QString file(const QString& name) const { return project() + '/' + name; }
    void replace(const QString& name, const QByteArray& before, const QByteArray& after) const;
    void appendToSetup(const QByteArray& text) const;

    // What the command prints as JSON. Another exit code fails the running test.
    Json run(const QStringList& arguments, int exit = 0) const;
    // The given fields of each item of a list in that, with spaces between them.
    QStringList list(const QStringList& arguments, const char* key, const QList<const char*>& fields,
                     int exit = 0) const;
    QStringList push(int exit = 0) const
    {
        return list({"push", "--yes"}, "steps", {"action", "outcome"}, exit);
    }
    QStringList plan() const { return list({"plan"}, "steps", {"action", "object"}); }
};

// The deploy of a project, from a fresh reading of the account.
Plan freshDeployPlan(const Project& project, Connection& connection);

} // namespace snowdesk::test
