#include "core/plan/Plan.h"

#include "core/base/Text.h"

#include <QRegularExpression>

#include <algorithm>

namespace snowdesk {

namespace {

const QStringList actionNames = {"create",  "replace", "alter",  "drop",     "grant",  "call",
                                 "suspend", "resume",  "upload", "validate", "upgrade"};
const QStringList riskNames = {"safe", "caution", "destructive"};

} // namespace

QString actionName(Action action)
{
    return actionNames.at(int(action));
}

QString riskName(Risk risk)
{
    return riskNames.at(int(risk));
}

Action actionNamed(const QString& name)
{
    return Action(std::max<qsizetype>(actionNames.indexOf(name), 0));
}

Risk riskNamed(const QString& name)
{
    return Risk(std::max<qsizetype>(riskNames.indexOf(name), 0));
}

Step::operator PlannedStep() const
{
    return {object, action, risk, reason, drift, needs, cleansUpAfter, [step = *this] { return step; }};
}

Step PlannedStep::withText() const
{
    Step step = makeText();
    std::tie(step.object, step.action, step.risk, step.reason, step.drift, step.needs, step.cleansUpAfter) =
        std::tie(object, action, risk, reason, drift, needs, cleansUpAfter);
    return step;
}

QStringView PlannedStep::schema() const
{
    bool quoted = false;
    int dots = 0;
    for (qsizetype at = 0; at < object.size() && action != Action::Upload; ++at) {
        quoted = quoted != (object[at] == u'"');
        if (!quoted && object[at] == u'(') {
            break;
        }
        if (!quoted && object[at] == u'.' && ++dots == 2) {
            return QStringView(object).first(at);
        }
    }
    return {};
}

Plan ofFeature(const char* feature, Plan plan)
{
    const QLatin1String name(feature);
    for (PlannedStep& step : plan.steps) {
        step.feature = name;
    }
    return plan;
}

qsizetype Plan::addPlanned(PlannedStep step)
{
    steps.append(std::move(step));
    return steps.size() - 1;
}

void Plan::append(Plan other)
{
    const qsizetype shift = steps.size();
    for (PlannedStep& step : other.steps) {
        for (qsizetype& needed : step.needs) {
            needed += shift;
        }
        if (step.cleansUpAfter) {
            *step.cleansUpAfter += shift;
        }
    }
    steps.reserve(shift + other.steps.size());
    steps += std::move(other.steps);
    orphans += other.orphans;
    diagnostics += other.diagnostics;
    unchanged += other.unchanged;
}

Plan Plan::subset(const QList<qsizetype>& chosen) const
{
    QList<bool> included(steps.size());
    for (const qsizetype index : chosen) {
        included[index] = true;
    }
    // Needs point backwards, so one pass from the end finds them all. A clean-up needs nothing for its own
    // sake.
    for (qsizetype index = steps.size() - 1; index >= 0; --index) {
        for (const qsizetype needed : steps[index].needs) {
            included[needed] |= included[index] && !steps[index].cleansUpAfter;
        }
    }
    Plan part{.madeFor = madeFor, .undoes = undoes};
    QList<qsizetype> moved(steps.size(), -1);
    for (qsizetype index = 0; index < steps.size(); ++index) {
        PlannedStep step = steps[index];
        if (included[step.cleansUpAfter.value_or(index)]) {
            std::ranges::transform(step.needs, step.needs.begin(),
                                   [&](qsizetype needed) { return moved[needed]; });
            step.needs.removeAll(-1);
            if (step.cleansUpAfter) {
                step.cleansUpAfter = moved[*step.cleansUpAfter];
                if (step.needs.isEmpty()) {
                    step.needs = {*step.cleansUpAfter};
                }
            }
            moved[index] = part.addPlanned(std::move(step));
        }
    }
    part.partial = partial || part.steps.size() < steps.size();
    return part;
}

qsizetype Plan::count(Risk risk) const
{
    return std::ranges::count(steps, risk, &PlannedStep::risk);
}

qsizetype Plan::countDrifted() const
{
    return std::ranges::count_if(steps, [](const PlannedStep& step) {
        return !step.drift.isEmpty() && !step.drift.startsWith(heldBackBy);
    });
}

QString Plan::summary() const
{
    if (steps.isEmpty()) {
        return hasErrors(diagnostics) ? "No changes are ready" : "Nothing to do";
    }
    const qsizetype destructive = count(Risk::Destructive);
    return counted(steps.size(), "change") +
           (destructive > 0 ? ", " + grouped(destructive) + " destructive" : "");
}

Result<QString> Plan::script() const
{
    static const QRegularExpression lineStart("^|(?<=[\r\n])");
    QString text;
    for (const PlannedStep& planned : steps) {
        const Step step = planned.withText();
        TRY(step.prepare ? step.prepare() : Status());
        text += step.drift.isEmpty() ? step.sql + ';'
                                     : QString(step.drift + '\n' + step.sql + ';').replace(lineStart, "-- ");
        text += "\n\n";
    }
    return text;
}

} // namespace snowdesk
