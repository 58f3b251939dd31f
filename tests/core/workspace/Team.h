#pragma once

#include "core/base/Json.h"
#include "tests/support/Cli.h"
#include "tests/support/Folder.h"
#include "tests/support/Sandbox.h"
#include "tests/support/Test.h"

#include <QRegularExpression>

namespace snowdesk::test {

// An account, and checkouts of one project that has loads and a task. Real git shares their changes.
class Team {
public:
    static inline const QString task = "ANALYTICS.OPS.NIGHTLY_PUBLISH";

    Team()
    {
        m_folder.write("first/snowdesk.json", bytesOf(sandbox.project() + "/snowdesk.json"));
        m_folder.write("gitconfig", "[user]\nname = Test\nemail = test@example.com\n"
                                    "[init]\ndefaultBranch = main\n");
        qputenv("GIT_CONFIG_GLOBAL", m_folder.path("gitconfig").toUtf8());
    }

    QString path(const QString& checkout) const { return m_folder.path(checkout); }
    CliRun cli(const QString& checkout, const QStringList& arguments) const
    {
        return test::cli(path(checkout), arguments);
    }

    void succeed(const QString& checkout, const QStringList& arguments) const
    {
        const CliRun run = cli(checkout, arguments);
        QVERIFY2(run.exit == 0, qPrintable(arguments.join(' ') + ": " + run.out + run.err));
    }
    void push(const QString& checkout) const { succeed(checkout, {"push", "--yes"}); }
    void assign(const QString& checkout, const QString& object, const QString& warehouse) const
    {
        succeed(checkout, {"assign", object, warehouse});
    }

    QString git(const QString& checkout, const QString& command) const
    {
        QProcess process;
        process.setWorkingDirectory(path(checkout));
        process.start("git", command.split(' '));
        if (!process.waitForFinished() || process.exitCode() != 0) {
            QTest::qFail(qPrintable("git " + command + ": " + process.readAllStandardError()), __FILE__,
                         __LINE__);
        }
        return process.readAllStandardOutput();
    }

    void startRepository() const
    {
        git({}, "init --bare remote");
        for (const char* command : {"init", "remote add origin ../remote", "add .", "commit -m Start",
                                    "push --set-upstream origin main"}) {
            git("first", command);
        }
    }
    void clone(const QString& checkout) const { git({}, "clone remote " + checkout); }
    void commit(const QString& checkout) const { git(checkout, "commit --allow-empty -am Edit"); }
    void share(const QString& checkout, const QString& how = "--no-rebase") const
    {
        commit(checkout);
        git(checkout, "pull --no-edit -X ours " + how);
        git(checkout, "push");
    }
    void copy(const QString& from, const QString& to) const
    {
        m_folder.write(to + "/snowdesk.json", m_folder.read(from + "/snowdesk.json"));
    }

    Json plan(const QString& checkout) const
    {
        return parseJson(cli(checkout, {"plan", "--json"}).out).value();
    }

    // A line for each step that is drift.
    QString drift(const QString& checkout) const
    {
        QStringList lines;
        for (const Json planned = plan(checkout); const Json& step : planned["steps"]) {
            if (step["drift"].is_string() && step["action"] != "suspend") {
                lines.append(textAt(step, "object") + ": " + textAt(step, "drift"));
            }
        }
        return lines.join('\n');
    }

    Json shownTask() const
    {
        return parseJson(sandbox.sql("SHOW TASKS LIKE 'NIGHTLY_PUBLISH' IN SCHEMA ANALYTICS.OPS"))
            .value()["rows"][0];
    }

    // Of the task, or of a table's load.
    QString liveWarehouse(const QString& object) const
    {
        static const QRegularExpression use(R"(USE WAREHOUSE (\w+);)");
        return object == task
                   ? textAt(shownTask(), "warehouse")
                   : use.match(sandbox.sql("DESC PROCEDURE ANALYTICS.RAW_VAULT.LOAD_" + object + "()"))
                         .captured(1);
    }

    void alterTaskByHand(const QString& change) const
    {
        sandbox.sql("ALTER TASK ANALYTICS.OPS.NIGHTLY_START SUSPEND");
        sandbox.sql("ALTER TASK " + task + " SET " + change);
        sandbox.sql("ALTER TASK ANALYTICS.OPS.NIGHTLY_START RESUME");
    }

    Sandbox sandbox;

private:
    Folder m_folder;
};

} // namespace snowdesk::test
