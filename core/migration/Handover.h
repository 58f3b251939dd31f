#pragma once

#include "core/base/Csv.h"
#include "core/migration/Progress.h"

namespace snowdesk::migration {

// Snowflake's committed offset, relative to the client's own record. The worst come first.
enum class Agreement { Behind, Ahead, Differs, NoChannel, NoRecord, Matching };

QString agreementName(Agreement agreement);
QString agreementMeaning(Agreement agreement);

struct Comparison {
    HandedOver channel; // for NoChannel, only its classic name
    QString clientOffset;
    Agreement agreement = Agreement::NoRecord;
};

QList<Comparison> compareRecords(const TableProgress& table);

inline const QStringList recordColumns = {"channel", "offset"};

// Replaces the client's records of each of `tables` that the sheet has rows for. The optional columns are
// table and new_channel. On an error the tables may be half changed, so give it copies.
Status importRecords(const CsvTable& sheet, const QString& path, const QList<TableProgress*>& tables);

// A sheet for importRecords, with a row for each channel and the client's record where there is one.
QByteArray recordsCsv(const QList<TableProgress>& tables);

// Names the new channels as that connector will, or as the classic ones when it has no name.
Status nameChannels(TableProgress& table, const KafkaConnector& kafka);

// The settings with which version 4 of the connector takes the offsets over.
QList<std::pair<QString, QString>> kafkaSettings(const KafkaConnector& kafka);

QByteArray handoverJson(const QList<TableProgress>& tables);
QByteArray handoverCsv(const QList<TableProgress>& tables);

} // namespace snowdesk::migration
