#include "ui/migration/MigrationPage.h"

#include "core/base/Files.h"
#include "core/base/Text.h"
#include "core/migration/Report.h"
#include "ui/document/WatchStates.h"
#include "ui/migration/Guide.h"
#include "ui/migration/PhasePane.h"
#include "ui/widgets/Abridged.h"
#include "ui/widgets/Controls.h"
#include "ui/widgets/Dialog.h"
#include "ui/widgets/WorkBar.h"

namespace snowdesk::ui {
namespace {

Line tableLine(const migration::TableState& table)
{
    using enum migration::Phase;
    const migration::Phase phase = table.progress.phase;
    const Tone begun = phase == Done ? Tone::Success : Tone::Accent;
    const QString channels =
        table.evidence.askedAt.isValid() ? counted(table.evidence.channelCount, "channel") + " · " : "";
    return {table.name,
            {{.text = table.progress.table.name,
              .detail = channels + table.progress.table.schemaSql(),
              .toolTip = table.name},
             table.alarms.isEmpty() ? Cell::status(phaseTitle(phase), phase == Assess ? Tone::Neutral : begun)
                                    : Cell::status("Alarm", Tone::Danger)},
            table.alarms.isEmpty() ? int(phase) : -1};
}

// The page asks the account only once it is shown, but the monitor knows every classic channel.
LocatorSource locateMigrations(const Document& document, const OpenPage& open)
{
    return [open, channels = document.channels.states(), project = document.project.current()] {
        migration::Progress progress = project->migrationProgress.value_or(migration::Progress());
        for (const streaming::ChannelState& channel : channels) {
            if (channel.parent.classic && channel.verdict.health != streaming::Health::Gone) {
                progress.of(channel.parent.name);
            }
        }
        QList<LocatorEntry> entries;
        for (const migration::TableProgress& table : std::as_const(progress.tables)) {
            entries.append({table.table.name, table.table.schemaSql() + ", " + phaseTitle(table.phase),
                            "migration", "arrow-left-right", [open, name = table.table.sql()] {
                                static_cast<MigrationPage*>(open())->reveal(name);
                            }});
        }
        return entries;
    };
}

} // namespace

PageDescription MigrationPage::describe()
{
    return {.id = "migration",
            .title = "Migration",
            .icon = "arrow-left-right",
            .create = [](Document& document) { return new MigrationPage(document); },
            .worksInBackground = true,
            .handlesFile = [](const QString& file) { return file.endsWith(migration::Progress::fileName); },
            .locatorSource = locateMigrations};
}

MigrationPage::MigrationPage(Document& document)
    : Page("migrationPage", "Migration"), m_document(document), m_watch(new MigrationWatch(document, this)),
      m_search(searchField("migrationSearch", "Filter by name or step")),
      m_report(button("exportReport", "Export report…", "download")),
      m_problem(new Banner("migrationProblem")), m_alarms(new Banner("migrationAlarms")),
      m_notice(new Banner("migrationNotice")),
      m_table(new LineTable("migrationTable", "Tables with classic channels", {{"Table", 0}, {"Step", 8}})),
      m_guide(new Guide({document, *m_watch, *m_notice})),
      m_detail(new StateView("guideState", panel(row({m_guide}), "surface"))),
      m_body(new StateView("migrationState", splitter("migrationPanes", m_table, m_detail, 27))),
      m_work(new WorkBar("surveyWork", [this] { m_watch->cancel(); }))
{
    m_table->useTwoLineRows();
    m_table->setSelectionMode(QAbstractItemView::ExtendedSelection);
    m_work->setFixedWidth(250);
    arrange({m_work, m_search, m_report}, {m_problem, m_alarms, m_notice}, m_body);

    connect(m_watch, &MigrationWatch::changed, this, &MigrationPage::relist);
    connect(m_table, &TableView::updated, this, &MigrationPage::showSelection);
    connect(m_search, &QLineEdit::textChanged, this, [this](const QString& text) {
        m_table->lines().setFilter([wanted = QString('*' + text.trimmed() + '*')](const Line& line) {
            return matchesGlob(wanted, line.key) || matchesGlob(wanted, line.cells.last().pill);
        });
    });
    connect(m_report, &QPushButton::clicked, this, [this] {
        pickFileToSave(this, "Export the report", m_document.project.current()->root + "/migration-report.md",
                       [this](const QString& path) { exportReport(path); });
    });
    showState();
}

void MigrationPage::reveal(const QString& table)
{
    m_toReveal = table;
    m_search->clear();
    showSelection();
    m_table->setFocus();
}

void MigrationPage::showEvent(QShowEvent* event)
{
    Page::showEvent(event);
    m_watch->setInSight(true);
    showState();
}

void MigrationPage::hideEvent(QHideEvent* event)
{
    Page::hideEvent(event);
    m_watch->setInSight(false);
}

void MigrationPage::relist()
{
    QList<Line> lines;
    for (const migration::TableState& table : m_watch->tables()) {
        lines.append(tableLine(table));
    }
    const bool first = m_table->lines().allRows().isEmpty();
    if (first && !lines.isEmpty() && m_toReveal.isEmpty()) {
        m_toReveal = lines.first().key;
    }
    m_table->lines().setRows(lines);
    showAlarms();
    showState();
}

void MigrationPage::showState()
{
    const QList<migration::TableState>& tables = m_watch->tables();
    const qsizetype done = namesAt(tables, migration::Phase::Done).size();
    setSubtitle(tables.isEmpty() ? "From classic Snowpipe Streaming to high-performance"
                                 : grouped(done) + " of " + counted(tables.size(), "table") +
                                       " moved from classic Snowpipe Streaming to high-performance");
    m_report->setEnabled(!tables.isEmpty());

    const Remedy retry{"Try again", [this] { m_watch->rediscover(); }};
    if (const auto meter = m_watch->discovery()) {
        m_work->begin("Reading the account…", [meter] { return meter->percent(); });
    } else {
        m_work->end();
    }
    showProblem();
    if (std::optional<Error> error = m_watch->fileError()) {
        error->place = m_document.project.current()->relative(error->place);
        m_body->showFailed("The migration's progress cannot be read", *error, retry);
    } else if (!tables.isEmpty()) {
        m_body->showContent();
    } else if (showUnlessWatching(*m_body, m_document, "find the tables that have classic channels")) {
        return;
    } else if (m_watch->lookError()) {
        m_body->showFailed("The channels cannot be listed", *m_watch->lookError(), retry);
    } else if (m_watch->loading() || !m_watch->discovered()) {
        m_body->showLoading("Looking for classic channels…");
    } else {
        m_body->showEmpty("check-circle", "Nothing to migrate",
                          "The role sees no table with classic channels.", {"Look again", retry.act});
    }
}

void MigrationPage::showProblem()
{
    if (m_watch->tables().isEmpty()) {
        m_problem->tellIfNew(Tone::Neutral, {}); // the body says why
    } else if (!m_document.account.connection()) {
        m_problem->tellIfNew(Tone::Neutral,
                             "This is the saved progress. No channel is watched until you connect.",
                             {"Connect", [this] { m_document.account.signIn(); }});
    } else if (!m_document.channels.wanted()) {
        m_problem->tellIfNew(
            Tone::Warning,
            "This is the saved progress. No gate opens and no alarm is raised until channels are watched.",
            {"Watch channels", [this] { m_document.channels.setWanted(true); }});
    } else if (m_watch->lookError()) {
        m_problem->tellIfNew(Tone::Danger, "What is shown is out of date. " + m_watch->lookError()->text(),
                             {"Try again", [this] { m_watch->rediscover(); }});
    } else {
        m_problem->tellIfNew(Tone::Warning,
                             m_watch->survey().complete ? QString() : migration::cutOffWarning);
    }
}

void MigrationPage::showAlarms()
{
    QStringList told;
    Diagnostics alarms;
    for (const migration::TableState& table : m_watch->tables()) {
        for (const migration::Event& alarm : table.alarms) {
            alarms.append(
                {.message = abridged(table.progress.table.name + ": " + alarm.detail, longestGuideWord)});
            told.append(table.name + alarm.subject);
        }
    }
    if (std::exchange(m_toldAlarms, told) != told) {
        m_alarms->tell(alarms);
    }
    // From another page, this is the only sign that the watching has stopped.
    const bool blind = (m_watch->lookError() || !m_document.channels.wanted()) && m_watch->underWay();
    emit badgeChanged(alarms.size() + (blind ? 1 : 0), alarms.isEmpty() ? Tone::Warning : Tone::Danger);
}

void MigrationPage::showSelection()
{
    if (const int row = m_table->lines().rowOf(m_toReveal); row >= 0) {
        m_toReveal.clear();
        m_table->selectionModel()->setCurrentIndex(
            m_table->model()->index(row, 0), QItemSelectionModel::ClearAndSelect | QItemSelectionModel::Rows);
    }
    const QList<migration::TableState>& all = m_watch->tables();
    QList<migration::TableState> selected;
    for (const int row : m_table->selectedRows()) {
        const QString& name = m_table->lines().at(row).key;
        const auto found = std::ranges::lower_bound(all, name, std::less(), &migration::TableState::name);
        if (found != all.end() && found->name == name) {
            selected.append(*found);
        }
    }
    if (selected.isEmpty()) {
        m_detail->showEmpty("arrow-left-right",
                            m_table->lines().rowCount() == 0 ? "No table matches" : "Choose a table",
                            "Hold Shift or Ctrl to take several through the steps together.");
    } else {
        m_guide->present(selected);
        m_detail->showContent();
    }
}

void MigrationPage::exportReport(const QString& path)
{
    MigrationContext{m_document, *m_watch, *m_notice}.save(
        [tables = m_watch->tables(), path] { return writeFile(path, report(progressOf(tables)).toUtf8()); },
        "Saved " + path);
}

} // namespace snowdesk::ui
