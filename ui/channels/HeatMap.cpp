#include "ui/channels/HeatMap.h"

#include "ui/channels/ChannelLook.h"
#include "ui/widgets/Controls.h"

#include <QHelpEvent>
#include <QPainter>
#include <QToolTip>

namespace snowdesk::ui {
namespace {

using streaming::ChannelState;

constexpr int narrowestBlock = 120;
constexpr int blockGap = 12;

// Trouble is solid and the rest is pale, so that one bad square stands out among thousands.
QColor squareColor(const streaming::Verdict& verdict)
{
    QColor color = colors().of(toneOf(healthGroupOf(verdict)));
    color.setAlphaF(verdict.unhealthy() ? 1 : 0.36F);
    return color;
}

} // namespace

HeatMap::HeatMap()
{
    setObjectName("channelHeatMap");
    setAccessibleName("Health of all channels, by pipe");
    setFont(ui::font(Type::Small));
}

void HeatMap::showSnapshot(std::shared_ptr<const streaming::Snapshot> snapshot)
{
    m_snapshot = std::move(snapshot);
    m_blocks.clear();
    QList<const ChannelState*> byPipe(m_snapshot ? m_snapshot->channels.size() : 0);
    for (qsizetype index = 0; index < byPipe.size(); ++index) {
        byPipe[m_snapshot->channels[index].position] = &m_snapshot->channels[index];
    }
    for (const ChannelState* channel : std::as_const(byPipe)) {
        if (m_blocks.isEmpty() || m_blocks.last().channels.last()->parent != channel->parent) {
            m_blocks.emplace_back();
        }
        Block& block = m_blocks.last();
        block.channels.append(channel);
        block.worst = std::max(block.worst, channel->verdict.urgency);
    }
    arrange();
}

void HeatMap::setSelected(const QString& key)
{
    m_selected = key;
    update();
}

const ChannelState* HeatMap::channelAt(QPoint point) const
{
    for (const Block& block : m_blocks) {
        if (block.area.contains(point)) {
            const QPoint inside = point - block.area.topLeft();
            return block.channels.value(inside.y() / m_pitch * (block.area.width() / m_pitch) +
                                        inside.x() / m_pitch);
        }
    }
    return nullptr;
}

void HeatMap::paintEvent(QPaintEvent* event)
{
    QPainter painter(this);
    const int line = fontMetrics().height() + 3;
    for (const Block& block : std::as_const(m_blocks)) {
        const QRect withHeading = block.area.adjusted(0, -line, 0, 0);
        if (!event->rect().intersects(withHeading)) {
            continue;
        }
        painter.setPen(colors().of(toneOf(block.worst)));
        painter.drawText(withHeading, Qt::AlignTop | Qt::TextSingleLine,
                         fontMetrics().elidedText(block.channels.first()->parent.name.name, Qt::ElideRight,
                                                  withHeading.width()));
        painter.setPen(colors().text);
        for (int index = 0; index < block.channels.size(); ++index) {
            const QRect square = squareOf(block, index);
            painter.fillRect(square, squareColor(block.channels[index]->verdict));
            if (block.channels[index]->key == m_selected) {
                painter.drawRect(square.adjusted(-1, -1, 0, 0));
            }
        }
    }
}

void HeatMap::resizeEvent(QResizeEvent* /*event*/)
{
    arrange();
}

void HeatMap::mousePressEvent(QMouseEvent* event)
{
    if (const ChannelState* channel = channelAt(event->pos())) {
        emit channelClicked(channel->pipe, channel->name);
    }
}

bool HeatMap::event(QEvent* event)
{
    if (event->type() != QEvent::ToolTip) {
        return QWidget::event(event);
    }
    const auto* help = static_cast<QHelpEvent*>(event);
    const ChannelState* channel = channelAt(help->pos());
    const QString text =
        channel ? QString("%1: %2\n%3").arg(channel->name, healthName(channel->verdict.health), channel->pipe)
                : QString();
    QToolTip::showText(help->globalPos(), plainToolTip(text), this);
    return true;
}

void HeatMap::arrange()
{
    int needed = 0;
    for (const int pitch : {12, 8, 6, 4, 3}) {
        m_pitch = pitch;
        needed = placeBlocks();
        if (needed <= comfortableHeight) {
            break;
        }
    }
    if (needed != minimumHeight()) {
        setMinimumHeight(needed);
        emit heightChanged(needed);
    }
    update();
}

int HeatMap::placeBlocks()
{
    const int room = width() + blockGap - 2;
    const int columns = std::max(std::min(room / (narrowestBlock + blockGap), int(m_blocks.size())), 1);
    const int perLine = std::max((room / columns - blockGap) / m_pitch, 1);
    int top = 0;
    int bottom = 0;
    for (int index = 0; index < m_blocks.size(); ++index) {
        if (index % columns == 0) {
            top = bottom + fontMetrics().height() + (index == 0 ? 3 : 6);
        }
        const int lines = (int(m_blocks[index].channels.size()) + perLine - 1) / perLine;
        m_blocks[index].area = {1 + index % columns * (room / columns), top, perLine * m_pitch,
                                lines * m_pitch};
        bottom = std::max(bottom, top + lines * m_pitch);
    }
    return bottom;
}

QRect HeatMap::squareOf(const Block& block, int index) const
{
    const int perLine = block.area.width() / m_pitch;
    const int side = m_pitch - m_pitch / 8 - (m_pitch > 3 ? 1 : 0);
    return {block.area.topLeft() + QPoint(index % perLine, index / perLine) * m_pitch, QSize(side, side)};
}

} // namespace snowdesk::ui
