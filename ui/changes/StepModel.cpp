#include "ui/changes/StepModel.h"

namespace snowdesk::ui {
namespace {

Cell actionCell(const StepRow& row)
{
    static constexpr std::array tones = {Tone::Success, Tone::Warning, Tone::Danger};
    const PlannedStep& step = *row.step;
    const bool addsNothing = step.risk == Risk::Safe && step.action != Action::Create;
    Cell cell =
        Cell::status(actionName(step.action), addsNothing ? Tone::Accent : tones.at(size_t(step.risk)));
    cell.toolTip = "Risk: " + riskName(step.risk);
    return cell;
}

Cell stepCell(const StepRow& row)
{
    static constexpr std::array tones = {Tone::Neutral, Tone::Accent, Tone::Success,
                                         Tone::Danger,  Tone::Danger, Tone::Warning};
    Cell cell{.text = row.step->object, .detail = row.step->reason};
    if (row.state) {
        cell.pill = stateName(*row.state);
        cell.pillTone = tones.at(size_t(*row.state));
    } else if (!row.step->drift.isEmpty()) {
        cell.detail = cell.toolTip = row.step->drift;
        cell.pill = row.step->drift.startsWith(heldBackBy) ? "held back" : "drift";
        cell.pillTone = Tone::Danger;
    }
    return cell;
}

// A plan defines an object once, but may also suspend, grant or resume it.
QString keyOf(const StepRow& row)
{
    const PlannedStep& step = *row.step;
    const bool defines =
        step.action == Action::Create || step.action == Action::Replace || step.action == Action::Drop;
    return defines ? step.object : QString(actionName(step.action) + ' ' + step.object);
}

} // namespace

StepModel* createStepModel(QObject* parent)
{
    return new StepModel(
        keyOf,
        {{"Action", 9, actionCell, StepModel::by([](const StepRow& row) { return -int(row.step->risk); })},
         {"Object", 0, stepCell, StepModel::by([](const StepRow& row) { return row.step->object; })}},
        parent);
}

QList<StepRow> stepRows(const std::shared_ptr<const Plan>& plan, const QList<Outcome>& outcomes)
{
    QList<StepRow> rows;
    rows.reserve(plan ? plan->steps.size() : 0);
    for (qsizetype index = 0; plan && index < plan->steps.size(); ++index) {
        StepRow& row = rows.emplace_back(StepRow{.step = &plan->steps[index], .plan = plan});
        if (index < outcomes.size()) {
            row.state = outcomes[index].state;
            row.message = outcomes[index].message;
        }
    }
    return rows;
}

} // namespace snowdesk::ui
