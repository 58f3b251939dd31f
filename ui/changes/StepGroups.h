#pragma once

#include "core/plan/Plan.h"
#include "ui/widgets/RowModel.h"

namespace snowdesk::ui {

// A part of a plan: all of it, one feature's steps, or those of a feature in one schema.
struct StepGroup {
    QLatin1String feature;
    QString schema;
    qsizetype steps = 0;
    qsizetype drifted = 0;

    bool isAll() const { return feature.isEmpty() && schema.isEmpty(); }
    QString key() const { return feature + '/' + schema; }
    bool holds(const PlannedStep& step) const;
};

// Whether the step's object, action, reason or drift has each of the words.
bool stepMatches(const PlannedStep& step, const QStringList& words);

// Each group, in the order of the plan and of the schemas' names, with its count of the steps that match.
QList<StepGroup> groupSteps(const Plan& plan, const QStringList& words);

RowModel<StepGroup>* createGroupModel(QObject* parent);

} // namespace snowdesk::ui
