#pragma once

#include "ui/document/Document.h"
#include "ui/widgets/Page.h"

namespace snowdesk::ui {

struct PageEntry {
    QString title;
    QString icon;
    Page* (*create)(Document&); // called once a project is open
};

// In sidebar order. Changes is last.
const QList<PageEntry>& pageEntries();

} // namespace snowdesk::ui
