#include "core/plan/Plan.h"

#include "core/base/Text.h"

#include <algorithm>
#include <array>

namespace snowdesk {

QString actionName(Action action)
{
    static constexpr std::array names = {"create",  "replace", "alter",  "drop",     "grant",  "call",
                                         "suspend", "resume",  "upload", "validate", "upgrade"};
    return names.at(size_t(action));
}

QString riskName(Risk risk)
{
    static constexpr std::array names = {"safe", "caution", "destructive"};
    return names.at(size_t(risk));
}

qsizetype Plan::add(Step step)
{
    steps.append(std::move(step));
    return steps.size() - 1;
}

void Plan::append(Plan other)
{
    const qsizetype shift = steps.size();
    for (Step& step : other.steps) {
        for (qsizetype& needed : step.needs) {
            needed += shift;
        }
        if (step.cleansUpAfter) {
            *step.cleansUpAfter += shift;
        }
        add(std::move(step));
    }
    orphans += other.orphans;
    diagnostics += other.diagnostics;
    unchanged += other.unchanged;
}

qsizetype Plan::count(Risk risk) const
{
    return std::ranges::count(steps, risk, &Step::risk);
}

qsizetype Plan::countDrifted() const
{
    return std::ranges::count_if(steps, [](const Step& step) { return !step.drift.isEmpty(); });
}

QString Plan::summary() const
{
    if (steps.isEmpty()) {
        return firstError(diagnostics) ? "Nothing to do" : "Nothing can be pushed";
    }
    const qsizetype destructive = count(Risk::Destructive);
    return counted(steps.size(), "change") +
           (destructive > 0 ? ", " + grouped(destructive) + " destructive" : "");
}

QString Plan::script() const
{
    QString text;
    for (const Step& step : steps) {
        text += step.sql + ";\n\n";
    }
    return text;
}

} // namespace snowdesk
