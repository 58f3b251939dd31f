#include "core/migration/Handover.h"

#include <QRegularExpression>

namespace snowdesk::migration {
namespace {

// What a spreadsheet makes of a whole number: 1.23457E+19, 1,234,567 or 1234.00.
bool looksReformatted(const QString& offset)
{
    static const QRegularExpression forms(
        R"(^-?(\d([.,]\d+)?E\+?\d+|\d{1,3}([.,' \x{A0}\x{202F}]\d{3})+([.,]0+)?|\d+[.,]0+)$)",
        QRegularExpression::CaseInsensitiveOption);
    return offset.contains(forms);
}

class RecordImport {
public:
    RecordImport(const CsvTable& sheet, QString path, const QList<TableProgress*>& tables)
        : m_sheet(sheet), m_path(std::move(path))
    {
        for (TableProgress* table : tables) {
            const QStringList name = {table->table.database, table->table.schema, table->table.name};
            m_tables.insert({}, table);
            for (qsizetype parts = 1; parts <= name.size(); ++parts) {
                m_tables.insert(name.last(parts).join('.').toUpper(), table);
            }
            for (HandedOver& channel : table->channels) {
                m_channels.insert(channel.classicName.toUpper(), {table, &channel});
            }
        }
    }

    Status run()
    {
        for (const CsvRow& row : m_sheet.rows) {
            if (Status taken = take(row); !taken) {
                taken.error().place = {m_path, row.line};
                return taken;
            }
        }
        if (m_lines.isEmpty()) {
            return fail("No row is about the chosen tables.", {}, {m_path});
        }
        return checkNewNames();
    }

private:
    struct Target {
        TableProgress* table = nullptr;
        HandedOver* channel = nullptr; // null when Snowflake has none of that name
    };

    Result<Target> locate(const QString& name, const QString& tableName) const
    {
        QList<Target> found = m_channels.values(name.toUpper());
        found.removeIf([&](const Target& target) { return !m_tables.contains(tableName, target.table); });
        const auto inexact = [&](const Target& target) { return target.channel->classicName != name; };
        if (!std::ranges::all_of(found, inexact)) {
            found.removeIf(inexact);
        }
        if (found.size() == 1) {
            return found.first();
        }
        if (found.isEmpty() && m_tables.count(tableName) == 1) {
            return Target{m_tables.value(tableName)};
        }
        return fail(QString(found.isEmpty() ? "None of the tables has a channel %1."
                                            : "More than one channel is named %1.")
                        .arg(name),
                    "Give the table's full name in a column named table.");
    }

    Status take(const CsvRow& row)
    {
        const QString name = m_sheet.value(row, "channel");
        const QString tableName = m_sheet.value(row, "table").remove('"').toUpper();
        QString offset = m_sheet.value(row, "offset");
        if (!m_tables.contains(tableName)) {
            return {};
        }
        if (name.isEmpty()) {
            return fail("The row names no channel.");
        }
        TRY_LET(target, locate(name, tableName));
        const QString committed = target.channel ? target.channel->offset : QString();
        if (offset != committed && looksReformatted(offset) && !looksReformatted(committed)) {
            return fail(
                QString("The offset %1 looks like a number that a spreadsheet has reformatted.").arg(offset),
                "Make the column text, and fill it again from the source.");
        }
        if (offset != committed && offset.compare("null", Qt::CaseInsensitive) == 0) {
            offset.clear();
        }

        const QString classicName = target.channel ? target.channel->classicName : name;
        if (!m_lines.contains(target.table)) {
            target.table->clientOffsets.clear();
        }
        const int earlier = std::exchange(m_lines[target.table][classicName], row.line);
        if (earlier > 0 && target.table->clientOffsets[classicName] != offset) {
            return fail(
                QString("The channel %1 has another offset on line %2.").arg(name, QString::number(earlier)));
        }
        target.table->clientOffsets[classicName] = offset;
        return rename(target.channel, m_sheet.value(row, "new_channel"));
    }

    static Status rename(HandedOver* channel, const QString& name)
    {
        if (std::ranges::any_of(name,
                                [](QChar letter) { return letter.category() == QChar::Other_Control; })) {
            return fail("The new channel's name holds a line break, a tab or another control character.");
        }
        if (channel && !name.isEmpty()) {
            channel->newName = name;
        }
        return {};
    }

    // Two writers on one channel would cut each other off, and share one offset.
    Status checkNewNames() const
    {
        for (const auto& [table, lines] : m_lines.asKeyValueRange()) {
            QHash<QString, QString> classicByNew;
            for (const HandedOver& channel : std::as_const(table->channels)) {
                const QString other =
                    std::exchange(classicByNew[channel.newName.toUpper()], channel.classicName);
                if (!other.isEmpty() && other.toUpper() != channel.classicName.toUpper()) {
                    return fail(QString("Both %1 and %2 would become the channel %3.")
                                    .arg(other, channel.classicName, channel.newName),
                                {}, {m_path, std::max(lines.value(other), lines.value(channel.classicName))});
                }
            }
        }
        return {};
    }

    const CsvTable& m_sheet;
    QString m_path;
    QMultiHash<QString, TableProgress*> m_tables; // by each way to name them, and by no name
    QMultiHash<QString, Target> m_channels;       // in upper case
    QHash<TableProgress*, QHash<QString, int>> m_lines;
};

} // namespace

Status importRecords(const CsvTable& sheet, const QString& path, const QList<TableProgress*>& tables)
{
    return RecordImport(sheet, path, tables).run();
}

} // namespace snowdesk::migration
