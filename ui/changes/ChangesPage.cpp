#include "ui/changes/ChangesPage.h"

#include "core/base/Text.h"
#include "ui/changes/StepPane.h"
#include "ui/document/AccountStates.h"
#include "ui/widgets/Controls.h"
#include "ui/widgets/TableView.h"

#include <QCheckBox>
#include <QProgressBar>
#include <QSplitter>

namespace snowdesk::ui {

ChangesPage::ChangesPage(Document& document)
    : Page("changesPage", "Changes"), m_document(document), m_overwrite(new QCheckBox),
      m_progress(new QProgressBar), m_cancel(button("cancelPush", "Cancel")),
      m_refresh(button("planAgain", "Plan again", "arrow-clockwise")),
      m_push(primaryButton("push", "Push", "cloud-upload")), m_problems(new Banner("planProblems")),
      m_report(new Banner("pushReport")), m_model(createStepModel(this)),
      m_table(new TableView("stepTable", "Steps", m_model)), m_pane(new StepPane),
      m_body(new StateView("changesState",
                           splitter("changesPanes", m_table, panel(row({m_pane}), "surface"), 45)))
{
    m_overwrite->setObjectName("overwriteDrift");
    m_progress->setFixedWidth(160);
    m_progress->setTextVisible(false);
    m_table->useTwoLineRows();
    arrange({m_progress, m_overwrite, m_cancel, m_refresh, m_push}, {m_report, m_problems}, m_body);

    PendingChanges* changes = &document.changes;
    connect(changes, &PendingChanges::changed, this, &ChangesPage::showPlan);
    connect(changes, &PendingChanges::pushed, this, &ChangesPage::showReport);
    connect(&document.project, &ProjectDocument::changed, m_report, &QWidget::hide);
    connect(m_table, &TableView::updated, this, &ChangesPage::showSelection);
    connect(m_cancel, &QPushButton::clicked, changes, &PendingChanges::cancelPush);
    connect(m_refresh, &QPushButton::clicked, this, [this] {
        m_document.project.reload();
        m_document.account.refresh();
    });
    connect(m_push, &QPushButton::clicked, this, [this] {
        m_report->hide();
        m_document.changes.push(m_overwrite->isChecked());
    });
    showPlan();
}

void ChangesPage::showPlan()
{
    const PendingChanges& changes = m_document.changes;
    if (std::exchange(m_shownPlan, changes.plan()) != changes.plan()) {
        // Consent to overwrite is for the plan that was on screen.
        m_overwrite->setChecked(false);
        m_problems->tell(m_shownPlan ? m_document.project.current()->relative(m_shownPlan->diagnostics)
                                     : Diagnostics());
    }
    m_model->setRows(stepRows(changes.plan(), changes.outcomes()));
    showState();
    showControls();
}

void ChangesPage::showState()
{
    const PendingChanges& changes = m_document.changes;
    const auto& plan = changes.plan();
    if (changes.pushing()) {
        setSubtitle("Pushing: " + summarize(changes.outcomes()));
    } else if (plan && !changes.planning()) {
        setSubtitle(plan->summary() + ". " + counted(plan->unchanged, "object matches", "objects match") +
                    " the account.");
    } else {
        setSubtitle(changes.planning() ? "Comparing the project with the account…" : "What a push would do");
    }

    if (plan && !plan->steps.isEmpty()) {
        m_body->showContent();
    } else if (showUnlessConnected(*m_body, m_document.account, "see what a push would change")) {
        return;
    } else if (changes.error() && !changes.planning()) {
        m_body->showFailed("No plan could be made", *changes.error(),
                           {"Try again", [this] { m_refresh->click(); }});
    } else if (!plan) {
        m_body->showLoading("Planning…");
    } else if (firstError(plan->diagnostics)) {
        m_body->showEmpty("check-circle", "Nothing to do", "The account matches the project.", {},
                          Tone::Success);
    } else {
        m_body->showEmpty("exclamation-triangle", "Nothing can be pushed",
                          "Mend the problems above, then plan again.", {}, Tone::Warning);
    }
}

void ChangesPage::showControls()
{
    const PendingChanges& changes = m_document.changes;
    const auto& connection = m_document.account.connection();
    const qsizetype drifted = changes.plan() ? changes.plan()->countDrifted() : 0;
    m_overwrite->setText("Overwrite " + counted(drifted, "object") + " that others changed");
    m_overwrite->setVisible(drifted > 0 && !changes.pushing());
    m_cancel->setVisible(changes.pushing());
    m_refresh->setVisible(!changes.pushing());
    m_refresh->setEnabled(connection != nullptr);
    m_push->setEnabled(changes.canPush());
    m_push->setText(connection ? withoutMnemonics(" Push to " + connection->identity().account + " as " +
                                                  connection->identity().role)
                               : " Push");

    const auto ended = [](const Outcome& outcome) {
        return outcome.state != StepState::NotRun && outcome.state != StepState::Running;
    };
    m_progress->setVisible(changes.pushing());
    m_progress->setMaximum(std::max(1, int(changes.outcomes().size())));
    m_progress->setValue(int(std::ranges::count_if(changes.outcomes(), ended)));
}

void ChangesPage::showSelection()
{
    if (const int selected = m_table->selectedRow(); selected >= 0) {
        m_pane->showStep(*m_model->at(selected).step);
    } else if (m_model->rowCount() > 0) {
        m_table->selectRow(0);
    }
}

void ChangesPage::showReport(const Plan& plan, const Result<QList<Outcome>>& outcomes)
{
    if (!outcomes) {
        return m_report->tell(outcomes.error());
    }
    if (allDone(*outcomes)) {
        return m_report->tell(Tone::Success, "Pushed " + counted(outcomes->size(), "change") + " to " +
                                                 plan.madeFor.account + '.');
    }
    QStringList lines = {"The push is incomplete: " + summarize(*outcomes) +
                         ". What remains is planned again below."};
    for (qsizetype index = 0; index < outcomes->size(); ++index) {
        if (const Outcome& outcome = outcomes->at(index); !outcome.message.isEmpty()) {
            lines.append(plan.steps[index].object + ": " + outcome.message);
        }
    }
    m_report->tell(Tone::Danger, lines.join('\n'));
}

} // namespace snowdesk::ui
