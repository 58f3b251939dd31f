#pragma once

#include "ui/channels/ChannelLook.h"

#include <QWidget>

namespace snowdesk::ui {

// How many channels stand where. Each tile is also a filter.
class SummaryTiles : public QWidget {
    Q_OBJECT

public:
    SummaryTiles();

    void showCounts(const QList<streaming::ChannelState>& channels);

    // Nothing while all are shown.
    std::optional<HealthGroup> chosen() const;
    void chooseAll();

signals:
    void chosenChanged();

private:
    class Tile;

    QList<Tile*> m_tiles;
};

} // namespace snowdesk::ui
