#include "core/streaming/Discovery.h"

#include "core/account/AccountErrors.h"
#include "core/base/Parallel.h"
#include "core/sql/Cursor.h"

#include <atomic>

namespace snowdesk::streaming {
namespace {

sql::ObjectName objectAt(const ResultSet& shown, qsizetype row, QStringView nameColumn)
{
    return {shown.value(row, u"database_name"), shown.value(row, u"schema_name"),
            shown.value(row, nameColumn)};
}

ListedChannel channelAt(const ResultSet& shown, qsizetype row)
{
    bool numbered = false;
    const qint64 sequencer = shown.value(row, u"client_sequencer").toLongLong(&numbered);
    return {shown.value(row, u"name"),
            objectAt(shown, row, u"table_name"),
            shown.value(row, u"offset_token"),
            numbered ? Count(sequencer) : std::nullopt,
            parseTime(shown.value(row, u"created_on")),
            shown.value(row, u"row_sequencer")};
}

bool belongsToPipe(const ResultSet& shown, qsizetype row)
{
    return shown.value(row, u"parent_domain").compare(u"pipe", Qt::CaseInsensitive) == 0;
}

// The documented kinds do not include STREAMING, so no single column can be relied on.
bool isStreamingPipe(const ResultSet& shown, qsizetype row)
{
    return shown.value(row, u"kind") == u"STREAMING" || shown.value(row, u"name").endsWith(u"-STREAMING") ||
           shown.value(row, u"definition").contains(u"DATA_SOURCE", Qt::CaseInsensitive);
}

ChannelListing& listingOf(QMap<QString, ChannelListing>& listings, const Parent& parent)
{
    ChannelListing& listing = listings[parent.key()];
    listing.parent = parent;
    return listing;
}

} // namespace

Result<AccountChannels> AccountChannels::read(Connection& connection, const std::stop_token& stop)
{
    TRY_LET(shown, connection.read("SHOW CHANNELS IN ACCOUNT", stop));
    AccountChannels all{.cutOff = shown.rows.size() >= showRowLimit};
    for (qsizetype row = 0; row < shown.rows.size(); ++row) {
        const bool classic = !belongsToPipe(shown, row);
        all.includesPipes = all.includesPipes || !classic;
        listingOf(all.listings, {objectAt(shown, row, classic ? u"table_name" : u"parent_name"), classic})
            .channels.append(channelAt(shown, row));
    }
    return all;
}

std::optional<QList<ListedChannel>> AccountChannels::of(const Parent& parent) const
{
    const QList<ListedChannel> channels = listings.value(parent.key()).channels;
    // A table that the role cannot see must not pass for one without channels.
    const bool known = !channels.isEmpty() || (includesPipes && !parent.classic);
    return known && !cutOff ? std::optional(channels) : std::nullopt;
}

Result<Discovery> discover(Connection& connection, const std::stop_token& stop,
                           const std::optional<ResultSet>& pipes)
{
    TRY_LET(shownPipes, pipes ? Result<ResultSet>(*pipes) : connection.read("SHOW PIPES IN ACCOUNT", stop));
    TRY_LET(all, AccountChannels::read(connection, stop));
    QMap<QString, ChannelListing> known = all.listings;
    for (qsizetype row = 0; row < shownPipes.rows.size(); ++row) {
        if (isStreamingPipe(shownPipes, row)) {
            const sql::ObjectName pipe = objectAt(shownPipes, row, u"name");
            listingOf(known, {pipe}).table = copyTarget(shownPipes.value(row, u"definition"), pipe);
        }
    }

    std::atomic<qsizetype> statements = 1;
    const auto completed = [&](ChannelListing listing) -> Result<ChannelListing> {
        if (all.of(listing.parent)) {
            return listing;
        }
        ++statements;
        auto channels = listChannels(connection, listing.parent, stop);
        if (channels) {
            listing.channels = std::move(*channels);
        } else if (const Error& error = channels.error();
                   isCancelled(error) || isExpired(error) || isUnanswered(error)) {
            return fail(error);
        } else {
            listing.error = error;
        }
        return listing;
    };
    TRY_LET(listings, mapParallel(known.values(), connection.width(), completed));
    return Discovery{std::move(listings), !all.cutOff && shownPipes.rows.size() < showRowLimit, shownPipes,
                     statements};
}

Time listingWait(Time interval, qsizetype statements)
{
    // Two rounds of three would share a minute. The upper bound keeps a large account's listing of some use.
    return interval *
           (statements <= 2 ? std::max<qsizetype>(statements, 1) : std::clamp<qsizetype>(statements, 4, 20));
}

Result<QList<ListedChannel>> showChannels(Connection& connection, const Parent& parent,
                                          const std::stop_token& stop)
{
    const QString sql =
        QString("SHOW CHANNELS IN %1 %2").arg(parent.classic ? "TABLE" : "PIPE", parent.name.sql());
    TRY_LET(shown, connection.read(sql, stop));
    QList<ListedChannel> channels;
    for (qsizetype row = 0; row < shown.rows.size(); ++row) {
        if (!parent.classic || !belongsToPipe(shown, row)) {
            channels.append(channelAt(shown, row));
        }
    }
    return channels;
}

Result<QList<ListedChannel>> listChannels(Connection& connection, const Parent& parent,
                                          const std::stop_token& stop)
{
    TRY_LET(channels, unlessMissing(showChannels(connection, parent, stop)));
    return channels.value_or(QList<ListedChannel>());
}

sql::ObjectName copyTarget(const QString& definition, const sql::ObjectName& pipe)
{
    sql::Cursor cursor(definition);
    cursor.accept('(');
    const QStringList given = cursor.accept("COPY INTO") ? cursor.name() : QStringList();
    if (given.isEmpty() || given.size() > 3 || given.first() == u"IDENTIFIER") {
        return {};
    }
    const QStringList parts = QStringList{pipe.database, pipe.schema}.first(3 - given.size()) + given;
    return {parts[0], parts[1], parts[2]};
}

} // namespace snowdesk::streaming
