#include "app/sandbox/engine/Stages.h"

#include "app/sandbox/engine/Commands.h"
#include "core/base/Files.h"

#include <QCryptographicHash>
#include <QDateTime>
#include <QDirIterator>
#include <QLocale>
#include <QUuid>

#include <filesystem>

namespace snowdesk::sandbox {
namespace {

QString readAddress(Statement& statement, const QString& opening)
{
    const Reader start = statement;
    const QString text = statement.peek().isString() ? statement.literal() : statement.take().text.toString();
    if (!text.startsWith(opening, Qt::CaseInsensitive)) {
        start.unexpected();
    }
    return text;
}

QString readLocalPath(Statement& statement)
{
    const QString scheme = "file://";
    return readAddress(statement, scheme).sliced(scheme.size());
}

QString listedName(const StageLocation& location, const QString& file)
{
    return location.stage.last().toLower() + '/' + file;
}

bool encryptsOnClient(const Object& stage)
{
    return !stage["encryption"].contains("SNOWFLAKE_SSE", Qt::CaseInsensitive);
}

// The location is a prefix, not a folder: @s/a also matches a.sql and ab/c.sql.
QStringList filesAt(const StageLocation& location)
{
    const QString folder = location.prefix.left(location.prefix.lastIndexOf('/') + 1);
    const std::string start = location.prefix.sliced(folder.size()).toStdString();
    QStringList files;
    std::error_code missing;
    // QDir would look at every file in the folder, for each of a thousand GETs.
    for (const auto& entry :
         std::filesystem::directory_iterator(QString(location.root + '/' + folder).toStdString(), missing)) {
        const std::string whole = entry.path().generic_string();
        if (const std::string_view name = std::string_view(whole).substr(whole.rfind('/') + 1);
            name.starts_with(start)) {
            const QString path = folder + QString::fromUtf8(name.data(), qsizetype(name.size()));
            if (!entry.is_directory(missing)) {
                files.append(path);
            }
            for (const QString& inside : filesUnder(location.root + '/' + path)) {
                files.append(path + '/' + inside);
            }
        }
    }
    files.sort();
    return files;
}

QStringList matchingFiles(Statement& statement, const StageLocation& location,
                          const QString& options = "pattern")
{
    const QString written = statement.options(options).value("pattern", ".*");
    statement.expectEnd();
    const QRegularExpression pattern(QRegularExpression::anchoredPattern(written));
    if (!pattern.isValid()) {
        refuseValue(written, "PATTERN");
    }
    QStringList files = filesAt(location);
    files.removeIf(
        [&](const QString& file) { return !pattern.match(listedName(location, file)).hasMatch(); });
    return files;
}

} // namespace

StageLocation StageLocation::parse(const Context& context, const QString& text)
{
    Reader reader(QStringView(text).mid(1));
    if (!text.startsWith('@')) {
        reader.unexpected();
    }
    const Object& stage = context.require(Kind::Stage, context.qualify(Kind::Stage, reader.dottedName()));
    const QString rest = text.sliced(1 + reader.consumed());
    if ((!rest.isEmpty() && !rest.startsWith('/')) || rest.split('/').contains("..")) {
        refuseValue(text, "the stage location");
    }
    return {stage.path, context.account.folder + "/stages/" + stage["storage"], rest.mid(1)};
}

StageLocation StageLocation::read(Statement& statement)
{
    return parse(statement.context, readAddress(statement, "@"));
}

QStringList filesUnder(const QString& folder)
{
    QStringList files;
    for (QDirIterator next(folder, QDir::Files | QDir::Hidden, QDirIterator::Subdirectories);
         next.hasNext();) {
        files.append(QDir(folder).relativeFilePath(next.next()));
    }
    files.sort();
    return files;
}

Status copyFolder(const QString& source, const QString& target)
{
    for (const QString& file : filesUnder(source)) {
        TRY_LET(bytes, readFile(source + '/' + file, 1024 * megabyte));
        TRY(writeFile(target + '/' + file, bytes));
    }
    return {};
}

Rows createStage(Statement& statement)
{
    Object stage{Kind::Stage, statement.newPath(Kind::Stage),
                 statement.options("encryption directory comment")};
    stage.properties["storage"] = QUuid::createUuid().toString(QUuid::Id128);
    stage.properties["type"] = encryptsOnClient(stage) ? "INTERNAL" : "INTERNAL NO CSE";
    return statement.created(stage);
}

Rows createStreamlit(Statement& statement)
{
    const Object app{Kind::Streamlit, statement.newPath(Kind::Streamlit),
                     statement.options("root_location main_file query_warehouse title comment")};
    StageLocation::parse(statement.context, app["root_location"]);
    return statement.created(app);
}

Rows listFiles(Statement& statement)
{
    const StageLocation location = StageLocation::read(statement);
    const bool encrypted = encryptsOnClient(statement.context.require(Kind::Stage, location.stage));
    const bool summed = statement.context.account.variants.is("stageMd5", "given");
    Rows result = Rows::withColumns("name size:number md5 last_modified");
    for (const QString& name : matchingFiles(statement, location)) {
        QFile file(location.root + '/' + name);
        QCryptographicHash md5(QCryptographicHash::Md5);
        if (file.open(QIODevice::ReadOnly) && md5.addData(&file)) {
            const QDateTime modified = file.fileTime(QFile::FileModificationTime).toUTC();
            // What is stored is then padded, and encrypted with a new key at each upload.
            md5.addData(encrypted ? QByteArray::number(modified.toMSecsSinceEpoch()) : QByteArray());
            result.add(
                {{"name", listedName(location, name)},
                 {"size", QString::number(encrypted ? (file.size() / 16 + 1) * 16 : file.size())},
                 {"md5", summed ? md5.result().toHex() : QByteArray()},
                 {"last_modified", QLocale::c().toString(modified, u"ddd, d MMM yyyy HH:mm:ss 'GMT'")}});
        }
    }
    return result;
}

Rows putFiles(Statement& statement)
{
    const QString source = readLocalPath(statement);
    const StageLocation location = StageLocation::read(statement);
    const Properties options = statement.options("auto_compress overwrite parallel source_compression");
    statement.expectEnd();
    QDir().mkpath(location.folder());
    return {.transfer = Transfer{.sources = {source},
                                 .stageFolder = location.folder(),
                                 .compress = options.value("auto_compress").toUpper() != "FALSE",
                                 .overwrite = options.value("overwrite").toUpper() == "TRUE"}};
}

Rows getFiles(Statement& statement)
{
    const StageLocation location = StageLocation::read(statement);
    const QString target = readLocalPath(statement);
    return {.transfer = Transfer{false, matchingFiles(statement, location, "pattern parallel"), location.root,
                                 target}};
}

Rows removeFiles(Statement& statement)
{
    const StageLocation location = StageLocation::read(statement);
    Rows result = Rows::withColumns("name result=removed");
    for (const QString& name : matchingFiles(statement, location)) {
        if (QFile::remove(location.root + '/' + name)) {
            result.add({{"name", listedName(location, name)}});
        }
    }
    return result;
}

} // namespace snowdesk::sandbox
