#include "core/connector/checks/BodyChecks.h"

#include "core/sql/Cursor.h"

#include <QMap>

namespace snowdesk {
namespace {

// The value of each key, where that is a plain string.
using ResponseFields = QMap<QString, std::optional<QString>>;

std::optional<QString> plainString(QStringView text)
{
    sql::Cursor cursor(text);
    const std::optional<QString> value = cursor.string();
    return cursor.atEnd() ? value : std::nullopt;
}

// The keys and values of {'key': value, ...}, in turn.
QList<QStringView> objectLiteralItems(sql::Cursor& cursor)
{
    QList<QStringView> items;
    QStringView start = cursor.rest();
    for (int depth = 1; depth > 0 && !cursor.atEnd();) {
        const QStringView here = cursor.rest();
        const sql::Token token = cursor.take();
        depth += int(token.is('(') || token.is('[') || token.is('{')) -
                 int(token.is(')') || token.is(']') || token.is('}'));
        if (depth == 0 || (depth == 1 && token.is(items.size() % 2 == 0 ? ':' : ','))) {
            items.append(start.chopped(here.size()));
            start = cursor.rest();
        }
    }
    return items;
}

// Holds nothing when what is returned is known only at run time. A constant has no fields.
std::optional<ResponseFields> returnedFields(sql::Cursor cursor)
{
    std::optional<QList<QStringView>> items;
    if (cursor.accept("OBJECT_CONSTRUCT") || cursor.accept("OBJECT_CONSTRUCT_KEEP_NULL")) {
        items = cursor.parenthesized();
    } else if (cursor.accept('{')) {
        items = objectLiteralItems(cursor);
    } else if (const sql::Token first = cursor.take();
               first.isString() || first.kind == sql::TokenKind::Number || first.is("NULL") ||
               first.is("TRUE") || first.is("FALSE")) {
        items.emplace();
    }
    const bool ends = cursor.accept(';') || (cursor.accept(':') && cursor.accept(':'));
    if (!items || !ends || items->size() % 2 != 0) {
        return std::nullopt;
    }
    ResponseFields fields;
    for (qsizetype index = 0; index < items->size(); index += 2) {
        const std::optional<QString> key = plainString(items->at(index));
        if (!key) {
            return std::nullopt;
        }
        fields.insert(*key, plainString(items->at(index + 1)));
    }
    return fields;
}

Diagnostics checkResponseFields(const ResponseFields& fields, const SdkSlot* slot, const Place& place)
{
    if (!fields.contains("response_code")) {
        return {{"bad-response", Severity::Error,
                 "This returns no response_code, so the SDK takes it for a failure.",
                 "Return OBJECT_CONSTRUCT('response_code', 'OK'), with the key in lower case.", place}};
    }
    const QString code = fields["response_code"].value_or("OK");
    if (code != u"OK" && !fields.contains("message")) {
        return {{"bad-response", Severity::Error,
                 "The code " + code + " is a failure, and a failure needs a message.",
                 "Add a 'message' key in lower case. Only OK means success.", place}};
    }
    if (slot && slot->failureIsFatal && code != u"OK" && code != u"ROLLBACK") {
        return {{"bad-response", Severity::Warning,
                 "Returning " + code + " here puts the connector in ERROR.",
                 "Return ROLLBACK, or refuse in the validator.", place}};
    }
    return {};
}

bool mustRespond(const SdkProcedure* known, const SdkSlot* slot)
{
    return known && known->role != u"internal" && known->procedure.returns == u"VARIANT" &&
           (!slot || slot->caveat.isEmpty());
}

bool opensStatement(const sql::Token& token)
{
    return token.is(';') || token.is("BEGIN") || token.is("THEN") || token.is("ELSE") || token.is("DO") ||
           token.is("LOOP");
}

} // namespace

Diagnostics checkSqlBody(const SdkCatalog& catalog, const QString& signature, QStringView body,
                         const Place& start)
{
    const SdkProcedure* known = catalog.find(signature);
    const SdkSlot* slot = known ? catalog.slotOf(signature) : nullptr;
    const bool responds = mustRespond(known, slot);
    Diagnostics found;
    bool ends = false;
    sql::Token previous;
    for (sql::Cursor cursor(body, start.line); !cursor.atEnd();) {
        const sql::Token token = cursor.take();
        if (token.is("USE") && opensStatement(previous)) {
            found.append({"forbidden-statement",
                          Severity::Error,
                          "An app's procedures run with owner's rights, which refuse USE.",
                          "Write names in full.",
                          {start.file, token.line}});
        } else if (const auto fields =
                       responds && token.is("RETURN") ? returnedFields(cursor) : std::nullopt) {
            found += checkResponseFields(*fields, slot, {start.file, token.line});
        }
        ends = ends || token.is("RETURN") || token.is("RAISE");
        previous = token;
    }
    if (responds && !ends) {
        found.append({"bad-response", Severity::Error,
                      "The body returns nothing, so the SDK takes it for a failure.",
                      "End it with RETURN OBJECT_CONSTRUCT('response_code', 'OK');", start});
    }
    for (Diagnostic& diagnostic : found) {
        diagnostic.object = signature;
    }
    return found;
}

} // namespace snowdesk
