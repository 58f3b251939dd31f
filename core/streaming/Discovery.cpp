#include "core/streaming/Discovery.h"

#include "core/account/AccountErrors.h"
#include "core/base/Parallel.h"
#include "core/sql/Cursor.h"

namespace snowdesk::streaming {
namespace {

constexpr qsizetype showRowLimit = 10'000;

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

QMap<QString, Listing> groupByParent(const ResultSet& pipes, const ResultSet& channels)
{
    QMap<QString, Listing> listings;
    const auto listingOf = [&](const Parent& parent) {
        Listing* listing = &listings[parent.key()];
        listing->parent = parent;
        return listing;
    };
    for (qsizetype row = 0; row < pipes.rows.size(); ++row) {
        if (isStreamingPipe(pipes, row)) {
            const sql::ObjectName pipe = objectAt(pipes, row, u"name");
            listingOf({pipe})->table = copyTarget(pipes.value(row, u"definition"), pipe);
        }
    }
    for (qsizetype row = 0; row < channels.rows.size(); ++row) {
        const bool classic = !belongsToPipe(channels, row);
        listingOf({objectAt(channels, row, classic ? u"table_name" : u"parent_name"), classic})
            ->channels.append(channelAt(channels, row));
    }
    return listings;
}

} // namespace

Result<Discovery> discover(Connection& connection, const std::stop_token& stop)
{
    TRY_LET(shown,
            mapParallel(QStringList{"SHOW PIPES IN ACCOUNT", "SHOW CHANNELS IN ACCOUNT"}, connection.width(),
                        [&](const QString& sql) { return connection.read(sql, stop); }));
    const bool cutOff = shown[1].rows.size() >= showRowLimit;

    // Whether the account's list includes the channels of pipes is not documented.
    const auto completed = [&](Listing listing) -> Result<Listing> {
        if (!cutOff && !listing.channels.isEmpty()) {
            return listing;
        }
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
    TRY_LET(listings, mapParallel(groupByParent(shown[0], shown[1]).values(), connection.width(), completed));
    return Discovery{std::move(listings), !cutOff && shown[0].rows.size() < showRowLimit};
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
