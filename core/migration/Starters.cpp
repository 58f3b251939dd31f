#include "core/migration/Starters.h"

#include "core/base/FileEdit.h"
#include "core/base/Files.h"
#include "core/base/Json.h"
#include "core/base/Seal.h"

#include <QFile>
#include <QRegularExpression>

#include <kainjow/mustache.hpp>

namespace snowdesk::migration {
namespace {

// A JSON string is also a string literal in both languages. In ASCII it needs no -encoding for javac.
std::string literal(const QString& text, Language language)
{
    return Json(text).dump(-1, ' ', language == Language::Java);
}

// INGEST.LEGACY.FRIDGE_SENSORS gives ingest, legacy, fridge, sensors.
QStringList nameWords(const sql::ObjectName& table)
{
    static const QRegularExpression separators("[^a-z0-9]+");
    constexpr qsizetype longestKept = 120; // a file's name has at most 255 bytes
    const QString name = table.sql();
    QStringList words = name.left(longestKept).toLower().split(separators, Qt::SkipEmptyParts);
    if (words.isEmpty() || words.first().front().isDigit()) {
        words.prepend("table");
    }
    // It may differ from another only in what was dropped.
    if (name.contains('"') || name.size() > longestKept) {
        words.append(sha256Hex(name.toUtf8()).first(6));
    }
    return words << "writer";
}

QString commentMark(Language language)
{
    return language == Language::Java ? "//" : "#";
}

Result<FileContent> replaceable(const QString& path, Language language)
{
    if (!QFile::exists(path)) {
        return FileContent();
    }
    TRY_LET(bytes, readFile(path, 64 * megabyte));
    if (checkSeal(QString::fromUtf8(bytes), commentMark(language)) != Seal::Intact) {
        return fail("The file holds someone's own work, so no starter was written.", "Choose another folder.",
                    {path});
    }
    return FileContent(bytes);
}

} // namespace

Starter starterFor(const TableProgress& table, Language language)
{
    namespace mustache = kainjow::mustache;
    const bool java = language == Language::Java;
    const QStringList words = nameWords(table.table);
    QString className;
    for (const QString& word : words) {
        className += word.first(1).toUpper() + word.sliced(1);
    }

    mustache::data channels(mustache::data::type::list);
    for (const HandedOver& channel : table.channels) {
        mustache::data entry;
        const std::string none = java ? "null" : "None";
        entry.set("name", literal(channel.newName, language));
        entry.set("offset", channel.offset.isEmpty() ? none : literal(channel.offset, language));
        channels.push_back(entry);
    }
    const sql::ObjectName pipe = table.pipeName();
    mustache::data data;
    data.set("class", className.toStdString());
    data.set("sdk", newSdkCoordinates.toStdString());
    data.set("database", literal(pipe.database, language));
    data.set("schema", literal(pipe.schema, language));
    data.set("pipe", literal(pipe.name, language));
    data.set("channels", channels);

    mustache::mustache source(
        resource(java ? "migration/Writer.java.mustache" : "migration/writer.py.mustache").toStdString());
    source.set_custom_escape([](const std::string& alreadyQuoted) { return alreadyQuoted; });
    return {java ? className + ".java" : words.join('_') + ".py",
            sealed(QString::fromStdString(source.render(data)), commentMark(language))};
}

Result<QStringList> writeStarters(const QList<TableProgress>& tables, const QString& folder)
{
    FileEdits edits;
    QStringList paths;
    for (const TableProgress& table : tables) {
        for (const Language language : {Language::Java, Language::Python}) {
            const Starter starter = starterFor(table, language);
            const QString path = folder + '/' + starter.fileName;
            if (paths.contains(path)) {
                return fail("Two tables would share this file.", "Write them to different folders.", {path});
            }
            TRY_LET(before, replaceable(path, language));
            edits.append({path, before, starter.text.toUtf8()});
            paths.append(path);
        }
    }
    TRY(applyEdits(edits));
    return paths;
}

} // namespace snowdesk::migration
