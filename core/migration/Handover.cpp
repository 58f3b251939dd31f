#include "core/migration/Handover.h"

#include "core/base/Json.h"
#include "core/streaming/Offsets.h"

#include <QRegularExpression>

namespace snowdesk::migration {
namespace {

Agreement agreementOf(const QString& committed, const QString& recorded)
{
    static constexpr std::array byOrder = {Agreement::Behind, Agreement::Matching, Agreement::Ahead,
                                           Agreement::Differs};
    return byOrder.at(size_t(streaming::compareOffsets(committed, recorded)));
}

Result<QString> kafkaChannel(const QString& classic, const KafkaConnector& kafka)
{
    static const QRegularExpression topicAndPartition(R"(^.+_\d+$)");
    const QString prefix = kafka.name.toUpper() + '_';
    if (kafka.prefixed && !classic.startsWith(prefix, Qt::CaseInsensitive)) {
        return fail(QString("The channel %1 does not start with the connector's name.").arg(classic));
    }
    const QString unprefixed = kafka.prefixed ? classic.sliced(prefix.size()) : classic;
    if (!unprefixed.contains(topicAndPartition)) {
        return fail(QString("The channel %1 is not named TOPIC_PARTITION, as the Kafka connector's are.")
                        .arg(classic));
    }
    return prefix + unprefixed;
}

} // namespace

QString agreementName(Agreement agreement)
{
    static constexpr std::array names = {"behind",          "ahead",          "differs",
                                         "missing channel", "missing record", "matching"};
    return names.at(size_t(agreement));
}

QString agreementMeaning(Agreement agreement)
{
    static constexpr std::array meanings = {
        "The client sent rows that Snowflake never committed. Send them again, from Snowflake's offset.",
        "Snowflake committed more than the client recorded. Resuming from the record would repeat rows.",
        "The two offsets differ, and their text gives no order.",
        "The client has a record of a channel that Snowflake does not list.",
        "The client's records do not have this channel.",
        "Both have the same offset."};
    return meanings.at(size_t(agreement));
}

QList<Comparison> compareRecords(const TableProgress& table)
{
    QList<Comparison> comparisons;
    QMap<QString, QString> records = table.clientOffsets;
    for (const HandedOver& channel : table.channels) {
        const bool recorded = records.contains(channel.classicName);
        const QString offset = records.take(channel.classicName);
        comparisons.append(
            {channel, offset, recorded ? agreementOf(channel.offset, offset) : Agreement::NoRecord});
    }
    for (const auto& [name, offset] : records.asKeyValueRange()) {
        comparisons.append({{name}, offset, Agreement::NoChannel});
    }
    return comparisons;
}

QByteArray recordsCsv(const QList<TableProgress>& tables)
{
    const bool several = tables.size() > 1;
    QList<QStringList> rows = {several ? QStringList{"table"} + recordColumns : recordColumns};
    for (const TableProgress& table : tables) {
        for (const Comparison& row : compareRecords(table)) {
            const QStringList cells = {row.channel.classicName, row.clientOffset};
            rows.append(several ? QStringList{table.table.sql()} + cells : cells);
        }
    }
    return writeCsv(rows);
}

Status nameChannels(TableProgress& table, const KafkaConnector& kafka)
{
    QList<HandedOver> channels = table.channels;
    for (HandedOver& channel : channels) {
        TRY_LET(name, kafka.name.isEmpty() ? Result<QString>(channel.classicName)
                                           : kafkaChannel(channel.classicName, kafka));
        channel.newName = name;
    }
    table.channels = channels;
    table.kafka = kafka.name.isEmpty() ? KafkaConnector() : kafka;
    return {};
}

QList<std::pair<QString, QString>> kafkaSettings(const KafkaConnector& kafka)
{
    const QString migration = "snowflake.streaming.classic.offset.migration";
    return {{"name", kafka.name},
            {migration, "strict"},
            {migration + ".include.connector.name", kafka.prefixed ? "true" : "false"}};
}

QByteArray handoverJson(const QList<TableProgress>& tables)
{
    Json list = Json::array();
    for (const TableProgress& table : tables) {
        Json entry = {
            {"table", table.table.sql()}, {"pipe", table.pipeName().sql()}, {"channels", Json::array()}};
        for (const HandedOver& channel : table.channels) {
            entry["channels"].push_back(
                {{"channel", channel.classicName},
                 {"new_channel", channel.newName},
                 {"offset", channel.offset.isEmpty() ? Json() : Json(channel.offset)}});
        }
        if (!table.kafka.name.isEmpty()) {
            for (const auto& [key, value] : kafkaSettings(table.kafka)) {
                entry["kafka_connector"][key.toStdString()] = value;
            }
        }
        list.push_back(std::move(entry));
    }
    return toBytes({{"tables", list}}, 2) + '\n';
}

QByteArray handoverCsv(const QList<TableProgress>& tables)
{
    QList<QStringList> rows = {{"table", "pipe", "channel", "new_channel", "offset"}};
    for (const TableProgress& table : tables) {
        for (const HandedOver& channel : table.channels) {
            rows.append({table.table.sql(), table.pipeName().sql(), channel.classicName, channel.newName,
                         channel.offset});
        }
    }
    return writeCsv(rows);
}

} // namespace snowdesk::migration
