#include "app/sandbox/demo/Demo.h"

#include "app/sandbox/demo/Parts.h"
#include "app/sandbox/engine/Engine.h"
#include "core/base/Files.h"
#include "core/sql/Splitter.h"

namespace snowdesk::sandbox {

Status runDemoScript(Account& account, const QString& name)
{
    const QString text = resource("demo/" + name);
    Session session{.warehouse = defaultWarehouse};
    for (const sql::Statement& statement : sql::split(text).statements) {
        if (const Result<Rows> result = runStatement(account, session, statement.text.toString()); !result) {
            return fail(result.error().message, {}, {name, statement.line});
        }
    }
    return {};
}

void addGenerated(Catalog& catalog, const Scale& scale, qint64 created)
{
    addGeneratedTables(catalog, scale.objects.value_or(0), created);
    addGeneratedChannels(catalog, scale.channels.value_or(0), created);
}

Status createDemo(Account& account, const Scale& scale, const QString& projectFolder)
{
    TRY(runDemoScript(account, "account.sql"));
    TRY_LET(project, scale.objects ? generatedProject(*scale.objects) : createVault(account.catalog));
    TRY(writeFile(projectFolder + "/snowdesk.json", project));
    if (!scale.objects) {
        TRY(runDemoScript(account, "marts.sql"));
    }
    if (!scale.channels) {
        TRY(createStreams(account));
    }
    TRY(createConnector(account, projectFolder));
    account.history.clear();
    account.counters.clear();
    return account.catalog.commit();
}

} // namespace snowdesk::sandbox
