#pragma once

#include "core/streaming/Snapshot.h"

#include <QWidget>

namespace snowdesk::ui {

// A square for every channel, in a block for each pipe. Squares shrink until all fit `comfortableHeight`.
class HeatMap : public QWidget {
    Q_OBJECT

public:
    static constexpr int comfortableHeight = 150;

    HeatMap();

    void showSnapshot(std::shared_ptr<const streaming::Snapshot> snapshot);
    void setSelected(const QString& key);

    // Null where there is no square.
    const streaming::ChannelState* channelAt(QPoint point) const;

signals:
    void channelClicked(const QString& pipe, const QString& name);
    void heightChanged(int height);

protected:
    void paintEvent(QPaintEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    bool event(QEvent* event) override;

private:
    struct Block {
        QList<const streaming::ChannelState*> channels;
        streaming::Urgency worst = streaming::Urgency::Fine;
        QRect area; // of its squares
    };

    void arrange();
    // Gives the height that they take.
    int placeBlocks();
    QRect squareOf(const Block& block, int index) const;

    std::shared_ptr<const streaming::Snapshot> m_snapshot;
    QList<Block> m_blocks;
    QString m_selected;
    int m_pitch = 1;
};

} // namespace snowdesk::ui
