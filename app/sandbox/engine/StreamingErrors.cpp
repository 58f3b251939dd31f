#include "app/sandbox/catalog/Channels.h"
#include "app/sandbox/engine/Sources.h"
#include "core/base/Json.h"
#include "core/sql/Names.h"

// Both sources are derived from the channels' counters.
namespace snowdesk::sandbox {
namespace {

struct RejectingChannel {
    Path path;
    Path table;
    Properties state;
};

QList<RejectingChannel> rejectingChannels(const Catalog& catalog)
{
    QList<RejectingChannel> channels;
    for (const Object* channel : catalog.under(Kind::Channel, {})) {
        if (Properties state = channelAt(*channel, now()); state["rowsRejected"].toLongLong() > 0) {
            state["errorTime"] = state.value("errorTime", state["since"]);
            channels.append({channel->path, targetOf(catalog, *channel), state});
        }
    }
    return channels;
}

} // namespace

Rows channelHistory(const Catalog& catalog)
{
    Rows rows = Rows::withColumns(
        "ACCOUNT_ID:number CREATED_ON:time CHANNEL_ID:number CHANNEL_NAME PIPE_ID:number END_OFFSET "
        "TABLE_ID:number TABLE_NAME TABLE_SCHEMA_ID:number TABLE_SCHEMA_NAME "
        "TABLE_DATABASE_ID:number TABLE_DATABASE_NAME PIPE_NAME PIPE_SCHEMA_ID:number PIPE_SCHEMA_NAME "
        "PIPE_DATABASE_ID:number PIPE_DATABASE_NAME "
        "LAST_ERROR_OFFSET_UPPER_BOUND LAST_ERROR_MESSAGE SNOWFLAKE_PROCESSING_LATENCY_MS:number "
        "ROWS_INSERTED:number ROWS_PARSED:number ROW_ERROR_COUNT:number");
    for (const auto& [path, table, state] : rejectingChannels(catalog)) {
        rows.add({{"CREATED_ON", state["errorTime"]},
                  {"CHANNEL_NAME", path[3]},
                  {"END_OFFSET", state["offset"]},
                  {"TABLE_DATABASE_NAME", table[0]},
                  {"TABLE_SCHEMA_NAME", table[1]},
                  {"TABLE_NAME", table[2]},
                  {"PIPE_DATABASE_NAME", path[0]},
                  {"PIPE_SCHEMA_NAME", path[1]},
                  {"PIPE_NAME", path[2]},
                  {"LAST_ERROR_OFFSET_UPPER_BOUND", state["errorOffset"]},
                  {"LAST_ERROR_MESSAGE", state["errorMessage"]},
                  {"SNOWFLAKE_PROCESSING_LATENCY_MS", state["latencyMs"]},
                  {"ROWS_INSERTED", state["rowsInserted"]},
                  {"ROW_ERROR_COUNT", state["rowsRejected"]},
                  {"ROWS_PARSED", QString::number(state["rowsInserted"].toLongLong() +
                                                  state["rowsRejected"].toLongLong())}});
    }
    return rows;
}

Rows errorTable(const Catalog& catalog, const Object& table)
{
    constexpr qint64 rowsPerChannel = 20;
    if (table["error_logging"] != "TRUE") {
        refuseCompilation(2003, "42S02",
                          QString("Error table of '%1' does not exist: ERROR_LOGGING is not enabled.")
                              .arg(sql::quoteName(table.path)));
    }
    Rows rows = Rows::withColumns(
        "TIMESTAMP:time QUERY_ID ERROR_CODE:number=100072 ERROR_METADATA:variant ERROR_DATA:variant");
    for (const auto& [path, target, state] : rejectingChannels(catalog)) {
        const Json details = {{"pipe_name", path[2]},
                              {"channel_name", path[3]},
                              {"offset_token_upper_bound", state["errorOffset"]}};
        const Json metadata = {{"service", "snowpipe_streaming"},
                               {"error_message", state["errorMessage"]},
                               {"details", details}};
        const qint64 count =
            target == table.path ? std::min(state["rowsRejected"].toLongLong(), rowsPerChannel) : 0;
        for (qint64 age = 0; age < count; ++age) {
            rows.add({{"TIMESTAMP", QString::number(state["errorTime"].toLongLong() - age * 1000)},
                      {"ERROR_METADATA", toBytes(metadata, 2)},
                      {"ERROR_DATA", toBytes({{table.columns.value(0).name.toStdString(), nullptr}}, 2)}});
        }
    }
    return rows;
}

} // namespace snowdesk::sandbox
