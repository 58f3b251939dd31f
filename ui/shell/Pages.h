#pragma once

#include "ui/document/PageDescription.h"

namespace snowdesk::ui {

// In sidebar order.
const QList<PageDescription>& allPages();
// -1 when there is no such page.
int pageIndex(const QString& id);

} // namespace snowdesk::ui
