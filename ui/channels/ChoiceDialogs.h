#pragma once

#include "ui/channels/ChannelFeed.h"

class QWidget;

// Each asks about one channel, offers to include its whole pipe, and tells the monitor.
namespace snowdesk::ui {

void askForRhythm(QWidget* parent, const ChannelFeed& feed, const streaming::ChannelState& channel);
void askToMute(QWidget* parent, const ChannelFeed& feed, const streaming::ChannelState& channel);

} // namespace snowdesk::ui
