#include "app/sandbox/engine/Connector.h"

#include "app/sandbox/demo/Parts.h"
#include "app/sandbox/demo/StandInJar.h"
#include "app/sandbox/demo/StandInSdk.h"
#include "app/sandbox/engine/Stages.h"
#include "core/base/Files.h"
#include "core/sql/Splitter.h"

#include <QDateTime>

namespace snowdesk::sandbox {
namespace {

// A source is older than what was built from it, even where file times are coarse.
void backdate(const QString& folder)
{
    for (const QString& name : filesUnder(folder)) {
        if (QFile file(folder + '/' + name); file.open(QIODevice::ReadOnly)) {
            file.setFileTime(QDateTime::currentDateTime().addSecs(-3600), QFile::FileModificationTime);
        }
    }
}

Status writeOwnJar(const QString& path)
{
    const QString setup = resource("demo/connector/app/setup.sql");
    QList<sql::Procedure> procedures;
    for (const sql::Statement& statement : sql::split(setup).statements) {
        if (const auto procedure = sql::parseProcedure(statement.text)) {
            procedures.append(*procedure);
        }
    }
    return writeStandInJar(path, procedures);
}

} // namespace

Status createConnector(Account& account, const QString& projectFolder)
{
    const QString build = projectFolder + "/sf_build";
    TRY(copyFolder(":/demo/connector", projectFolder));
    backdate(projectFolder);
    TRY(copyFolder(projectFolder + "/app", build));
    TRY(writeStandInSdk(build));
    TRY(writeOwnJar(build + "/shop-connector.jar"));

    Session session;
    TRY(copyFolder(build,
                   StageLocation::parse({account, session}, "@SHOP_CONNECTOR_PKG.APP_SRC.STAGE").root));
    TRY(runDemoScript(account, "install.sql"));
    return changeConnector(account.catalog, {{"application", "SHOP_CONNECTOR"},
                                             {"status", "STARTED"},
                                             {"configurationStatus", "FINALIZED"},
                                             {"warehouse", defaultWarehouse}});
}

} // namespace snowdesk::sandbox
