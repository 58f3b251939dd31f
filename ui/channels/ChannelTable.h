#pragma once

#include "ui/channels/ChannelLook.h"
#include "ui/widgets/RowModel.h"
#include "ui/widgets/TableView.h"

#include <QDeadlineTimer>

namespace snowdesk::ui {

// Points into a snapshot, and keeps it alive.
using ChannelRow = std::shared_ptr<const streaming::ChannelState>;

// Every channel, worst first. Rows keep their places while the pointer moves over them.
class ChannelTable : public TableView {
public:
    ChannelTable();

    void showSnapshot(const std::shared_ptr<const streaming::Snapshot>& snapshot);
    void setFilter(const QString& search, std::optional<HealthGroup> group);
    // Leaves out the columns that the channel's pane has charts for.
    void setNarrow(bool narrow);

    // Null when none is.
    ChannelRow selected() const;
    // False when no visible row has the key.
    bool select(const QString& key);
    QList<ChannelRow> visibleRows() const;

protected:
    void mouseMoveEvent(QMouseEvent* event) override;

private:
    RowModel<ChannelRow>* m_model;
    QDeadlineTimer m_pointing;
};

} // namespace snowdesk::ui
