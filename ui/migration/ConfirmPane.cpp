#include "ui/migration/ConfirmPane.h"

#include "ui/widgets/Controls.h"
#include "ui/widgets/Dialog.h"
#include "ui/widgets/Layout.h"

#include <QCheckBox>
#include <QPlainTextEdit>

namespace snowdesk::ui {
namespace {

QList<Line> comparisonLines(const migration::TableState& table)
{
    using enum migration::Agreement;
    QList<Line> lines;
    for (const auto& [channel, clientOffset, agreement] : compareRecords(table.progress)) {
        const Tone unlike = agreement == NoRecord ? Tone::Warning : Tone::Danger;
        Cell state = Cell::status(agreementName(agreement), agreement == Matching ? Tone::Success : unlike);
        state.toolTip = agreementMeaning(agreement);
        const QString renamed =
            channel.newName == channel.classicName ? "keeps its name" : "becomes " + channel.newName;
        lines.append({channel.classicName,
                      {{.text = channel.classicName, .detail = agreement == NoChannel ? "" : renamed},
                       agreement == NoChannel ? Cell() : offsetCell(channel.offset),
                       agreement == NoRecord ? Cell() : offsetCell(clientOffset),
                       state},
                      int(agreement)});
    }
    return lines;
}

} // namespace

ConfirmPane::ConfirmPane(const MigrationContext& context)
    : PhasePane(context, migration::Phase::Confirm),
      m_channels(
          new LineTable("confirmTable", "Offsets",
                        {{"Classic channel", 0}, {"Snowflake", 21}, {"Client's record", 21}, {"State", 14}}))
{
    m_channels->useTwoLineRows();
    const auto action = [this](const char* name, const QString& text, const QString& icon, auto act) {
        QPushButton* made = button(name, text, icon);
        connect(made, &QPushButton::clicked, this, act);
        return made;
    };
    m_editing = {action("importRecords", "Import…", "upload", [this] { importRecords(); }),
                 action("pasteRecords", "Type or paste…", "clipboard", [this] { pasteRecords(); }),
                 action("nameChannels", "Kafka names…", "pencil", [this] { askForNames(); })};
    m_exporting = {action("exportJson", "JSON", "download", [this] { exportAs("json"); }),
                   action("exportCsv", "CSV", "download", [this] { exportAs("csv"); })};
    m_exporting[0]->setAccessibleName("Export the hand-over as JSON");
    m_exporting[1]->setAccessibleName("Export the hand-over as CSV");
    setLayout(column(
        {paragraph("Give the last offset that the client sent on each channel, as CSV with the columns "
                   "channel and offset. Add new_channel to rename one.",
                   Tone::Neutral),
         row({m_editing[0], m_editing[1], m_editing[2], Stretch(), mutedLabel("Hand-over"), m_exporting[0],
              m_exporting[1]}),
         {m_channels, 1}}));
}

void ConfirmPane::refresh()
{
    for (QPushButton* editing : m_editing) {
        editing->setEnabled(!namesAtThisStep().isEmpty());
    }
    for (QPushButton* exporting : m_exporting) {
        exporting->setEnabled(anyRecorded(tables()));
    }
    fill(m_channels, comparisonLines);
}

void ConfirmPane::importRecords()
{
    pickFileToOpen(
        this, "Import the client's records", "CSV files (*.csv *.tsv *.txt)", [this](const QString& path) {
            context().edit([names = namesAtThisStep(), path](const Project& project) -> Result<FileEdits> {
                TRY_LET(sheet, readCsv(path, migration::recordColumns));
                return migration::takeRecords(project, names, sheet, path);
            });
        });
}

void ConfirmPane::pasteRecords()
{
    auto* dialog = new Dialog("paste", "The client's records", "Compare", this);
    auto* text = named(new QPlainTextEdit, "pastedRecords", "Records as CSV");
    text->setFont(ui::font(Type::Code));
    text->setTabChangesFocus(true);
    text->setPlaceholderText("channel,offset");
    QList<migration::TableProgress> waiting = progressOf(tables());
    waiting.removeIf([](const auto& table) { return table.phase != migration::Phase::Confirm; });
    text->setPlainText(recordsCsv(waiting));
    text->selectAll();
    dialog->addNote(
        "Type each channel's last offset after its comma, or paste CSV with the columns channel and offset.");
    dialog->addWidget(text);
    dialog->ask([this, dialog, text, names = namesAtThisStep()] {
        context().edit(
            [names, pasted = text->toPlainText()](const Project& project) -> Result<FileEdits> {
                const QString source = "Pasted text";
                TRY_LET(sheet, parseCsv(pasted, migration::recordColumns, source));
                return migration::takeRecords(project, names, sheet, source);
            },
            dialog);
    });
}

void ConfirmPane::askForNames()
{
    const migration::KafkaConnector& kafka = tables().first().progress.kafka;
    auto* dialog = new Dialog("naming", "Name the new channels", "Rename", this);
    dialog->addNote("Version 4 of the Kafka connector puts its own name before TOPIC_PARTITION. Leave the "
                    "name empty to keep the classic names.");
    auto* name = dialog->addField("connectorName", "Connector", new QLineEdit(kafka.name));
    auto* prefixed =
        dialog->addField("connectorPrefixed", "Classic names", new QCheckBox("Already start with it"));
    prefixed->setChecked(kafka.prefixed);
    dialog->ask([this, dialog, name, prefixed, names = namesAtThisStep()] {
        const migration::KafkaConnector chosen{name->text().trimmed(), prefixed->isChecked()};
        context().edit(
            [names, chosen](const Project& project) { return chooseChannelNames(project, names, chosen); },
            dialog);
    });
}

void ConfirmPane::exportAs(const QString& suffix)
{
    const QString suggested = context().document.project.current()->root + "/handover." + suffix;
    pickFileToSave(
        this, "Export the hand-over", suggested, [this, asCsv = suffix == u"csv"](const QString& path) {
            context().save([tables = tables(), path, asCsv] { return exportHandover(tables, path, asCsv); },
                           "Saved " + path);
        });
}

} // namespace snowdesk::ui
