#pragma once

#include "core/streaming/Record.h"
#include "ui/widgets/RowModel.h"

#include <QWidget>

namespace snowdesk::ui {

// A channel's events, newest first, and the selected one in full.
class Timeline : public QWidget {
public:
    Timeline();

    void showEvents(const QList<streaming::Event>& events);

private:
    RowModel<streaming::Event>* m_events;
};

} // namespace snowdesk::ui
