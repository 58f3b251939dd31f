#include "core/base/Json.h"

namespace snowdesk {

Result<Json> parseJson(const QByteArray& bytes, const QString& path, const Json::parser_callback_t& filter)
{
    try {
        return Json::parse(bytes.constData(), bytes.constData() + bytes.size(), filter);
    } catch (const Json::parse_error& error) {
        const int line = int(bytes.left(qsizetype(error.byte) - 1).count('\n')) + 1;
        const QString cause = QString(error.what()).section(" - ", 1).left(200);
        return fail("This is not valid JSON: " + cause + '.', {}, {path, line});
    } catch (const Json::out_of_range&) {
        return fail("This is not valid JSON: a number is too large.", {}, {path});
    }
}

QByteArray toBytes(const Json& value, int indent)
{
    return QByteArray::fromStdString(value.dump(indent, ' ', false, Json::error_handler_t::replace));
}

QString textAt(const Json& value, const char* key)
{
    const auto member = value.find(key);
    return member != value.end() && member->is_string() ? member->get<QString>() : QString();
}

} // namespace snowdesk
