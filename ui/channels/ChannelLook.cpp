#include "ui/channels/ChannelLook.h"

#include "core/base/Text.h"

#include <QDateTime>

namespace snowdesk::ui {

using namespace streaming;

HealthGroup healthGroupOf(const Verdict& verdict)
{
    if (verdict.unhealthy()) {
        return verdict.urgency == Urgency::Failure ? HealthGroup::Failing : HealthGroup::Warning;
    }
    if (verdict.health == Health::Learning || verdict.health == Health::Stale) {
        return HealthGroup::Learning;
    }
    return verdict.health == Health::Flowing ? HealthGroup::Flowing : HealthGroup::Idle;
}

Tone toneOf(HealthGroup group)
{
    return std::array{Tone::Danger, Tone::Warning, Tone::Neutral, Tone::Accent, Tone::Success}.at(
        size_t(group));
}

Tone toneOf(Urgency urgency)
{
    return std::array{Tone::Neutral, Tone::Warning, Tone::Danger}.at(size_t(urgency));
}

QString countText(Count count)
{
    return count ? grouped(*count) : "unknown";
}

QString latencyText(Count milliseconds)
{
    if (!milliseconds) {
        return "unknown";
    }
    return *milliseconds < oneSecond ? QString::number(*milliseconds) + " ms"
                                     : QString::number(double(*milliseconds) / oneSecond, 'f', 1) + " s";
}

QString offsetText(const ChannelState& channel)
{
    if (!channel.status.offset.isEmpty()) {
        return channel.status.offset;
    }
    return channel.name == elasticName ? "not used" : "none";
}

QString momentText(Time moment)
{
    return QDateTime::fromMSecsSinceEpoch(moment).toString("d MMM, HH:mm:ss");
}

} // namespace snowdesk::ui
