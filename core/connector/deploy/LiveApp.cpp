#include "core/connector/deploy/LiveApp.h"

#include "core/account/AccountErrors.h"
#include "core/sql/Literals.h"

namespace snowdesk {
namespace {

Result<std::optional<ResultSet>> showOne(Connection& connection, const QString& kind, const QString& name,
                                         const std::stop_token& stop)
{
    TRY_LET(shown, connection.read("SHOW " + kind + " LIKE " + sql::quoteString(name), stop));
    const std::optional<qsizetype> row = shown.rowNamed(name);
    return row ? std::optional(ResultSet{shown.columns, {shown.rows[*row]}}) : std::nullopt;
}

InstalledApp installedAppAt(const ResultSet& shown, qsizetype row)
{
    return {shown.value(row, u"name"), shown.value(row, u"source"), shown.value(row, u"version"),
            shown.value(row, u"patch").toInt(), shown.value(row, u"upgrade_state")};
}

Status readVersions(LiveApp& live, Connection& connection, const QString& package,
                    const std::stop_token& stop)
{
    const QString scope = " IN APPLICATION PACKAGE " + sql::quoteName(package);
    TRY_LET(versions, connection.read("SHOW VERSIONS" + scope, stop));
    for (qsizetype row = 0; row < versions.rows.size(); ++row) {
        int& last = live.lastPatches[versions.value(row, u"version")];
        last = std::max(last, versions.value(row, u"patch").toInt());
    }
    // Where release channels are off, an account may refuse this rather than list none.
    const auto channels = connection.read("SHOW RELEASE CHANNELS" + scope, stop);
    live.releaseChannels = channels && !channels->rows.isEmpty();
    return {};
}

Status readClaim(LiveApp& live, Connection& connection, const std::stop_token& stop)
{
    if (live.staged && live.staged->contains(claimPath)) {
        TRY_LET(bytes, unlessRefused(download(connection, live.stage, claimPath, stop)));
        StagedFile& file = (*live.staged)[claimPath];
        file.examined = true;
        file.contentSum = bytes ? md5Hex(*bytes) : QString();
        live.claim = parseClaim(bytes.value_or(QByteArray()));
    }
    return {};
}

Result<LiveApp> listApp(Connection& connection, const DeployTarget& target, const std::stop_token& stop)
{
    TRY_LET(staged, listStage(connection, target.stage, stop));
    LiveApp live{target.stage, target.application, staged.has_value(), staged};
    if (!staged) {
        TRY_LET(package, showOne(connection, "APPLICATION PACKAGES", target.stage.database, stop));
        live.packageExists = package.has_value();
    }
    TRY(readClaim(live, connection, stop));
    if (!target.application.isEmpty()) {
        TRY_LET(shown, showOne(connection, "APPLICATIONS", target.application, stop));
        if (shown) {
            live.installed = installedAppAt(*shown, 0);
        }
    }
    if (live.installed && !live.installed->fromStage() && live.packageExists) {
        TRY(readVersions(live, connection, target.stage.database, stop));
    }
    return live;
}

} // namespace

Result<QList<InstalledApp>> listInstalledApps(Connection& connection, const std::stop_token& stop)
{
    TRY_LET(shown, connection.read("SHOW APPLICATIONS", stop));
    QList<InstalledApp> apps;
    for (qsizetype row = 0; row < shown.rows.size(); ++row) {
        apps.append(installedAppAt(shown, row));
    }
    return apps;
}

QString LiveApp::receiptPath() const
{
    if (installed && !installed->fromStage()) {
        return receiptPathOf(installed->version + '-' + QString::number(installed->patch));
    }
    return receiptPathOf(application.isEmpty() ? stage.database : application);
}

Result<LiveApp> LiveApp::read(Connection& connection, const NativeApp& app, const LiveApp& known,
                              const std::stop_token& stop)
{
    const DeployTarget& target = *app.definition.target;
    const bool sameTarget = known.stage == target.stage && known.application == target.application;
    TRY_LET(live, sameTarget ? Result<LiveApp>(known) : listApp(connection, target, stop));
    if (live.review.of != app.files) {
        TRY_LET(review, Review::make(connection, app, live, stop));
        live.review = std::move(review);
    }
    return std::move(live);
}

} // namespace snowdesk
