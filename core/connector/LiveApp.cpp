#include "core/connector/LiveApp.h"

#include "core/base/Files.h"
#include "core/base/Parallel.h"
#include "core/connector/Stage.h"
#include "core/sql/Literals.h"

namespace snowdesk {
namespace {

constexpr qint64 largestDiff = 16 * megabyte;

Result<std::optional<ResultSet>> showOne(Connection& connection, const QString& kind, const QString& name,
                                         const std::stop_token& stop)
{
    TRY_LET(shown, connection.read("SHOW " + kind + " LIKE " + sql::quoteString(name), stop));
    const std::optional<qsizetype> row = shown.rowNamed(name);
    return row ? std::optional(ResultSet{shown.columns, {shown.rows[*row]}}) : std::nullopt;
}

Result<QMap<QString, QString>> readChangedText(Connection& connection, const sql::ObjectName& stage,
                                               const Bundle& bundle, const QMap<QString, QString>& staged,
                                               const std::stop_token& stop)
{
    QStringList changed;
    for (const auto& [path, source] : bundle.files.asKeyValueRange()) {
        const auto bytes = staged.contains(path) ? readFile(source, largestDiff) : fail("new");
        if (bytes && diffableText(*bytes) && !matchesListedSum(*bytes, staged.value(path))) {
            changed.append(path);
        }
    }
    // The old text only serves the diff, so a role that may not download can still deploy.
    TRY_LET(texts, mapParallel(changed, connection.width(),
                               [&](const QString& path) -> Result<std::optional<QString>> {
                                   const auto bytes = download(connection, stage, path, stop);
                                   return bytes ? diffableText(*bytes) : std::nullopt;
                               }));
    QMap<QString, QString> byPath;
    for (qsizetype index = 0; index < changed.size(); ++index) {
        if (texts[index]) {
            byPath.insert(changed[index], *texts[index]);
        }
    }
    return byPath;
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

Result<LiveApp> LiveApp::read(Connection& connection, const DeployTarget& target, const Bundle& bundle,
                              const std::stop_token& stop)
{
    LiveApp live;
    TRY_LET(staged, listStage(connection, target.stage, stop));
    live.staged = staged;
    live.packageExists = staged.has_value();
    if (staged) {
        TRY_LET(texts, readChangedText(connection, target.stage, bundle, *staged, stop));
        live.stagedText = texts;
    } else {
        TRY_LET(package, showOne(connection, "APPLICATION PACKAGES", target.stage.database, stop));
        live.packageExists = package.has_value();
    }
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

std::optional<QString> diffableText(const QByteArray& bytes)
{
    const auto text =
        bytes.size() > largestDiff || bytes.contains('\0') ? fail("binary") : decodeText(bytes, {});
    return text ? std::optional(*text) : std::nullopt;
}

} // namespace snowdesk
