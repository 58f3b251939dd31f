#include "ui/changes/ChangesPage.h"

#include "core/base/Files.h"
#include "core/base/Text.h"
#include "core/plan/Recovery.h"
#include "core/workspace/Destination.h"
#include "ui/changes/HistoryView.h"
#include "ui/changes/LogView.h"
#include "ui/changes/StepList.h"
#include "ui/document/AccountStates.h"
#include "ui/document/ProductionGuard.h"
#include "ui/widgets/Controls.h"
#include "ui/widgets/Dialog.h"
#include "ui/widgets/Lazy.h"
#include "ui/widgets/TableView.h"

#include <QCheckBox>
#include <QProgressBar>
#include <QTabBar>

namespace snowdesk::ui {
namespace {

Badge changesBadge(const Document& document)
{
    const auto& plan = document.changes.plan();
    return plan && !plan->steps.isEmpty() ? Badge{grouped(plan->steps.size()), Tone::Accent} : Badge();
}

OverviewTile changesTile(const Document& document)
{
    if (!document.account.connection()) {
        return {"Unknown", "Not connected", Tone::Neutral};
    }
    if (document.changes.undoing() > 0) {
        return {"Undo", "Waiting for your review"};
    }
    if (const auto& plan = document.changes.plan()) {
        return {grouped(plan->steps.size()) + " pending", grouped(plan->unchanged.size()) + " unchanged"};
    }
    return {"Unknown", document.changes.planning() ? "Planning…" : "No plan could be made", Tone::Neutral};
}

AttentionSource changesAttention(const Document& document)
{
    return [error = document.changes.error(),
            plan = document.changes.undoing() > 0 ? nullptr : document.changes.plan()] {
        QList<Attention> items;
        if (error) {
            items.append({Tone::Danger, "No plan could be made.", error->text()});
        }
        if (const qsizetype drifted = plan ? plan->countDrifted() : 0; drifted > 0) {
            items.append({Tone::Danger,
                          counted(drifted, "object was", "objects were") + " changed by someone else.",
                          "A push leaves them alone unless you choose to overwrite."});
        }
        if (plan && !plan->orphans.isEmpty()) {
            items.append(
                {Tone::Warning,
                 counted(plan->orphans.size(), "generated procedure is", "generated procedures are") +
                     " no longer in the project.",
                 "They stay in the account until you drop them."});
        }
        if (plan && !plan->steps.isEmpty()) {
            items.append({Tone::Accent, plan->summary() + " to review and push.",
                          "The account differs from the project."});
        }
        return items;
    };
}

} // namespace

PageDescription ChangesPage::describe()
{
    return {.id = "changes",
            .title = "Changes",
            .icon = "file-diff",
            .create = [](Document& document) { return new ChangesPage(document); },
            .badge = changesBadge,
            .tile = changesTile,
            .attention = changesAttention,
            .handlesFile = [](const QString& file) { return file.isEmpty(); }};
}

ChangesPage::ChangesPage(Document& document)
    : Page("changesPage", "Changes"), m_document(document), m_overwrite(new QCheckBox),
      m_progress(new QProgressBar), m_cancel(button("cancelPush", "Cancel")),
      m_refresh(iconButton("planAgain", "Read the project and the account again", "arrow-clockwise")),
      m_export(iconButton("exportScript", "Export the plan as a SQL script", "download")),
      m_pushSelected(button("pushSelected", {})), m_push(primaryButton("push", "Push", "cloud-upload")),
      m_problems(new Banner("planProblems")), m_report(new Banner("pushReport")),
      m_undoNotice(new Banner("undoNotice")), m_tabs(new QTabBar), m_views(new QStackedWidget),
      m_steps(new StepList("step")), m_stepsState(new StateView("changesState", m_steps)),
      m_unchanged(new RowModel<QString>(
          std::identity(),
          {{"Object", 0, [](const QString& name) { return Cell{.text = name, .pill = "unchanged"}; }}},
          this)),
      m_unchangedState(
          new StateView("unchangedState", new TableView("unchangedTable", "Unchanged objects", m_unchanged))),
      m_orphans(new StepList("orphan")), m_orphansState(new StateView("orphansState", m_orphans))
{
    m_overwrite->setObjectName("overwriteDrift");
    m_progress->setFixedWidth(160);
    m_progress->setTextVisible(false);
    arrange({m_progress, m_cancel, row({m_refresh, m_export}, 0), m_pushSelected, m_push},
            {m_undoNotice, m_report, m_problems}, createTabs());

    PendingChanges* changes = &document.changes;
    connect(changes, &PendingChanges::changed, this, &ChangesPage::showPlan);
    connect(changes, &PendingChanges::pushed, this, &ChangesPage::showReport);
    connect(&document.project, &ProjectDocument::opened, m_report, &QWidget::hide);
    connect(&document.project, &ProjectDocument::edited, m_report, &QWidget::hide);
    connect(&document.account, &AccountLink::stateChanged, this, [this] {
        if (m_document.account.state() == AccountLink::State::SigningIn) {
            m_report->hide(); // it was about another sign-in
        }
    });
    connect(m_steps, &StepList::selectionChanged, this, &ChangesPage::showControls);
    connect(m_orphans, &StepList::selectionChanged, this, &ChangesPage::showControls);
    connect(m_cancel, &QPushButton::clicked, changes,
            [changes] { changes->pushing() ? changes->cancelWriting() : changes->cancelPlanning(); });
    connect(m_cancel, &QPushButton::clicked, this, &ChangesPage::explainCancel);
    connect(m_export, &QPushButton::clicked, this, &ChangesPage::exportScript);
    connect(m_refresh, &QPushButton::clicked, this, [this] { m_document.readAgain(); });
    connect(m_push, &QPushButton::clicked, this,
            [this] { requestPush(m_steps->narrowed() ? m_steps->shownPart() : *m_shownPlan); });
    connect(m_pushSelected, &QPushButton::clicked, this, [this] {
        requestPush((m_tabs->currentIndex() == OrphansTab ? m_orphans : m_steps)->selectedPart());
    });
    adoptPlan();
    showPlan();
}

QWidget* ChangesPage::createTabs()
{
    QWidget* history = lazy([this] {
        auto* view = new HistoryView(m_document);
        connect(view, &HistoryView::undoRequested, this, [this](qint64 push) {
            m_report->hide();
            m_tabs->setCurrentIndex(PendingTab);
            m_document.changes.reviewUndo(push);
        });
        return view;
    });
    const QList<std::pair<QString, QWidget*>> views = {
        {"Pending", m_stepsState},
        {"Unchanged", m_unchangedState},
        {"Orphans", m_orphansState},
        {"History", history},
        {"Log", lazy([this] { return new LogView(m_document.account); })}};
    for (const auto& [title, view] : views) {
        m_tabs->addTab(title);
        m_views->addWidget(view);
    }
    m_tabs->setObjectName("changesTabs");
    m_tabs->setAccessibleName("View");
    m_tabs->setExpanding(false);
    connect(m_tabs, &QTabBar::currentChanged, m_views, &QStackedWidget::setCurrentIndex);
    connect(m_tabs, &QTabBar::currentChanged, this, &ChangesPage::listUnchanged);
    connect(m_tabs, &QTabBar::currentChanged, this, [this] {
        m_overwrite->setChecked(false); // it was given for the other tab's objects
        showControls();
    });
    return panel(column({padded(row({{m_tabs, 1}, m_overwrite}), pageMargin, 0), rule(), {m_views, 1}}, 0),
                 "surface");
}

void ChangesPage::showPlan()
{
    const PendingChanges& changes = m_document.changes;
    if (m_shownPlan != changes.plan()) {
        adoptPlan();
    }
    m_steps->showPlan(changes.plan(), changes.outcomes());
    if (changes.undoing() > 0) {
        m_undoNotice->tell(Tone::Accent,
                           QString("This is the undo of push %1. The project's files stay as they are.")
                               .arg(changes.undoing()),
                           {"Back to the project's changes", [this] { m_document.changes.reviewUndo(0); }});
    } else {
        m_undoNotice->hide();
    }
    showState();
    showControls();
}

void ChangesPage::adoptPlan()
{
    m_shownPlan = m_document.changes.plan();
    const Plan plan = m_shownPlan ? *m_shownPlan : Plan();
    // Consent to overwrite is for the plan that was on screen.
    if (!m_document.changes.pushing()) {
        m_overwrite->setChecked(false);
    }
    m_problems->tell(m_document.project.current()->relative(plan.diagnostics));
    listUnchanged();
    m_orphans->showPlan(std::make_shared<const Plan>(Plan{.steps = plan.orphans, .madeFor = plan.madeFor}));

    const auto withCount = [](const QString& title, qsizetype count) {
        return count > 0 ? QString(title + "  " + grouped(count)) : title;
    };
    m_tabs->setTabText(PendingTab, withCount("Pending", plan.steps.size()));
    m_tabs->setTabText(UnchangedTab, withCount("Unchanged", plan.unchanged.size()));
    m_tabs->setTabText(OrphansTab, withCount("Orphans", plan.orphans.size()));
    plan.unchanged.isEmpty()
        ? m_unchangedState->showEmpty("check-circle", "None",
                                      "Objects that already match the project are listed here.")
        : m_unchangedState->showContent();
    plan.orphans.isEmpty()
        ? m_orphansState->showEmpty("trash", "No orphans",
                                    "An orphan is a procedure that Snowdesk made and the project no longer "
                                    "has. It is dropped only if you ask.")
        : m_orphansState->showContent();
}

// Only while its tab is chosen, because it is as long as the project.
void ChangesPage::listUnchanged()
{
    const bool wanted = m_shownPlan && m_tabs->currentIndex() == UnchangedTab;
    m_unchanged->setRows(wanted ? m_shownPlan->unchanged : QStringList());
}

void ChangesPage::showState()
{
    const PendingChanges& changes = m_document.changes;
    const auto& plan = changes.plan();
    if (changes.pushing()) {
        setSubtitle("Pushing: " + summarize(changes.outcomes()));
    } else if (changes.planning()) {
        setSubtitle("Comparing with the account…");
    } else {
        setSubtitle(plan ? plan->summary() : "What a push would do");
    }

    if (plan && !plan->steps.isEmpty()) {
        m_stepsState->showContent();
    } else if (showUnlessConnected(*m_stepsState, m_document.account, "see what a push would change")) {
        return;
    } else if (changes.error() && !changes.planning()) {
        m_stepsState->showFailed("No plan could be made", *changes.error(),
                                 {"Try again", [this] { m_refresh->click(); }});
    } else if (!plan) {
        m_stepsState->showLoading("Planning…");
    } else if (changes.undoing() > 0) {
        m_stepsState->showEmpty("arrow-counterclockwise", "Nothing to undo",
                                "All that can be restored is already as it was.");
    } else if (!hasErrors(plan->diagnostics)) {
        m_stepsState->showEmpty("check-circle", "Nothing to do", "The account matches the project.", {},
                                Tone::Success);
    } else {
        m_stepsState->showEmpty("exclamation-triangle", "Only problems remain",
                                "What they hold back can be pushed once you mend them.", {}, Tone::Warning);
    }
}

QString ChangesPage::pushLabel(const Connection& connection) const
{
    constexpr qsizetype mostCounted = 2000; // this runs on the GUI thread
    QString verb = "Push";
    if (const qsizetype shown = m_steps->shownCount(); m_steps->narrowed()) {
        const bool counts = shown <= mostCounted && !m_document.changes.pushing();
        const qsizetype needed = counts ? m_steps->shownPart().steps.size() - shown : 0;
        verb += ' ' + grouped(shown) + " shown" + (needed > 0 ? " and " + grouped(needed) + " needed" : "");
    }
    const Destination destination = Destination::of(*m_document.project.current(), connection.profile());
    return verb + " to " + (destination.namesEnvironment ? destination.name + " in " : "") +
           connection.identity().account + " as " + connection.identity().role;
}

void ChangesPage::showControls()
{
    const PendingChanges& changes = m_document.changes;
    const auto& connection = m_document.account.connection();
    const bool pending = m_tabs->currentIndex() == PendingTab;
    const bool orphans = m_tabs->currentIndex() == OrphansTab;
    const qsizetype steps = m_shownPlan ? m_shownPlan->steps.size() : 0;
    const qsizetype selected = (orphans ? m_orphans : m_steps)->selectedCount();
    const qsizetype drifted =
        m_shownPlan ? (orphans ? Plan{m_shownPlan->orphans} : *m_shownPlan).countDrifted() : 0;
    const bool readOnly = connection && connection->profile().flag("read_only");

    m_overwrite->setText("Overwrite " + counted(drifted, "object") + " that others changed");
    m_overwrite->setVisible((pending || orphans) && drifted > 0 && !changes.pushing());
    m_cancel->setVisible(changes.pushing() || changes.planning());
    m_refresh->setEnabled(connection && !changes.pushing());
    m_export->setEnabled(changes.ready() && steps > 0);
    m_pushSelected->setText((orphans ? "Drop " : "Push ") + grouped(selected) + " selected");
    m_pushSelected->setVisible(selected > 0 && !changes.pushing() &&
                               (orphans || (pending && selected < m_steps->shownCount())));
    m_pushSelected->setEnabled(changes.ready() && !readOnly);
    m_push->setVisible(pending);
    m_push->setEnabled(changes.ready() && steps > 0 && m_steps->shownCount() > 0 && !readOnly);
    m_push->setText(readOnly     ? "Read-only connection"
                    : connection ? withoutMnemonics(pushLabel(*connection))
                                 : "Push");

    const auto ended = [](const Outcome& outcome) {
        return outcome.state != StepState::NotRun && outcome.state != StepState::Running;
    };
    m_progress->setVisible(changes.pushing() || changes.planning());
    m_progress->setMaximum(changes.pushing() ? int(changes.outcomes().size()) : 0);
    m_progress->setValue(int(std::ranges::count_if(changes.outcomes(), ended)));
}

void ChangesPage::requestPush(const Plan& plan)
{
    // The plan is copied: what runs is what was on screen at the click, whatever is planned meanwhile.
    const auto start = [this, plan, overwrite = m_overwrite->isChecked()](bool confirmedProduction) {
        m_report->hide();
        m_tabs->setCurrentIndex(PendingTab);
        m_document.changes.push(plan, overwrite, confirmedProduction);
        m_steps->showAll(); // the steps that were needed too
    };
    askBeforeWriting(this, m_document.project, *m_document.account.connection(), plan, start);
}

void ChangesPage::explainCancel()
{
    const auto connection = m_document.account.connection();
    if (!m_document.changes.pushing() || !connection) {
        return;
    }
    runAsync(
        this,
        [root = m_document.project.current()->root, connection] { return stoppingNotice(root, *connection); },
        [this](const QString& notice) {
            if (m_document.changes.pushing()) {
                m_report->tell(Tone::Warning, notice);
            }
        });
}

void ChangesPage::exportScript()
{
    pickFileToSave(this, "Export the plan", m_document.project.current()->root + "/plan.sql",
                   [this, plan = m_shownPlan](const QString& path) {
                       const auto write = [plan, path]() -> Status {
                           TRY_LET(script, plan->script());
                           return writeFile(path, script.toUtf8());
                       };
                       runAsync(this, write, [this, path](const Status& written) {
                           written ? m_report->tell(Tone::Success, "Exported to " + path)
                                   : m_report->tell(written.error());
                       });
                   });
}

void ChangesPage::showReport(const Plan& plan, const Result<QList<Outcome>>& outcomes)
{
    if (!outcomes) {
        return m_report->tell(outcomes.error());
    }
    if (allDone(*outcomes)) {
        return m_report->tell(
            Tone::Success, "Pushed " + counted(outcomes->size(), "change") + " to " + plan.madeFor.account +
                               (plan.undoes > 0 ? QString(", undoing push %1.").arg(plan.undoes) : "."));
    }
    QStringList lines = {"The push is incomplete: " + summarize(*outcomes) + '.' +
                         (m_document.account.connection() ? " What remains is planned again below." : "")};
    QString trace;
    for (qsizetype index = 0; index < outcomes->size(); ++index) {
        if (const Outcome& outcome = outcomes->at(index); !outcome.message.isEmpty()) {
            trace = trace.isEmpty() ? outcome.trace : trace;
            lines.append(plan.steps[index].object + ": " + outcome.message);
        }
    }
    m_report->tell(Error{.message = lines.join('\n'), .trace = trace},
                   {"Show each step", [this] { m_tabs->setCurrentIndex(HistoryTab); }});
}

} // namespace snowdesk::ui
