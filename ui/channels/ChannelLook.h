#pragma once

#include "core/streaming/Snapshot.h"
#include "ui/theme/Theme.h"

// How channels are worded and coloured, wherever they appear.
namespace snowdesk::ui {

// Each summary tile counts one of these.
enum class HealthGroup { Failing, Warning, Idle, Learning, Flowing };

HealthGroup healthGroupOf(const streaming::Verdict& verdict);
Tone toneOf(HealthGroup group);
Tone toneOf(streaming::Urgency urgency);

// In characters, of what the channel's pane can show on one line.
constexpr int longestPaneWord = 28;

QString countText(streaming::Count count);
QString latencyText(streaming::Count milliseconds);
QString offsetText(const streaming::ChannelState& channel);
QString momentText(streaming::Time moment);

} // namespace snowdesk::ui
