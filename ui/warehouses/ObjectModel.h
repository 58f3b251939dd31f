#pragma once

#include "core/warehouse/ObjectList.h"
#include "ui/widgets/RowModel.h"

namespace snowdesk::ui {

using ObjectModel = RowModel<ObjectRow>;

ObjectModel* createObjectModel(QObject* parent);

// Each word must appear in the name, type, load or warehouse. A word with * or ? is a glob on the name.
ObjectModel::Filter objectFilter(const QString& search);

} // namespace snowdesk::ui
