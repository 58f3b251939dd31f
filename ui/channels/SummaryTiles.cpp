#include "ui/channels/SummaryTiles.h"

#include "core/base/Text.h"
#include "ui/widgets/Layout.h"

#include <QAbstractButton>
#include <QPainter>

namespace snowdesk::ui {

class SummaryTiles::Tile : public QAbstractButton {
public:
    Tile(const QString& caption, std::optional<HealthGroup> counted) : group(counted), m_caption(caption)
    {
        setObjectName("tile" + caption);
        setCheckable(true);
        setAutoExclusive(true);
        setFocusPolicy(Qt::TabFocus);
        setAttribute(Qt::WA_Hover);
        setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Fixed);
    }

    void setCount(qsizetype count)
    {
        m_count = count;
        setText(grouped(count) + ' ' + m_caption);
    }

    QSize sizeHint() const override { return {3 * rowHeight(), 2 * rowHeight() - 4}; }

    const std::optional<HealthGroup> group;

protected:
    void paintEvent(QPaintEvent* /*event*/) override
    {
        const Tone tone = group && m_count > 0 ? toneOf(*group) : Tone::Neutral;
        const bool alarming = tone == Tone::Danger || tone == Tone::Warning;
        const QColor calmFill = underMouse() ? colors().hover : colors().surface;
        QPainter painter(this);
        painter.setRenderHint(QPainter::Antialiasing);
        painter.setPen(QPen(isChecked() || hasFocus() ? colors().of(Tone::Accent) : colors().border,
                            hasFocus() ? 2 : 1));
        painter.setBrush(alarming ? colors().fill(tone) : calmFill);
        painter.drawRoundedRect(QRectF(rect()).adjusted(0.5, 0.5, -0.5, -0.5), 6, 6);

        const QRect area = rect().adjusted(12, 6, -8, -7);
        painter.setFont(ui::font(Type::Title));
        painter.setPen(group ? colors().of(tone) : colors().text);
        painter.drawText(area, Qt::AlignTop, grouped(m_count));
        painter.setFont(ui::font(Type::Small));
        painter.setPen(colors().muted);
        painter.drawText(area, Qt::AlignBottom, m_caption);
    }

private:
    QString m_caption;
    qsizetype m_count = 0;
};

SummaryTiles::SummaryTiles()
    : m_tiles{new Tile("All", std::nullopt),
              new Tile("Failing", HealthGroup::Failing),
              new Tile("Warning", HealthGroup::Warning),
              new Tile("Idle", HealthGroup::Idle),
              new Tile("Learning", HealthGroup::Learning),
              new Tile("Flowing", HealthGroup::Flowing)}
{
    setLayout(row({}));
    for (Tile* tile : std::as_const(m_tiles)) {
        layout()->addWidget(tile);
        // The arrow keys check a tile without clicking it.
        connect(tile, &QAbstractButton::toggled, this, [this](bool checked) {
            if (checked) {
                emit chosenChanged();
            }
        });
    }
    chooseAll();
}

void SummaryTiles::showCounts(const QList<streaming::ChannelState>& channels)
{
    for (Tile* tile : std::as_const(m_tiles)) {
        tile->setCount(std::ranges::count_if(channels, [tile](const streaming::ChannelState& channel) {
            return !tile->group || *tile->group == healthGroupOf(channel.verdict);
        }));
    }
}

std::optional<HealthGroup> SummaryTiles::chosen() const
{
    return (*std::ranges::find_if(m_tiles, &Tile::isChecked))->group;
}

void SummaryTiles::chooseAll()
{
    m_tiles.first()->setChecked(true);
}

} // namespace snowdesk::ui
