#include "ui/overview/Attention.h"

#include "core/base/Text.h"
#include "core/warehouse/LoadTemplates.h"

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

} // namespace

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
