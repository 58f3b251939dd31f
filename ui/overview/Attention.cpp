#include "ui/overview/Attention.h"

#include "core/base/Text.h"
#include "core/warehouse/generation/LoadTemplates.h"

#include <QSet>

#include <algorithm>
#include <array>

namespace snowdesk::ui {
namespace {

QString pageFor(const Diagnostic& finding)
{
    const QString& file = finding.place.file;
    if (file.endsWith("snowdesk-migration.json")) {
        return "Migration";
    }
    if (file.endsWith("snowdesk.json") || file.startsWith(templatePlace({}))) {
        return "Warehouses";
    }
    return file.isEmpty() ? "Changes" : "Connector";
}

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

} // namespace

QString blindSpotCaption(ChannelOutlook::Sight sight)
{
    return blindSpotOf(sight).caption;
}

QList<Attention> attentionFor(const ChannelOutlook& outlook)
{
    using enum ChannelOutlook::Sight;
    QList<Attention> items;
    if (outlook.alerts > 0) {
        items.append({Tone::Danger, counted(outlook.alerts, "channel is", "channels are") + " in trouble.",
                      "Each has its reason and the next thing to do.", "Channels"});
    }
    if (outlook.sight != All) {
        const BlindSpot spot = blindSpotOf(outlook.sight);
        items.append({outlook.sight == Unreadable ? Tone::Warning : Tone::Neutral, spot.text, spot.detail,
                      "Channels"});
    }
    return items;
}

QList<Attention> attentionFor(const Diagnostics& checked, const Plan& plan)
{
    static constexpr std::array tones = {Tone::Neutral, Tone::Warning, Tone::Danger};
    QList<Attention> items;
    QSet<QString> said;
    for (const Diagnostic& finding : checked + plan.diagnostics) {
        if (finding.severity != Severity::Note && !said.contains(finding.message)) {
            said.insert(finding.message);
            items.append({tones.at(size_t(finding.severity)), finding.message,
                          QString(finding.place.text() + "  " + finding.hint).trimmed(), pageFor(finding)});
        }
    }
    if (const qsizetype drifted = plan.countDrifted(); drifted > 0) {
        items.append({Tone::Danger,
                      counted(drifted, "object was", "objects were") + " changed outside Snowdesk.",
                      "A push leaves them alone unless you choose to overwrite.", "Changes"});
    }
    if (!plan.orphans.isEmpty()) {
        items.append({Tone::Warning,
                      counted(plan.orphans.size(), "generated procedure is", "generated procedures are") +
                          " no longer in the project.",
                      "They stay in the account until you drop them.", "Changes"});
    }
    if (!plan.steps.isEmpty()) {
        items.append({Tone::Accent, plan.summary() + " to review and push.",
                      "The account differs from the project.", "Changes"});
    }
    std::ranges::stable_sort(items, std::greater(), &Attention::tone);
    return items;
}

} // namespace snowdesk::ui
