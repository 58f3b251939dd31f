#include "ui/migration/GateBar.h"

#include "core/base/Text.h"
#include "ui/widgets/Abridged.h"
#include "ui/widgets/Controls.h"
#include "ui/widgets/Dialog.h"
#include "ui/widgets/IconLabel.h"
#include "ui/widgets/Layout.h"
#include "ui/widgets/WorkBar.h"

#include <QPointer>

namespace snowdesk::ui {

using migration::Phase;
using migration::TableState;

GateBar::GateBar(const MigrationContext& context)
    : m_context(context), m_icon(new IconLabel(20)), m_title(named(label({}, Type::Strong), "gateTitle")),
      m_text(named(paragraph({}, Tone::Neutral), "gateText")),
      m_back(button("goBack", "Go back to this step…", "arrow-counterclockwise")),
      m_force(button("forceGate", "Force…")), m_pass(primaryButton("passGate", {})),
      m_work(new WorkBar("gateWork", [this] { cancelPassing(); }))
{
    setLayout(padded(
        column({row({m_icon, Space{4}, {column({m_title, m_text}, 2), 1}, m_back, m_force, m_pass}), m_work}),
        pageMargin, 10));
    connect(m_pass, &QPushButton::clicked, this, [this] { pass({m_open, m_phase}, nullptr); });
    connect(&context.document.project, &ProjectDocument::opened, this, &GateBar::cancelPassing);
    connect(&context.document.account, &AccountLink::stateChanged, this, &GateBar::cancelPassing);
    connect(m_force, &QPushButton::clicked, this, &GateBar::askForReason);
    connect(m_back, &QPushButton::clicked, this, &GateBar::askToGoBack);
}

void GateBar::present(const QList<TableState>& tables, Phase phase)
{
    static constexpr std::array actions = {"Continue to Pipe", "Continue to Stop",   "Record the offsets",
                                           "Continue to Code", "Continue to Resume", "Finish"};
    m_phase = phase;
    m_open = m_closed = m_past = {};
    for (const TableState& table : tables) {
        if (table.progress.phase == phase) {
            (table.gate.open ? m_open : m_closed).append(table.name);
        } else if (table.progress.phase > phase) {
            m_past.append(table.name);
        }
    }
    const bool connected = m_context.document.channels.connection() != nullptr;
    m_pass->setText(actions.at(size_t(phase)));
    m_pass->setVisible(!m_open.isEmpty() || !m_closed.isEmpty());
    m_pass->setEnabled(connected && !m_open.isEmpty());
    m_force->setVisible(connected && !m_closed.isEmpty());
    m_back->setVisible(m_pass->isHidden() && !m_past.isEmpty());
    describe(tables);
}

void GateBar::describe(const QList<TableState>& tables)
{
    const QStringList telling = m_closed + m_open + m_past;
    if (telling.isEmpty()) {
        return say("hourglass-split", Tone::Neutral, "Not yet",
                   "Finish " + phaseTitle(tables.first().progress.phase) + " first.");
    }
    const TableState& table = *std::ranges::find(tables, telling.first(), &TableState::name);
    const QString about = tables.size() > 1 ? table.progress.table.name + ": " : QString();
    const qsizetype here = m_open.size() + m_closed.size();
    if (here > 0) {
        const QString state = m_closed.isEmpty() ? "The gate is open" : "The gate is closed";
        const QString advice = table.gate.open ? QString() : adviceFor(table.progress, table.evidence);
        const qsizetype alike = m_closed.isEmpty() ? here : m_closed.size();
        return say(
            m_closed.isEmpty() ? "check-circle" : "lock", m_closed.isEmpty() ? Tone::Success : Tone::Warning,
            state + (tables.size() > 1 ? " for " + grouped(alike) + " of " + counted(tables.size(), "table")
                                       : ""),
            (about + table.gate.summary + '\n' + advice).trimmed());
    }
    const migration::Event* found = table.progress.passage(m_phase);
    const migration::Event passage = found ? *found : migration::Event();
    const QString when = passage.at.toLocalTime().toString(" d MMM, HH:mm");
    if (passage.kind == migration::Event::Kind::Forced) {
        say("exclamation-triangle", Tone::Warning, "Forced" + when,
            about + passage.detail + " Reason: " + passage.reason);
    } else {
        say("check-circle", Tone::Success, (m_phase == Phase::Resume ? "Finished" : "Passed") + when,
            about + passage.detail);
    }
}

void GateBar::say(const QString& iconName, Tone tone, const QString& title, const QString& text)
{
    m_icon->setIcon(icon(iconName, tone));
    m_title->setText(title);
    setAbridged(m_text, text, longestGuideWord);
}

void GateBar::pass(const migration::Passing& passing, Dialog* dialog)
{
    m_work->begin("Reading the account once more…");
    m_looking.start(
        [passing, project = m_context.document.project.current(), survey = m_context.watch.survey(),
         profile = m_context.document.channels.profile(),
         connection = m_context.document.account.connection()](
            const std::stop_token& stop) -> Result<migration::Survey> {
            return connection ? lookBeforePassing(*project, *connection, profile, survey, passing, stop)
                              : fail("Connect to the account first.");
        },
        [this, passing, asking = QPointer(dialog)](const Result<migration::Survey>& fresh) {
            m_work->end();
            m_context.edit(
                [passing, fresh](const Project& project) -> Result<FileEdits> {
                    return fresh ? passGates(project, *fresh, passing) : fail(fresh.error());
                },
                asking);
        });
}

void GateBar::cancelPassing()
{
    m_looking.cancel();
    m_work->end();
}

void GateBar::askForReason()
{
    auto* dialog = new Dialog("force", "Force the " + phaseTitle(m_phase) + " gate",
                              "Force " + counted(m_closed.size(), "table"), this);
    dialog->addWidget(paragraph(m_text->text()));
    dialog->addNote("Going on can lose or repeat rows. The report will show this, with your reason.");
    auto* reason = dialog->addField("forceReason", "Reason", new QLineEdit);
    dialog->acceptButton()->setEnabled(false);
    connect(reason, &QLineEdit::textChanged, dialog,
            [dialog](const QString& text) { dialog->acceptButton()->setEnabled(!text.trimmed().isEmpty()); });
    connect(dialog, &QDialog::rejected, this, &GateBar::cancelPassing);
    dialog->ask([this, dialog, reason, names = m_closed, phase = m_phase] {
        pass({names, phase, reason->text()}, dialog);
    });
}

void GateBar::askToGoBack()
{
    confirm(this, "Go back to " + phaseTitle(m_phase),
            counted(m_past.size(), "table") + " will pass this gate and the later ones again. " +
                (m_phase <= Phase::Stop ? "The offsets will be recorded afresh. " : "") +
                "Nothing changes in the account, and the report keeps what happened.",
            "Go back", [this, names = m_past, phase = m_phase] {
                m_context.edit(
                    [names, phase](const Project& project) { return goBack(project, names, phase); });
            });
}

} // namespace snowdesk::ui
