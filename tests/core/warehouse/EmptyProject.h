#pragma once

#include "core/account/Profiles.h"
#include "core/base/Json.h"
#include "core/workspace/Planning.h"
#include "tests/support/Cli.h"
#include "tests/support/Folder.h"
#include "tests/support/Sandbox.h"
#include "tests/support/Test.h"

namespace snowdesk::test {

// For tests that run the commands against the sandbox, from a project that starts empty.
class EmptyProject {
protected:
    std::unique_ptr<Sandbox> m_sandbox;
    std::unique_ptr<Folder> m_project;

    Json cli(const QStringList& arguments, int exit = 0) const
    {
        const CliRun run = test::cli(m_project->path(), arguments + QStringList("--json"));
        QTest::qVerify(run.exit == exit, qPrintable(arguments.join(' ')),
                       qPrintable(run.err + run.out.left(600)), __FILE__, __LINE__);
        return parseJson(run.out).value_or(Json::object());
    }

    static QString column(const Json& list, const char* key)
    {
        QStringList values;
        for (const Json& entry : list) {
            values.append(textAt(entry, key));
        }
        return values.join(' ');
    }

    QString shown(const QString& sql, const char* key) const
    {
        return column(parseJson(m_sandbox->sql(sql)).value()["rows"], key);
    }
    void push(int exit = 0) const { cli({"push", "--yes"}, exit); }
    QString planned() const { return column(cli({"plan"})["steps"], "action"); }

    QString ran(const QString& object, int exit = 0) const
    {
        const Json evidence = cli({"run", object}, exit)["objects"];
        return column(evidence, "verdict") + ' ' + column(evidence, "observed");
    }

    std::shared_ptr<Connection> signIn() const
    {
        return Connection::open(Profiles::read(m_sandbox->dir())->find("sandbox").value()).value();
    }

    Plan plan(Connection& connection) const
    {
        AccountSnapshot snapshot;
        return readAndPlan(Project::open(m_project->path()).value(), connection, snapshot).value();
    }

    void start(const QStringList& arguments = {})
    {
        m_sandbox.reset();
        m_sandbox = std::make_unique<Sandbox>(arguments);
        m_project = std::make_unique<Folder>(FileContents{{"snowdesk.json", ""}});
        cli({"databases", "analytics"});
    }

    void inAccount(const QStringList& statements) const
    {
        for (const QString& statement : statements) {
            m_sandbox->sql(statement);
        }
    }

    // The plan's findings, with their hints.
    QString findings(int exit) const
    {
        const Json found = cli({"plan"}, exit)["diagnostics"];
        return column(found, "code") + ' ' + column(found, "message") + ' ' + column(found, "hint");
    }
};

} // namespace snowdesk::test
