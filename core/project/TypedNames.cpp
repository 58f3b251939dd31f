#include "core/project/TypedNames.h"

#include "core/sql/Cursor.h"

namespace snowdesk {
namespace {

// The text between separators that stand outside double quotes, without the blank pieces.
QStringList piecesBetween(const QString& text, QStringView separators)
{
    QStringList pieces(1);
    bool quoted = false;
    for (const QChar character : text) {
        quoted = quoted != (character == '"');
        if (!quoted && separators.contains(character)) {
            pieces.emplace_back();
        } else {
            pieces.last() += character;
        }
    }
    pieces.removeIf([](const QString& piece) { return piece.trimmed().isEmpty(); });
    return pieces;
}

// True of nearly every name in a saved project, and far quicker to see than a name is to parse.
bool isPlainFullName(QStringView text)
{
    constexpr qsizetype surelyShortEnough = 255;
    const auto isPlain = [](QStringView part) { return sql::isPlainName(part); };
    return text.size() <= surelyShortEnough && text.count('.') == 2 &&
           std::ranges::all_of(text.split('.'), isPlain);
}

} // namespace

Result<QString> singleName(const QString& typed)
{
    if (sql::isPlainName(typed)) {
        return typed;
    }
    TRY_LET(parts, sql::parseName(typed.trimmed()));
    if (parts.size() > 1) {
        return fail(typed + " must be a single name.", "Put it in double quotes if the dot is part of it.");
    }
    return sql::quoteName(parts);
}

Result<QString> optionalName(const QString& typed)
{
    return typed.trimmed().isEmpty() ? QString() : singleName(typed);
}

Result<QString> fullName(const QString& typed)
{
    if (isPlainFullName(typed)) {
        return typed;
    }
    TRY_LET(name, sql::ObjectName::parse(typed));
    return name.sql();
}

Result<QStringList> nameList(const QString& typed)
{
    QStringList names;
    for (const QString& piece : piecesBetween(typed, u",\n")) {
        TRY_LET(name, singleName(piece));
        names.append(name);
    }
    names.removeDuplicates();
    return names;
}

Result<NameMap> nameMap(const QString& typed)
{
    NameMap map;
    for (const QString& piece : piecesBetween(typed, u",\n")) {
        const QStringList sides = piecesBetween(piece, u"=");
        if (sides.size() != 2) {
            return fail(piece.trimmed() + " is not a pair of names.", "Write it as NAME = OTHER_NAME.");
        }
        TRY_LET(key, singleName(sides.first()));
        TRY_LET(value, singleName(sides.last()));
        if (map.value(key, value) != value) {
            return fail(key + " is mapped twice.", "Keep one.");
        }
        map.insert(key, value);
    }
    return map;
}

QString nameMapText(const NameMap& map)
{
    QStringList pairs;
    for (const auto& [key, value] : map.asKeyValueRange()) {
        pairs.append(key + " = " + value);
    }
    return pairs.join(", ");
}

QString storedName(const QString& name)
{
    return name.startsWith('"') ? name.mid(1, name.size() - 2).replace("\"\"", "\"") : name;
}

Result<ObjectKey> ObjectKey::parse(const QString& typed)
{
    if (typed.endsWith(taskMark, Qt::CaseInsensitive)) {
        TRY_LET(task, sql::ObjectName::parse(typed.chopped(taskMark.size())));
        return ObjectKey{task, taskMark};
    }
    sql::Cursor cursor(typed);
    const auto signature = typed.endsWith(')') ? cursor.signature() : std::nullopt;
    const qsizetype open = signature && cursor.atEnd() ? sql::argumentsStart(*signature) : -1;
    TRY_LET(name, sql::ObjectName::parse(open < 0 ? typed : signature->first(open)));
    return ObjectKey{name, open < 0 ? QString() : signature->sliced(open)};
}

Result<QString> ObjectKey::textOf(const QString& typed)
{
    if (isPlainFullName(typed)) {
        return typed;
    }
    TRY_LET(key, parse(typed));
    return key.text();
}

} // namespace snowdesk
