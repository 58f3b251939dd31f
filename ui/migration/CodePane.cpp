#include "ui/migration/CodePane.h"

#include "core/base/Text.h"
#include "core/migration/Starters.h"
#include "ui/widgets/Abridged.h"
#include "ui/widgets/CodeView.h"
#include "ui/widgets/Controls.h"
#include "ui/widgets/Dialog.h"
#include "ui/widgets/Layout.h"
#include "ui/widgets/StateView.h"
#include "ui/widgets/WorkBar.h"

namespace snowdesk::ui {
namespace {

QString codeGuide(const migration::KafkaConnector& kafka)
{
    if (kafka.name.isEmpty()) {
        return "Change each use of the classic SDK, then scan again. A starter shows how to resume from the "
               "hand-over, back off and notice rejected rows.";
    }
    QString guide = "Upgrade the Kafka connector to version 4 within the topic's offset retention, with:";
    for (const auto& [key, value] : kafkaSettings(kafka)) {
        guide += '\n' + key + '=' + value;
    }
    return guide +
           "\nVersion 4 turns schematization on and keeps the case of names. Set both as you had them.";
}

} // namespace

CodePane::CodePane(const MigrationContext& context)
    : PhasePane(context, migration::Phase::Code), m_guide(named(paragraph({}, Tone::Neutral), "codeGuide")),
      m_scanAgain(button("scanAgain", "Scan again", "arrow-clockwise")),
      m_saveStarters(button("saveStarters", "Save starters…", "download")),
      m_findings(new LineTable("findingTable", "Uses of the classic SDK", {{"Finding", 0}})),
      m_findingState(new StateView("findingState", m_findings)),
      m_java(new CodeView("javaStarter", "Java starter")),
      m_python(new CodeView("pythonStarter", "Python starter")), m_work(new WorkBar("scanWork", [this] {
          m_scanning.cancel();
          showNoScan();
      }))
{
    m_findings->showAsList();
    QWidget* tabs = tabWidget("codeTabs", "Findings and starters",
                              {{"Findings", m_findingState},
                               {"Java starter", panel(padded(row({m_java}), 0, gap), "surface")},
                               {"Python starter", panel(padded(row({m_python}), 0, gap), "surface")}});
    QPushButton* choose = button("scanFolder", "Scan a folder…", "folder2-open");
    setLayout(column({m_guide, row({choose, m_scanAgain, Stretch(), m_saveStarters}), m_work, {tabs, 1}}));

    connect(choose, &QPushButton::clicked, this, [this] {
        pickFolder(this, "Scan a source folder", [this](const QString& folder) { scan(folder); });
    });
    connect(m_scanAgain, &QPushButton::clicked, this, [this] { scan(m_folder); });
    connect(m_saveStarters, &QPushButton::clicked, this, [this] {
        pickFolder(this, "Save the starters", [this](const QString& folder) { saveStarters(folder); });
    });
}

void CodePane::refresh()
{
    const migration::TableProgress& table = tables().first().progress;
    m_saveStarters->setEnabled(anyRecorded(tables()));
    if (const auto before = std::exchange(m_startersFor, table); before != table) {
        setAbridged(m_guide, codeGuide(table.kafka), 2 * longestGuideWord);
        m_java->setCode(starterFor(table, migration::Language::Java).text);
        m_python->setCode(starterFor(table, migration::Language::Python).text);
        // Another table's folder and findings, or their absence, must not pass for this one's.
        const bool another = !before || before->table != table.table;
        m_folder = another || !table.scan.folder.isEmpty() ? table.scan.folder : m_folder;
        if (another) {
            showNoScan();
        }
    }
    m_scanAgain->setEnabled(!m_folder.isEmpty());
}

void CodePane::scan(const QString& folder)
{
    m_folder = folder;
    m_scanAgain->setEnabled(true);
    const auto meter = std::make_shared<migration::Meter>();
    m_work->begin("Scanning " + folder, [meter] { return meter->percent(); });
    m_findingState->showEmpty("hourglass-split", "Scanning…", {});
    m_scanning.start(
        [folder, meter](const std::stop_token& stop) {
            return migration::scanFolder(folder, stop, meter.get());
        },
        [this, names = namesAtThisStep(),
         shownFor = m_startersFor->table](const Result<migration::Scan>& scan) {
            m_work->end();
            if (m_startersFor->table == shownFor) {
                showScan(scan);
            }
            if (scan && !names.isEmpty()) {
                context().edit([names, summary = scan->summary()](const Project& project) {
                    return recordScan(project, names, summary);
                });
            }
        });
}

void CodePane::showScan(const Result<migration::Scan>& scan)
{
    if (!scan) {
        return m_findingState->showFailed("The folder cannot be scanned", scan.error());
    }
    QList<Line> lines;
    for (const migration::Finding& finding : scan->findings) {
        lines.append({QString::number(lines.size()),
                      {{.text = finding.place.text(),
                        .pill = finding.code,
                        .detail = finding.message(),
                        .toolTip = finding.message()}}});
    }
    m_findings->lines().setRows(lines);
    m_findingState->showEmptyIf(lines.isEmpty(), "check-circle", "No use of the classic SDK",
                                counted(scan->files, "file") + " read in " + scan->folder);
}

void CodePane::showNoScan()
{
    const migration::ScanSummary& last = tables().first().progress.scan;
    m_findingState->showEmpty("search", "No scan to show",
                              last.folder.isEmpty()
                                  ? QString("Scan the folder that holds the writer's source and build files.")
                                  : "The last scan had " + counted(last.findings, "finding") +
                                        ". Scan again to see how it stands.");
}

void CodePane::saveStarters(const QString& folder)
{
    context().save(
        [tables = tables(), folder]() -> Status {
            TRY_LET(recorded, handedOver(tables));
            TRY(writeStarters(recorded, folder));
            return {};
        },
        "Saved the starters in " + folder);
}

} // namespace snowdesk::ui
