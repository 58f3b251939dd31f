#include "ui/channels/ChoiceDialogs.h"

#include "ui/widgets/Abridged.h"
#include "ui/widgets/Dialog.h"

#include <QComboBox>
#include <QSpinBox>

namespace snowdesk::ui {
namespace {

using namespace streaming;

// Each item's data is the key of a choice.
QComboBox* addScope(Dialog* dialog, const ChannelState& channel)
{
    QComboBox* scope = dialog->addField("choiceScope", "For", new QComboBox);
    scope->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    scope->addItem(abridged(channel.name, 36), channel.key);
    scope->addItem("Every channel of " + abridged(channel.parent.name.name, 24), channel.parent.key());
    return scope;
}

} // namespace

void askForRhythm(QWidget* parent, const ChannelFeed& feed, const ChannelState& channel)
{
    auto* dialog = new Dialog("rhythm", "Expected rhythm", "Save", parent);
    dialog->addNote("An idle channel and a stuck one look alike. Say how long a silence may last, "
                    "and a longer one is a stall.");
    const QComboBox* scope = addScope(dialog, channel);
    QComboBox* kind = dialog->addField("rhythmKind", "Rhythm", new QComboBox);
    kind->addItem("Commits at least every…");
    kind->addItem("May be idle for any time", mayBeIdle);
    kind->addItem("Not declared: learn it", 0);
    QSpinBox* amount = dialog->addField("rhythmAmount", "Every", new QSpinBox);
    amount->setRange(1, 9999);
    QComboBox* unit = dialog->addField("rhythmUnit", "Unit", new QComboBox);

    const Time current = channel.choice.rhythm > 0 ? channel.choice.rhythm : 5 * oneMinute;
    for (const auto& [name, length] :
         {std::pair("seconds", oneSecond), {"minutes", oneMinute}, {"hours", oneHour}}) {
        unit->addItem(name, length);
        if (current % length == 0) {
            unit->setCurrentIndex(unit->count() - 1);
            amount->setValue(int(current / length));
        }
    }
    QObject::connect(kind, &QComboBox::currentIndexChanged, dialog, [=](int index) {
        amount->setEnabled(index == 0);
        unit->setEnabled(index == 0);
    });
    kind->setCurrentIndex(channel.choice.rhythm == mayBeIdle ? 1 : 0);

    dialog->ask([=, &feed, key = channel.key] {
        const Time rhythm = kind->currentIndex() == 0 ? amount->value() * unit->currentData().toLongLong()
                                                      : kind->currentData().toLongLong();
        // The channel's own rhythm would hide the one given to its pipe.
        feed.callMonitor(&Monitor::choose, QStringList{key}, &Choice::rhythm, 0);
        feed.callMonitor(&Monitor::choose, QStringList{scope->currentData().toString()}, &Choice::rhythm,
                         rhythm);
        dialog->finish({});
    });
}

void askToMute(QWidget* parent, const ChannelFeed& feed, const ChannelState& channel)
{
    auto* dialog = new Dialog("mute", "Mute alerts", "Mute", parent);
    dialog->addNote("A muted channel is still judged, but raises no notification or badge.");
    const QComboBox* scope = addScope(dialog, channel);
    QComboBox* length = dialog->addField("muteLength", "How long", new QComboBox);
    length->addItem("1 hour", oneHour);
    length->addItem("1 day", oneDay);
    length->addItem("1 week", 7 * oneDay);
    length->addItem("Until unmuted", 36'500 * oneDay);
    dialog->ask([=, &feed] {
        feed.callMonitor(&Monitor::choose, QStringList{scope->currentData().toString()}, &Choice::mutedUntil,
                         currentTime() + length->currentData().toLongLong());
        dialog->finish({});
    });
}

} // namespace snowdesk::ui
