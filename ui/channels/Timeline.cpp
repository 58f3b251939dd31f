#include "ui/channels/Timeline.h"

#include "ui/channels/ChannelLook.h"
#include "ui/widgets/Abridged.h"
#include "ui/widgets/Controls.h"
#include "ui/widgets/Layout.h"
#include "ui/widgets/TableView.h"

namespace snowdesk::ui {
namespace {

using streaming::Event;
using streaming::Urgency;

RowModel<Event>* createEventModel(QObject* parent)
{
    const auto cell = [](const Event& event) {
        return Cell{.text = event.text,
                    .tone =
                        event.urgency == Urgency::Fine ? std::nullopt : std::optional(toneOf(event.urgency)),
                    .detail = momentText(event.at),
                    .toolTip = event.text};
    };
    return new RowModel<Event>([](const Event& event) { return QString::number(event.at) + event.text; },
                               {{"Event", 0, cell}}, parent);
}

} // namespace

Timeline::Timeline() : m_events(createEventModel(this))
{
    auto* list = new TableView("channelTimeline", "Events", m_events);
    list->showAsList();
    QLabel* fullText = named(paragraph(), "channelEvent");
    setLayout(column({{list, 1}, fullText}));
    connect(list, &TableView::updated, this, [this, list, fullText] {
        const int selected = list->selectedRow();
        setAbridged(fullText, selected < 0 ? QString() : m_events->at(selected).text, longestPaneWord);
    });
}

void Timeline::showEvents(const QList<Event>& events)
{
    m_events->setRows({events.rbegin(), events.rend()});
}

} // namespace snowdesk::ui
