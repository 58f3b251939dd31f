#include "ui/migration/Guide.h"

#include "core/base/Text.h"
#include "ui/migration/AssessPane.h"
#include "ui/migration/CodePane.h"
#include "ui/migration/ConfirmPane.h"
#include "ui/migration/GateBar.h"
#include "ui/migration/PipePane.h"
#include "ui/migration/ResumePane.h"
#include "ui/migration/StopPane.h"
#include "ui/widgets/Controls.h"
#include "ui/widgets/Layout.h"

#include <QButtonGroup>
#include <QStackedWidget>

namespace snowdesk::ui {
namespace {

QIcon stepIcon(const migration::TableProgress& table, migration::Phase step)
{
    if (step >= table.phase) {
        return step == table.phase ? icon("play-circle", Tone::Accent) : icon("lock", Tone::Neutral);
    }
    const migration::Event* passage = table.passage(step);
    return passage && passage->kind == migration::Event::Kind::Forced
               ? icon("exclamation-triangle", Tone::Warning)
               : icon("check-circle", Tone::Success);
}

} // namespace

Guide::Guide(const MigrationContext& context)
    : m_title(named(new ElidedLabel(Type::Heading), "guideTitle")),
      m_subtitle(new ElidedLabel(Type::Body, Tone::Neutral)), m_steps(new QButtonGroup(this)),
      m_panes(new QStackedWidget), m_gate(new GateBar(context))
{
    QStringList titles;
    for (PhasePane* pane : std::initializer_list<PhasePane*>{
             new AssessPane(context), new PipePane(context), new StopPane(context), new ConfirmPane(context),
             new CodePane(context), new ResumePane(context)}) {
        titles.append(phaseTitle(migration::Phase(m_panes->addWidget(pane))));
    }
    QBoxLayout* steps = chipRow(m_steps, "step", titles, 4);
    setLayout(column(
        {{padded(column({column({m_title, m_subtitle}, 2), steps, {m_panes, 1}}, 10), pageMargin, 12), 1},
         rule(),
         m_gate},
        0));
    // The arrow keys check a step without clicking it.
    connect(m_steps, &QButtonGroup::idToggled, this, [this](int /*step*/, bool checked) {
        if (checked) {
            showStep();
        }
    });
}

void Guide::present(const QList<migration::TableState>& tables)
{
    m_tables = tables;
    const migration::TableState& hindmost =
        *std::ranges::min_element(tables, {}, [](const auto& table) { return table.progress.phase; });
    const std::pair now(hindmost.name, hindmost.progress.phase);
    if (std::exchange(m_followed, now) != now) {
        m_steps->button(int(std::min(now.second, migration::Phase::Resume)))->setChecked(true);
    }
    for (int step = 0; step < m_panes->count(); ++step) {
        m_steps->button(step)->setIcon(stepIcon(hindmost.progress, migration::Phase(step)));
    }
    const bool single = tables.size() == 1;
    m_title->setText(single ? hindmost.progress.table.name : counted(tables.size(), "table"));
    m_subtitle->setText(single ? hindmost.progress.table.schemaSql()
                               : "An action applies to those at the step shown");
    showStep();
}

void Guide::showStep()
{
    m_panes->setCurrentIndex(m_steps->checkedId());
    static_cast<PhasePane*>(m_panes->currentWidget())->present(m_tables);
    m_gate->present(m_tables, migration::Phase(m_steps->checkedId()));
}

} // namespace snowdesk::ui
