#include "ui/shell/PendingBar.h"

#include "core/base/Text.h"
#include "ui/widgets/Controls.h"
#include "ui/widgets/Dialog.h"
#include "ui/widgets/IconLabel.h"
#include "ui/widgets/Layout.h"

#include <QPointer>

namespace snowdesk::ui {
namespace {

struct Pending {
    QString text;
    QString icon;
    Tone tone = Tone::Neutral;
};

Pending pendingIn(const Document& document)
{
    const PendingChanges& changes = document.changes;
    const auto& plan = changes.plan();
    if (changes.pushing()) {
        return {"Pushing: " + summarize(changes.outcomes()), "cloud-upload", Tone::Accent};
    }
    if (const QString progress = changes.runProgress(); !progress.isEmpty()) {
        return {progress, "play", Tone::Accent};
    }
    if (!document.account.connection()) {
        return {"Edits are saved in the project. Connect to compare it with an account.", "plug"};
    }
    if (changes.planning()) {
        return {"Comparing with the account…", "hourglass-split"};
    }
    if (changes.undoing() > 0) {
        return {QString("Reviewing the undo of push %1").arg(changes.undoing()), "arrow-counterclockwise",
                Tone::Accent};
    }
    if (!plan) {
        return {"No plan could be made", "exclamation-octagon", Tone::Danger};
    }
    const qsizetype errors = std::ranges::count(plan->diagnostics, Severity::Error, &Diagnostic::severity);
    if (errors > 0) {
        return {plan->summary() + "; " + counted(errors, "problem") + " to mend", "exclamation-triangle",
                Tone::Warning};
    }
    if (plan->steps.isEmpty()) {
        return {"The account matches the project", "check-circle", Tone::Success};
    }
    return {plan->summary() + " to push", "file-diff",
            plan->count(Risk::Destructive) > 0 ? Tone::Danger : Tone::Accent};
}

} // namespace

PendingBar::PendingBar(Document& document)
    : m_document(document), m_icon(new IconLabel(16)), m_summary(named(new ElidedLabel, "pendingSummary")),
      m_undo(iconButton("undo", "Undo", "arrow-counterclockwise")),
      m_redo(iconButton("redo", "Redo", "arrow-clockwise")),
      m_discard(button("discardEdits", "Discard edits")), m_review(button("review", "Review"))
{
    m_discard->setToolTip("Undo every edit made since the project was opened. Redo brings them back.");
    setLayout(padded(row({m_icon, {m_summary, 1}, row({m_undo, m_redo}, 0), m_discard, m_review}), pageMargin,
                     gap));

    ProjectDocument* project = &document.project;
    connect(m_undo, &QPushButton::clicked, project, &ProjectDocument::undo);
    connect(m_redo, &QPushButton::clicked, project, &ProjectDocument::redo);
    connect(m_discard, &QPushButton::clicked, this, [this, project] {
        project->countPushedEdits([bar = QPointer(this)](int pushed) {
            if (bar) {
                bar->discardEdits(pushed);
            }
        });
    });
    connect(m_review, &QPushButton::clicked, this, &PendingBar::reviewRequested);
    connect(project, &ProjectDocument::changed, this, &PendingBar::showHistory);
    connect(&document.changes, &PendingChanges::changed, this, &PendingBar::showSummary);
    showHistory();
    showSummary();
}

void PendingBar::setReviewVisible(bool visible)
{
    m_review->setVisible(visible);
}

void PendingBar::showSummary()
{
    const Pending pending = pendingIn(m_document);
    m_summary->setText(pending.text);
    m_icon->setIcon(icon(pending.icon, pending.tone));
}

void PendingBar::discardEdits(int pushed)
{
    ProjectDocument* project = &m_document.project;
    if (pushed == 0) {
        return project->undoAll();
    }
    const int later = project->history().index() - pushed;
    auto* dialog =
        new Dialog("discard", "Discard pushed edits too?",
                   later > 0 ? "Discard only the " + counted(later, "later edit") : "Discard all", this);
    dialog->addWidget(paragraph(counted(pushed, "edit was", "edits were") +
                                " made before the last push. If you discard what was pushed, the next push "
                                "reverts it in the account."));
    const auto discard = [dialog, project](int kept) {
        dialog->finish({});
        project->undoAll(kept);
    };
    if (later > 0) {
        QPushButton* all = button("discardAll", "Discard all");
        connect(all, &QPushButton::clicked, dialog, [discard] { discard(0); });
        dialog->addButton(all);
    }
    dialog->ask([discard, kept = later > 0 ? pushed : 0] { discard(kept); });
}

void PendingBar::showHistory()
{
    const QUndoStack& history = m_document.project.history();
    m_undo->setEnabled(history.canUndo());
    m_undo->setToolTip(plainToolTip("Undo " + history.undoText()));
    m_redo->setEnabled(history.canRedo());
    m_redo->setToolTip(plainToolTip("Redo " + history.redoText()));
    m_discard->setVisible(history.canUndo());
}

} // namespace snowdesk::ui
