#include "ui/changes/StepPane.h"

#include "ui/widgets/Abridged.h"
#include "ui/widgets/Banner.h"
#include "ui/widgets/Controls.h"
#include "ui/widgets/DiffView.h"
#include "ui/widgets/Layout.h"
#include "ui/widgets/SqlEditor.h"

#include <QClipboard>
#include <QGuiApplication>

namespace snowdesk::ui {

StepPane::StepPane()
    : m_title(new ElidedLabel(Type::Heading)), m_reason(paragraph({}, Tone::Neutral)),
      m_drift(new Banner("stepDrift")), m_diff(new DiffView("stepDiff")),
      m_diffSection(panel(column({label("Before and after", Type::Strong), m_diff}))),
      m_sql(new SqlEditor("stepSql", "Exact SQL"))
{
    QPushButton* copy = iconButton("copySql", "Copy the SQL", "clipboard");
    m_sql->setLineWrapMode(QPlainTextEdit::WidgetWidth);
    setLayout(padded(column({column({m_title, m_reason}, 2),
                             m_drift,
                             Space{4},
                             {m_diffSection, 5},
                             row({label("Exact SQL", Type::Strong), Stretch(), copy}),
                             {m_sql, 3}})));
    connect(copy, &QPushButton::clicked, this,
            [this] { QGuiApplication::clipboard()->setText(m_sql->code()); });
}

void StepPane::showStep(const Step& step, const Outcome& outcome)
{
    m_title->setText(step.object);
    m_reason->setText(abridged(step.reason, 60) + " Risk: " + riskName(step.risk) + '.');
    if (!outcome.message.isEmpty()) {
        m_drift->tell(outcome.state == StepState::Done ? Tone::Neutral : Tone::Danger, outcome.message);
    } else if (step.drift.isEmpty()) {
        m_drift->hide();
    } else if (step.drift.startsWith(heldBackBy)) {
        m_drift->tell(Tone::Warning,
                      step.drift + " Unless you choose to overwrite, this step and those that need it wait.");
    } else {
        m_drift->tell(Tone::Danger, step.drift + " Their version is on the minus side. A push skips this "
                                                 "step unless you choose to overwrite.");
    }
    m_diffSection->setVisible(step.before || step.after);
    m_diff->compare(step.before.value_or(QString()), step.after.value_or(QString()));
    m_sql->setCode(step.sql.isEmpty() ? "-- It never ran, so history did not keep its text." : step.sql);
}

} // namespace snowdesk::ui
