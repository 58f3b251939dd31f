#include "core/base/Text.h"
#include "ui/channels/ChannelsPage.h"

namespace snowdesk::ui {
namespace {

struct BlindSpot {
    QString caption;
    QString text;
    QString detail;
};

BlindSpot blindSpotOf(ChannelOutlook::Sight sight)
{
    using enum ChannelOutlook::Sight;
    switch (sight) {
    case NotWatched:
        return {"Not watched", "Channels are not watched.",
                "A channel that fails raises no alert until they are."};
    case NotYetRead:
        return {"Not read yet", "Some channels have not been read yet.",
                "Their health is unknown until then."};
    case Paused:
        return {"Paused", "Watching channels is paused.",
                "A channel that fails raises no alert until you resume."};
    case Unreadable:
        return {"Cannot be read in full", "Some channels cannot be read in full.",
                "The Channels page says why."};
    case OffsetsOnly:
        return {"Offsets only", "Only the offsets of channels are read.",
                "A token or a key would show rejected rows too."};
    case CutOff:
        return {"Some may be missed", "Some channels may be missed.",
                "Snowflake lists at most 10,000 at once."};
    case All:
        break;
    }
    return {};
}

// No badge at all would pass for good news.
Badge channelsBadge(const Document& document)
{
    using enum ChannelOutlook::Sight;
    const ChannelOutlook& outlook = document.channels.outlook();
    if (outlook.alerts > 0) {
        return {grouped(outlook.alerts), outlook.failing ? Tone::Danger : Tone::Warning};
    }
    if (outlook.sight == All) {
        return {};
    }
    return {outlook.sight == NotWatched ? "off" : "?",
            outlook.sight == Unreadable ? Tone::Warning : Tone::Neutral};
}

OverviewTile channelsTile(const Document& document)
{
    const ChannelOutlook& outlook = document.channels.outlook();
    if (!document.account.connection()) {
        return {"Unknown", "Not connected", Tone::Neutral};
    }
    if (outlook.alerts > 0) {
        return {counted(outlook.alerts, "alert"), "Not yet acknowledged", Tone::Danger};
    }
    if (outlook.sight == ChannelOutlook::Sight::All) {
        return {"No alerts", counted(outlook.channels, "channel") + " watched"};
    }
    return {"Unknown", blindSpotOf(outlook.sight).caption, Tone::Neutral};
}

AttentionSource channelsAttention(const Document& document)
{
    return [connected = document.account.connection() != nullptr, outlook = document.channels.outlook()] {
        using enum ChannelOutlook::Sight;
        QList<Attention> items;
        if (connected && outlook.alerts > 0) {
            items.append({Tone::Danger,
                          counted(outlook.alerts, "channel is", "channels are") + " in trouble.",
                          "Each has its reason and the next thing to do."});
        }
        if (connected && outlook.sight != All) {
            const BlindSpot spot = blindSpotOf(outlook.sight);
            items.append(
                {outlook.sight == Unreadable ? Tone::Warning : Tone::Neutral, spot.text, spot.detail, true});
        }
        return items;
    };
}

LocatorSource locateChannels(const Document& document, const OpenPage& open)
{
    return [open, channels = document.channels.states()] {
        QList<LocatorEntry> entries;
        for (const streaming::ChannelState& channel : channels) {
            entries.append({channel.name, channel.pipe, "channel", "broadcast",
                            [open, pipe = channel.pipe, name = channel.name] {
                                static_cast<ChannelsPage*>(open())->reveal(pipe, name);
                            }});
        }
        return entries;
    };
}

} // namespace

PageDescription ChannelsPage::describe()
{
    return {.id = "channels",
            .title = "Channels",
            .icon = "broadcast",
            .create = [](Document& document) { return new ChannelsPage(document); },
            .worksInBackground = true,
            .badge = channelsBadge,
            .tile = channelsTile,
            .attention = channelsAttention,
            .locatorSource = locateChannels,
            .locatedLast = true};
}

} // namespace snowdesk::ui
