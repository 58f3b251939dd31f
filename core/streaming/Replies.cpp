#include "core/streaming/Replies.h"

#include "core/account/Profile.h"
#include "core/base/Json.h"

#include <QRegularExpression>

namespace snowdesk::streaming {
namespace {

using Spellings = std::initializer_list<const char*>;

constexpr qsizetype longestText = 2000;

const Json& memberOf(const Json& object, Spellings spellings)
{
    static const Json none;
    for (const char* spelling : spellings) {
        if (const auto member = object.find(spelling); member != object.end() && !member->is_null()) {
            return *member;
        }
    }
    return none;
}

QString textOf(const Json& value)
{
    if (value.is_number()) {
        return toBytes(value);
    }
    return value.is_string() ? value.get<QString>().left(longestText) : QString();
}

Count countOf(const Json& value)
{
    if (value.is_number_float()) {
        const double number = value.get<double>();
        return number >= 0 && number < 1e18 ? Count(qint64(number)) : std::nullopt;
    }
    bool isInteger = value.is_number_integer();
    const qint64 count = isInteger ? value.get<qint64>() : textOf(value).toLongLong(&isInteger);
    return isInteger && count >= 0 ? Count(count) : std::nullopt;
}

std::optional<Time> momentOf(const Json& value)
{
    if (const Count milliseconds = countOf(value); milliseconds || value.is_null()) {
        return milliseconds > 0 ? milliseconds : std::nullopt;
    }
    const std::optional<Time> moment = parseTime(textOf(value));
    return moment > 0 ? moment : std::nullopt;
}

ChannelStatus statusOf(const Json& entry)
{
    return {textOf(memberOf(entry, {"channel_status_code"})),
            textOf(memberOf(entry, {"last_committed_offset_token", "last_commited_offset_token"})),
            countOf(memberOf(entry, {"rows_inserted"})),
            countOf(memberOf(entry, {"rows_error_count", "rows_errors", "row_error_count"})),
            countOf(memberOf(entry, {"snowflake_avg_processing_latency_ms"})),
            {textOf(memberOf(entry, {"last_error_message"})),
             textOf(memberOf(entry, {"last_error_offset_upper_bound"})),
             momentOf(memberOf(entry, {"last_error_timestamp", "last_error_timestamp_ms"}))}};
}

// The documents show {"key": "value"}; the service sends the bare value.
QString bareOrWrapped(const QByteArray& body, const char* key)
{
    const Json value = parseJson(body).value_or(Json());
    if (value.is_object()) {
        return textAt(value, key);
    }
    return value.is_string() ? value.get<QString>() : QString::fromUtf8(body.trimmed());
}

QString refusalHint(int httpStatus)
{
    switch (httpStatus) {
    case 400:
        return "Check that the user has the role, and that a token may use it.";
    case 401:
        return "A token may have expired. For a key pair, check the user's public key and this machine's "
               "clock.";
    case 403:
        return "The role needs INSERT on the table, and OPERATE on a custom pipe.";
    case 404:
    case 410:
        return "The pipe may have been dropped or moved, or a proxy may be at fault.";
    default:
        return httpStatus / 100 == 3 ? "Redirects are not followed. Check the connection's host." : "";
    }
}

} // namespace

Result<QUrl> readIngestHost(const QByteArray& body, const QUrl& account)
{
    static const QRegularExpression hostAndPort(R"(\A[A-Za-z0-9][A-Za-z0-9.-]{0,252}(:\d{1,5})?\z)");
    const QString host = bareOrWrapped(body, "hostname").replace('_', '-');
    QUrl address("https://" + host);
    if (!hostAndPort.match(host).hasMatch() || !address.isValid()) {
        return fail("The account's reply does not name an ingest host.",
                    "A proxy may be answering in its place.");
    }
    if (account.scheme() == u"http" && isLoopback(address.host())) {
        address.setScheme("http");
    }
    return address;
}

Result<ScopedToken> readScopedToken(const QByteArray& body, Time now)
{
    static const QRegularExpression fitsInHeader(R"(\A[!-;=?-~]{1,16000}\z)");
    const QString token = bareOrWrapped(body, "token");
    if (!fitsInHeader.match(token).hasMatch()) {
        return fail("The account's reply holds no token.", "A proxy may be answering in its place.");
    }
    const QByteArray claims =
        QByteArray::fromBase64(token.section('.', 1, 1).toLatin1(), QByteArray::Base64UrlEncoding);
    const Count expiry = countOf(memberOf(parseJson(claims).value_or(Json()), {"exp"}));
    // A token's life is not documented. One that ends sooner than thought is renewed when it is refused.
    const Time life = expiry > now / oneSecond
                          ? std::min(*expiry, (now + oneHour) / oneSecond) * oneSecond - now
                          : 10 * oneMinute;
    return ScopedToken{token.toLatin1(), now + life - std::min(oneMinute, life / 2)};
}

Result<Statuses> readStatusReply(const QByteArray& body, const QStringList& names)
{
    const Json reply = parseJson(body).value_or(Json());
    const Json& entries = memberOf(reply, {"channel_statuses"});
    const auto hasCode = [](const Json& entry) { return !textAt(entry, "channel_status_code").isEmpty(); };
    if (!entries.is_object() || !std::all_of(entries.begin(), entries.end(), hasCode)) {
        return fail("The reply is not a list of channel statuses.", "A proxy may be answering in its place.");
    }
    Statuses statuses;
    Statuses respelled;
    const QSet<QString> asked(names.begin(), names.end());
    for (const auto& [key, entry] : entries.items()) {
        const QString name = QString::fromStdString(key);
        asked.contains(name) ? statuses.insert(name, statusOf(entry))
                             : respelled.insert(name.toUpper(), statusOf(entry));
    }
    for (const QString& name : names) {
        if (!statuses.contains(name) && respelled.contains(name.toUpper())) {
            statuses.insert(name, respelled[name.toUpper()]);
        }
    }
    return statuses;
}

Error readRefusal(int httpStatus, const QByteArray& body)
{
    const Json reply = parseJson(body).value_or(Json());
    const QString code = textOf(memberOf(reply, {"error_code", "code", "result_handler"})).left(100);
    const QString detail = textOf(reply.is_string() ? reply : memberOf(reply, {"message"})).left(300);
    return {.message = QString("The account answered HTTP %1%2%3")
                           .arg(QString::number(httpStatus), code.isEmpty() ? QString() : " (" + code + ')',
                                detail.isEmpty() ? "." : ": " + detail),
            .hint = refusalHint(httpStatus),
            .code = httpStatus};
}

} // namespace snowdesk::streaming
