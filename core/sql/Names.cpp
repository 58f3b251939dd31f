#include "core/sql/Names.h"

#include "core/sql/Cursor.h"

#include <QHash>
#include <QStringBuilder>

#include <algorithm>
#include <array>
#include <span>

namespace snowdesk::sql {
namespace {

constexpr qsizetype longestName = 255;

constexpr const char* reservedWords =
    "ACCOUNT ALL ALTER AND ANY AS ASOF BETWEEN BY CASE CAST CHECK COLUMN CONNECT CONNECTION CONSTRAINT "
    "CREATE "
    "CROSS CURRENT CURRENT_DATE CURRENT_TIME CURRENT_TIMESTAMP CURRENT_USER DATABASE DELETE DISTINCT DROP "
    "ELSE "
    "EXISTS FALSE FOLLOWING FOR FROM FULL GRANT GROUP GSCLUSTER HAVING ILIKE IN INCREMENT INNER INSERT "
    "INTERSECT INTO IS ISSUE JOIN LATERAL LEFT LIKE LOCALTIME LOCALTIMESTAMP MATCH_CONDITION MINUS NATURAL "
    "NOT "
    "NULL OF ON OR ORDER ORGANIZATION QUALIFY REGEXP REVOKE RIGHT RLIKE ROW ROWS SAMPLE SCHEMA SELECT SET "
    "SOME "
    "START TABLE TABLESAMPLE THEN TO TRIGGER TRUE TRY_CAST UNION UNIQUE UPDATE USING VALUES VIEW WHEN "
    "WHENEVER "
    "WHERE WINDOW WITH";

template <typename Unit>
bool isReserved(std::span<const Unit> name)
{
    static const auto byInitial = [] {
        std::array<QByteArrayList, 128> words;
        for (const QByteArray& word : QByteArray(reservedWords).split(' ')) {
            words.at(size_t(word.front())).append(word);
        }
        return words;
    }();
    return std::ranges::any_of(byInitial.at(size_t(name.front())),
                               [&](const QByteArray& word) { return std::ranges::equal(word, name); });
}

template <typename Unit>
bool isPlain(std::span<const Unit> name)
{
    Unit previous = 0;
    for (const Unit unit : name) {
        const bool inner = (unit >= '0' && unit <= '9') || (unit == '$' && previous != '$');
        if ((unit < 'A' || unit > 'Z') && unit != '_' && (!inner || previous == 0)) {
            return false;
        }
        previous = unit;
    }
    return !name.empty() && !isReserved(name);
}

QHash<QString, QString> typeSynonyms()
{
    const QHash<QString, QString> spellings = {
        {"VARCHAR", "STRING TEXT CHAR CHARACTER NCHAR NVARCHAR NVARCHAR2 VARCHAR2"},
        {"NUMBER", "DECIMAL DEC NUMERIC INT INTEGER BIGINT SMALLINT TINYINT BYTEINT"},
        {"FLOAT", "FLOAT4 FLOAT8 DOUBLE REAL"},
        {"BINARY", "VARBINARY"},
        {"TIMESTAMP_NTZ", "TIMESTAMP DATETIME TIMESTAMPNTZ"},
        {"TIMESTAMP_LTZ", "TIMESTAMPLTZ"},
        {"TIMESTAMP_TZ", "TIMESTAMPTZ"},
    };
    QHash<QString, QString> synonyms;
    for (const auto& [canonical, others] : spellings.asKeyValueRange()) {
        for (const QString& other : others.split(' ')) {
            synonyms.insert(other, canonical);
        }
    }
    return synonyms;
}

} // namespace

bool isPlainName(QStringView name)
{
    return isPlain(std::span(name.utf16(), size_t(name.size())));
}

bool isPlainName(QByteArrayView utf8)
{
    return isPlain(std::span(utf8.data(), size_t(utf8.size())));
}

QString quoteName(const QString& name)
{
    return isPlainName(name) ? name : '"' + QString(name).replace('"', "\"\"") + '"';
}

QString quoteName(const QStringList& parts)
{
    QString text;
    for (const QString& part : parts) {
        if (!text.isEmpty()) {
            text += '.';
        }
        text += quoteName(part);
    }
    return text;
}

Result<QStringList> parseName(QStringView text)
{
    Cursor cursor(text);
    QStringList parts = cursor.name();
    const auto fits = [](const QString& part) { return !part.isEmpty() && part.size() <= longestName; };
    if (parts.isEmpty() || cursor.consumed() < text.trimmed().size() || !cursor.atEnd() ||
        !std::ranges::all_of(parts, fits)) {
        return fail(
            QString("%1 is not a valid name.").arg(text.isEmpty() ? u"An empty text" : text.left(300)),
            "A name has up to 255 characters, in double quotes if it holds spaces or punctuation.");
    }
    return parts;
}

Result<ObjectName> ObjectName::parse(QStringView text)
{
    TRY_LET(parts, parseName(text));
    if (parts.size() != 3) {
        return fail(QString("%1 is not a full name.").arg(text), "Write it as DATABASE.SCHEMA.NAME.");
    }
    return ObjectName{parts[0], parts[1], parts[2]};
}

QString ObjectName::sql() const
{
    return quoteName(database) % '.' % quoteName(schema) % '.' % quoteName(name);
}

QString ObjectName::schemaSql() const
{
    return quoteName(database) + '.' + quoteName(schema);
}

QString canonicalType(QStringView type)
{
    static const QHash<QString, QString> synonyms = typeSynonyms();
    Cursor cursor(type);
    const QString word = cursor.take().text.toString().toUpper();
    if (word == u"TIMESTAMP") {
        cursor.parenthesized();
        if (cursor.accept("WITH")) {
            return cursor.accept("LOCAL") ? "TIMESTAMP_LTZ" : "TIMESTAMP_TZ";
        }
    }
    if (const auto shape = word == u"VECTOR" ? cursor.parenthesized() : std::nullopt;
        shape && shape->size() == 2) {
        return QString("VECTOR(%1, %2)").arg(shape->first().toString().toUpper(), shape->last());
    }
    return synonyms.value(word, word);
}

QString signature(const QStringList& name, const QStringList& types)
{
    QStringList canonical;
    for (const QString& type : types) {
        canonical.append(canonicalType(type));
    }
    return quoteName(name) + '(' + canonical.join(", ") + ')';
}

qsizetype argumentsStart(QStringView signature)
{
    Cursor cursor(signature);
    cursor.name();
    return cursor.consumed();
}

} // namespace snowdesk::sql
