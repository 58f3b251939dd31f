#pragma once

#include "ui/document/Document.h"
#include "ui/widgets/Page.h"

namespace snowdesk::ui {

struct PageEntry {
    QString title;
    QString icon;
    Page* (*create)(Document&); // called once a project is open
    bool eager = false;         // it works in the background, so it is created without waiting to be shown
};

// In sidebar order.
const QList<PageEntry>& pageEntries();
int pageIndex(const QString& title);

} // namespace snowdesk::ui
