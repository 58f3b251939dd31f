#include "ui/changes/StepModel.h"

namespace snowdesk::ui {
namespace {

Cell actionCell(const StepRow& row)
{
    static constexpr std::array tones = {Tone::Success, Tone::Warning, Tone::Danger};
    const Step& step = *row.step;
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
    if (row.outcome) {
        cell.pill = stateName(row.outcome->state);
        cell.pillTone = tones.at(size_t(row.outcome->state));
    } else if (!row.step->drift.isEmpty()) {
        cell.pill = "drift";
        cell.pillTone = Tone::Danger;
    }
    return cell;
}

} // namespace

StepModel* createStepModel(QObject* parent)
{
    return new StepModel(
        [](const StepRow& row) { return QString(actionName(row.step->action) + ' ' + row.step->object); },
        {{"Action", 9, actionCell, StepModel::by([](const StepRow& row) { return -int(row.step->risk); })},
         {"Object", 0, stepCell, StepModel::by([](const StepRow& row) { return row.step->object; })}},
        parent);
}

QList<StepRow> stepRows(const std::shared_ptr<const Plan>& plan, const QList<Outcome>& outcomes)
{
    QList<StepRow> rows;
    for (qsizetype index = 0; plan && index < plan->steps.size(); ++index) {
        rows.append({&plan->steps[index],
                     index < outcomes.size() ? std::optional(outcomes[index]) : std::nullopt, plan});
    }
    return rows;
}

} // namespace snowdesk::ui
