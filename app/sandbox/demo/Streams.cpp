#include "app/sandbox/catalog/Channels.h"
#include "app/sandbox/demo/Parts.h"
#include "core/base/Files.h"
#include "core/base/Json.h"

namespace snowdesk::sandbox {
namespace {

constexpr int channelsPerPipe = 500;

// Siblings differ a little in pace and progress, as partitions do.
Properties flowing(int index, qint64 rate)
{
    const qint64 ownRate = rate + rate * (index * 37 % 11) / 20;
    const QString rows = QString::number(ownRate * 86'400 * 9 + qint64(index) * 7919);
    return {{"rate", QString::number(ownRate)},
            {"offset", rows},
            {"rowsInserted", rows},
            {"latencyMs", QString::number(600 + index * 131 % 900)}};
}

// An entry with a "count" stands for that many flowing channels, numbered from 0 after its name.
Status addEntry(Catalog& catalog, Properties entry)
{
    const int count = entry.take("count").toInt();
    if (count == 0) {
        return changeChannels(catalog, entry);
    }
    const qint64 rate = entry.take("rate").toLongLong();
    for (int index = 0; index < count; ++index) {
        Properties channel = flowing(index, rate);
        channel.insert(entry);
        channel["name"] += QString::number(index);
        channel["createdOn"] = QString::number(now() - qint64(9) * 86'400'000);
        TRY(changeChannels(catalog, channel));
    }
    return {};
}

} // namespace

Status createStreams(Account& account)
{
    TRY(runDemoScript(account, "streams.sql"));
    TRY_LET(entries, parseJson(resource("demo/channels.json")));
    for (const Json& entry : entries) {
        TRY(addEntry(account.catalog, propertiesOf(entry)));
    }
    return {};
}

void addGeneratedChannels(Catalog& catalog, int channels, qint64 created)
{
    for (int index = 0; index < channels; ++index) {
        const Path table = {"INGEST", "EVENTS",
                            QString::asprintf("EVENTS_%03d", index / channelsPerPipe + 1)};
        Object pipe = defaultPipe(table);
        pipe.created = created;
        if (index % channelsPerPipe == 0) {
            catalog.put({.path = table,
                         .properties = {{"owner", defaultRole}},
                         .columns = {{"PAYLOAD", "VARIANT"}},
                         .created = created});
            catalog.put(pipe);
        }
        Properties state = flowing(index, 50);
        state.insert({{"status", "SUCCESS"}, {"commitMs", "1000"}, {"since", QString::number(created)}});
        catalog.put({.kind = Kind::Channel,
                     .path = pipe.path + Path{QString::asprintf("CHANNEL_%05d", index + 1)},
                     .properties = state,
                     .created = created});
    }
}

} // namespace snowdesk::sandbox
