#include "core/connector/LiveApp.h"

#include "core/base/Files.h"
#include "core/base/Parallel.h"
#include "core/connector/Stage.h"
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

Result<QMap<QString, QString>> readChangedText(Connection& connection, const sql::ObjectName& stage,
                                               const Bundle& bundle, const QMap<QString, QString>& staged,
                                               const std::stop_token& stop)
{
    QStringList changed;
    for (const auto& [path, source] : bundle.files.asKeyValueRange()) {
        const auto bytes = staged.contains(path) ? readFile(source, 16 * megabyte) : fail("new");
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

} // namespace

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
            live.installed = {shown->value(0, u"source"), shown->value(0, u"version"),
                              shown->value(0, u"upgrade_state")};
        }
    }
    return live;
}

std::optional<QString> diffableText(const QByteArray& bytes)
{
    const auto text = bytes.contains('\0') ? fail("binary") : decodeText(bytes, {});
    return text ? std::optional(*text) : std::nullopt;
}

} // namespace snowdesk
