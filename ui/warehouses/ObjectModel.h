#pragma once

#include "core/warehouse/assignment/ObjectList.h"
#include "ui/widgets/RowModel.h"

#include <QSet>

namespace snowdesk::ui {

class Routing;

using ObjectModel = RowModel<ObjectRow>;

// `outOfDate` is looked at whenever a row is drawn.
ObjectModel* createObjectModel(const Routing& routing, QObject* parent);

// Each word must appear in the name, type, load or warehouse. A word with * or ? is a glob on the name.
ObjectModel::Filter objectFilter(const QString& search);

// Starts a search for the objects on exactly one warehouse.
inline const QString warehouseSearch = QStringLiteral("warehouse:");

} // namespace snowdesk::ui
