#include "ui/warehouses/VerifyTab.h"

#include "core/base/Text.h"
#include "core/warehouse/verification/LoadCalls.h"
#include "ui/document/AccountStates.h"
#include "ui/widgets/Controls.h"
#include "ui/widgets/Dialog.h"
#include "ui/widgets/Layout.h"
#include "ui/widgets/TableView.h"

namespace snowdesk::ui {
namespace {

using EvidenceModel = RowModel<RunEvidence>;

QList<EvidenceModel::Column> evidenceColumns()
{
    static constexpr std::array tones = {Tone::Danger, Tone::Danger, Tone::Success, Tone::Neutral};
    const auto observed = [](const RunEvidence& row) { return row.observed.join(", "); };
    const auto detail = [](const RunEvidence& row) {
        const QString time = row.ranAt.toString("d MMM, HH:mm");
        return Cell{.text = QString(time + "  " + row.note).trimmed(),
                    .tone = Tone::Neutral,
                    .toolTip = row.queryId.isEmpty() ? row.note : "Query " + row.queryId};
    };
    return {{"Object", 0,
             [](const RunEvidence& row) { return Cell{.text = row.object, .toolTip = row.object}; },
             EvidenceModel::by(&RunEvidence::object)},
            {"Expected", 14,
             [](const RunEvidence& row) {
                 return row.expected.isEmpty() ? Cell::muted("the caller's") : Cell{row.expected};
             },
             EvidenceModel::by(&RunEvidence::expected)},
            {"Observed", 14, [=](const RunEvidence& row) { return Cell{observed(row)}; },
             EvidenceModel::by(observed)},
            {"Verdict", 12,
             [](const RunEvidence& row) {
                 return Cell::status(confirmationName(row.verdict), tones.at(size_t(row.verdict)));
             },
             EvidenceModel::by(&RunEvidence::verdict)},
            {"Latest run", 0, detail, EvidenceModel::by(&RunEvidence::ranAt)}};
}

// Newer evidence takes the place of older. Failures and mismatches come first.
QList<RunEvidence> merged(const QList<RunEvidence>& older, const QList<RunEvidence>& newer)
{
    QMap<QString, RunEvidence> byObject;
    for (const RunEvidence& evidence : older + newer) {
        byObject.insert(evidence.object, evidence);
    }
    QList<RunEvidence> all = byObject.values();
    std::ranges::sort(all, {}, [](const RunEvidence& row) { return std::tie(row.verdict, row.object); });
    return all;
}

Result<Plan> planRuns(const Listing& listing, const QStringList& objects, Connection& connection)
{
    QList<ObjectRow> rows = listing.named(objects);
    rows.removeIf([&](const ObjectRow& row) { return !row.hasProcedure() && objects.size() > 1; });
    if (rows.isEmpty()) {
        return fail("None of them has a load or wrapper to run.");
    }
    return planLoadCalls(*listing.wanted, rows, connection);
}

// Names each that did not end well.
Error failures(const Plan& plan, const QList<Outcome>& outcomes)
{
    Error error{summarize(outcomes) + '.'};
    for (qsizetype index = 0; index < outcomes.size(); ++index) {
        if (const Outcome& outcome = outcomes[index]; outcome.state != StepState::Done) {
            error.message += '\n' + plan.steps[index].object + ": " +
                             (outcome.message.isEmpty() ? stateName(outcome.state) : outcome.message);
            error.trace = error.trace.isEmpty() ? outcome.trace : error.trace;
        }
    }
    return error;
}

} // namespace

VerifyTab::VerifyTab(Routing& routing)
    : m_routing(routing), m_model(new EvidenceModel(&RunEvidence::object, evidenceColumns(), this)),
      m_table(new TableView("evidenceTable", "Evidence", m_model)),
      m_state(new StateView("evidenceState", m_table)),
      m_summary(named(paragraph({}, Tone::Neutral), "verifySummary")), m_problem(new Banner("verifyProblem")),
      m_run(button("runAgain", "Run selected", "play")),
      m_check(button("verifyAll", "Check past runs", "clock-history"))
{
    m_table->setSelectionMode(QAbstractItemView::ExtendedSelection);
    setLayout(column({padded(column({row({{m_summary, 1}, m_run, m_check}), m_problem}), pageMargin, 10),
                      rule(),
                      {m_state, 1}},
                     0));
    connect(m_check, &QPushButton::clicked, this, [this] {
        m_problem->hide();
        verify({});
    });
    connect(m_run, &QPushButton::clicked, this, [this] {
        QStringList objects;
        for (const int index : m_table->selectedRows()) {
            objects.append(m_model->at(index).object);
        }
        run(objects);
    });
    connect(m_table, &TableView::updated, this, &VerifyTab::showState);
    connect(&routing.document().account, &AccountLink::stateChanged, this, &VerifyTab::forget);
    connect(&routing.document().project, &ProjectDocument::changed, this,
            [this, digest = routing.document().project.current()->settingsDigest]() mutable {
                const QByteArray now = m_routing.document().project.current()->settingsDigest;
                if (std::exchange(digest, now) != now) {
                    forget();
                }
            });
    showState();
}

void VerifyTab::run(const QStringList& objects)
{
    if (m_runningLoads) {
        return m_problem->tell(Tone::Warning, "Another run is under way. Wait for it, or cancel it.");
    }
    const auto connection = m_routing.document().account.connection();
    if (!connection) {
        return m_problem->tell(Tone::Warning, "Connect to an account to run a load.");
    }
    m_problem->hide();
    runAsync(
        this,
        [listing = m_routing.listing(), objects, connection] {
            return planRuns(*listing, objects, *connection);
        },
        [this, objects, together = connection->callsAtOnce() > 1](const Result<Plan>& plan) {
            if (!plan) {
                m_problem->tell(plan.error());
            } else if (plan->steps.size() == 1) {
                runSteps(*plan, objects);
            } else {
                confirm(this, "Run " + counted(plan->steps.size(), "procedure") + '?',
                        QString("They run %1. This changes their tables and uses credits.")
                            .arg(together ? "side by side" : "one after another"),
                        "Run", [this, plan, objects] { runSteps(*plan, objects); });
            }
        });
}

void VerifyTab::runSteps(const Plan& plan, const QStringList& objects)
{
    m_runningLoads = true;
    showState();
    const auto ran = [this, plan, objects](const Result<QList<Outcome>>& outcomes) {
        m_runningLoads = false;
        if (outcomes && allDone(*outcomes)) {
            return verify(objects);
        }
        if (!outcomes) {
            m_problem->tell(outcomes.error());
        } else if (m_routing.document().changes.writingCancelled()) {
            m_problem->tell(Tone::Warning,
                            "Cancelled: " + summarize(*outcomes) + ". What a load had committed stays.");
        } else {
            m_problem->tell(failures(plan, *outcomes));
            if (std::ranges::count(*outcomes, StepState::Done, &Outcome::state) > 0) {
                verify(objects);
            }
        }
        showState();
    };
    m_routing.document().changes.run(plan, this, ran);
}

void VerifyTab::cancel()
{
    if (m_runningLoads) {
        m_routing.document().changes.cancelWriting();
    }
    m_reading.cancel();
    showState();
}

void VerifyTab::verify(const std::optional<QStringList>& objects)
{
    const auto connection = m_routing.document().account.connection();
    if (!connection) {
        return showState();
    }
    const auto work = [listing = m_routing.listing(), connection, objects, older = m_model->allRows()](
                          const std::stop_token& stop) -> Result<QList<RunEvidence>> {
        TRY_LET(newer, verifyRuns(*connection, objects ? listing->named(*objects) : listing->rows,
                                  listing->environment, stop));
        return merged(older, newer);
    };
    m_reading.start(work, [this](const Result<QList<RunEvidence>>& evidence) {
        evidence ? m_model->setRows(*evidence) : m_problem->tell(evidence.error());
        showState();
    });
    showState();
}

// What was expected belongs to one project file and one account.
void VerifyTab::forget()
{
    m_reading.cancel();
    m_model->setRows({});
    showState();
}

void VerifyTab::showState()
{
    AccountLink& account = m_routing.document().account;
    const bool idle = account.connection() && !m_runningLoads && !m_reading.running();
    const QList<RunEvidence>& rows = m_model->allRows();
    m_check->setEnabled(idle);
    m_run->setEnabled(idle && !m_table->selectionModel()->selection().isEmpty());
    m_summary->setText((rows.isEmpty() ? "" : summarize(rows) + ". ") +
                       "Reading query history wakes the connection's warehouse.");
    if (showUnlessConnected(*m_state, account, "check where loads ran")) {
        return;
    }
    if (!idle) {
        m_state->showLoading(m_runningLoads ? "Running…" : "Reading query history…", [this] { cancel(); });
    } else if (rows.isEmpty()) {
        m_state->showEmpty("clock-history", "Prove where each load ran",
                           "Check the last 7 days of query history, or select an object and run it. Only its "
                           "DML is judged.");
    } else {
        m_state->showContent();
    }
}

} // namespace snowdesk::ui
