#pragma once

#include "core/plan/Plan.h"
#include "ui/document/ChannelWatch.h"
#include "ui/theme/Theme.h"

namespace snowdesk::ui {

// Something that wants the user's attention, and the page where it is dealt with.
struct Attention {
    Tone tone = Tone::Neutral;
    QString text;
    QString detail;
    QString page;
};

// The project's findings and the plan's, each once, worst first.
QList<Attention> attentionFor(const Diagnostics& checked, const Plan& plan);

// The channels' alerts, and what keeps others from being seen.
QList<Attention> attentionFor(const ChannelOutlook& outlook);
// That, in two or three words.
QString blindSpotCaption(ChannelOutlook::Sight sight);

} // namespace snowdesk::ui
