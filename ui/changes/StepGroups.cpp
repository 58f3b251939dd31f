#include "ui/changes/StepGroups.h"

#include "core/base/Text.h"

#include <map>

namespace snowdesk::ui {
namespace {

Cell groupCell(const StepGroup& group)
{
    Cell cell{.text = group.isAll() ? "All" : QString(group.feature), .type = Type::Strong};
    if (!group.schema.isEmpty()) {
        cell = {.text = "    " + group.schema, .toolTip = group.schema};
    }
    if (group.drifted > 0) {
        cell.pill = grouped(group.drifted) + " drift";
        cell.pillTone = Tone::Danger;
    }
    return cell;
}

struct FeatureGroups {
    StepGroup whole;
    std::map<QStringView, StepGroup> bySchema;
};

} // namespace

bool StepGroup::holds(const PlannedStep& step) const
{
    return (feature.isEmpty() || step.feature == feature) && (schema.isEmpty() || step.schema() == schema);
}

bool stepMatches(const PlannedStep& step, const QStringList& words)
{
    return std::ranges::all_of(words, [&](const QString& word) {
        const auto has = [&](const QString& text) { return text.contains(word, Qt::CaseInsensitive); };
        return has(step.object) || has(step.reason) || has(actionName(step.action)) ||
               (!step.drift.isEmpty() && has("drift " + step.drift));
    });
}

QList<StepGroup> groupSteps(const Plan& plan, const QStringList& words)
{
    StepGroup all;
    QList<FeatureGroups> features;
    for (const PlannedStep& step : plan.steps) {
        auto feature = std::ranges::find(features, step.feature,
                                         [](const FeatureGroups& each) { return each.whole.feature; });
        if (feature == features.end()) {
            feature = features.insert(features.end(), {{step.feature}});
        }
        const bool counts = stepMatches(step, words);
        for (StepGroup* group : {&all, &feature->whole, &feature->bySchema[step.schema()]}) {
            group->steps += counts ? 1 : 0;
            group->drifted += counts && !step.drift.isEmpty() && !step.drift.startsWith(heldBackBy) ? 1 : 0;
        }
    }
    QList<StepGroup> groups = {all};
    for (const auto& [whole, bySchema] : features) {
        if (!whole.isAll()) {
            groups.append(whole);
        }
        for (const auto& [schema, group] : bySchema) {
            if (!schema.isEmpty()) {
                groups.append({whole.feature, schema.toString(), group.steps, group.drifted});
            }
        }
    }
    return groups;
}

RowModel<StepGroup>* createGroupModel(QObject* parent)
{
    return new RowModel<StepGroup>(
        &StepGroup::key,
        {{"Feature and schema", 0, groupCell},
         {"Steps", 7, [](const StepGroup& group) { return Cell{grouped(group.steps)}; }, {}, true}},
        parent);
}

} // namespace snowdesk::ui
