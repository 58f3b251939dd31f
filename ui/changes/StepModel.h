#pragma once

#include "core/plan/Outcome.h"
#include "ui/widgets/RowModel.h"

namespace snowdesk::ui {

struct StepRow {
    const PlannedStep* step = nullptr;
    std::optional<StepState> state; // once its push has begun
    QString message;
    std::shared_ptr<const Plan> plan; // keeps `step` alive
};

using StepModel = RowModel<StepRow>;

StepModel* createStepModel(QObject* parent);
QList<StepRow> stepRows(const std::shared_ptr<const Plan>& plan, const QList<Outcome>& outcomes);

} // namespace snowdesk::ui
