#include "ui/channels/SummaryTiles.h"

#include "core/base/Text.h"
#include "ui/widgets/Layout.h"

#include <QAbstractButton>
#include <QPainter>

namespace snowdesk::ui {

class SummaryTiles::Tile : public QAbstractButton {
public:
    Tile(const QString& caption, std::optional<Standing> counted) : standing(counted), m_caption(caption)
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

    const std::optional<Standing> standing;

protected:
    void paintEvent(QPaintEvent* /*event*/) override
    {
        const Tone tone = standing && m_count > 0 ? toneOf(*standing) : Tone::Neutral;
        const bool alarming = tone == Tone::Danger || tone == Tone::Warning;
        const QColor rest = underMouse() ? colors().hover : colors().surface;
        QPainter painter(this);
        painter.setRenderHint(QPainter::Antialiasing);
        painter.setPen(QPen(isChecked() || hasFocus() ? colors().of(Tone::Accent) : colors().border,
                            hasFocus() ? 2 : 1));
        painter.setBrush(alarming ? colors().fill(tone) : rest);
        painter.drawRoundedRect(QRectF(rect()).adjusted(0.5, 0.5, -0.5, -0.5), 6, 6);

        const QRect area = rect().adjusted(12, 6, -8, -7);
        painter.setFont(ui::font(Type::Title));
        painter.setPen(standing ? colors().of(tone) : colors().text);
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
              new Tile("Failing", Standing::Failing),
              new Tile("Warning", Standing::Warning),
              new Tile("Idle", Standing::Idle),
              new Tile("Learning", Standing::Learning),
              new Tile("Flowing", Standing::Flowing)}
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

void SummaryTiles::count(const QList<streaming::ChannelState>& channels)
{
    for (Tile* tile : std::as_const(m_tiles)) {
        tile->setCount(std::ranges::count_if(channels, [tile](const streaming::ChannelState& channel) {
            return !tile->standing || *tile->standing == standingOf(channel.verdict);
        }));
    }
}

std::optional<Standing> SummaryTiles::chosen() const
{
    return (*std::ranges::find_if(m_tiles, &Tile::isChecked))->standing;
}

void SummaryTiles::chooseAll()
{
    m_tiles.first()->setChecked(true);
}

} // namespace snowdesk::ui
