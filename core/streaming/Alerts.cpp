#include "core/streaming/Alerts.h"

#include "core/base/Text.h"

namespace snowdesk::streaming {
namespace {

constexpr Time calmThatEndsAnAlert = 10 * oneMinute;
constexpr Time badgeHold = 15 * oneSecond;
constexpr Time noticeSpacing = 30 * oneSecond;
constexpr qsizetype mostNoticesAtOnce = 4;

Notice noticeFor(const QString& parentName, const QMap<QString, Verdict>& channels)
{
    if (channels.size() == 1) {
        const Verdict& verdict = channels.first();
        return {QString("%1: %2 is %3").arg(parentName, channels.firstKey(), healthName(verdict.health)),
                verdict.reason, verdict.urgency};
    }
    Notice notice{parentName + ": " + counted(channels.size(), "channel") + " need attention"};
    QMap<Health, QStringList> namesByHealth;
    for (const auto& [name, verdict] : channels.asKeyValueRange()) {
        namesByHealth[verdict.health].append(name);
        notice.urgency = std::max(notice.urgency, verdict.urgency);
    }
    QStringList lines;
    for (const auto& [health, names] : namesByHealth.asKeyValueRange()) {
        const QString others = names.size() > 3 ? " and " + grouped(names.size() - 3) + " more" : QString();
        lines.append(healthName(health) + ": " + names.mid(0, 3).join(", ") + others);
    }
    notice.body = lines.join('\n');
    return notice;
}

} // namespace

bool Alert::update(const Verdict& verdict, Time now)
{
    if (!verdict.unhealthy()) {
        if (verdict.health != Health::Stale && now - troubledAt >= calmThatEndsAnAlert) {
            *this = {};
        } else if (verdict.health != Health::Stale && !active(now)) {
            worsenedAt = 0;
        }
        return false;
    }
    troubledAt = now;
    // Trouble that returns after a recovery is not told again, but no earlier acknowledgement covers it.
    worsenedAt = worsenedAt == 0 ? now : worsenedAt;
    const quint32 kind = 1U << int(verdict.health);
    if (verdict.urgency < urgency || (verdict.urgency == urgency && (told & kind) != 0)) {
        return false;
    }
    urgency = verdict.urgency;
    told |= kind;
    worsenedAt = now;
    return true;
}

bool Alert::active(Time now) const
{
    return urgency != Urgency::Fine && now - troubledAt < badgeHold;
}

void NoticeQueue::add(const Parent& parent, const QString& channel, const Verdict& verdict)
{
    Waiting& waiting = m_waiting[parent.key()];
    waiting.parentName = parent.name.name;
    waiting.channels.insert(channel, verdict);
}

QList<Notice> NoticeQueue::takeDue(Time now)
{
    QList<Notice> notices;
    QStringList parentNames;
    for (Waiting& waiting : m_waiting) {
        if (!waiting.channels.isEmpty() && now >= waiting.notBefore) {
            notices.append(noticeFor(waiting.parentName, std::exchange(waiting.channels, {})));
            parentNames.append(waiting.parentName);
            waiting.notBefore = now + noticeSpacing;
        }
    }
    if (notices.size() <= mostNoticesAtOnce) {
        return notices;
    }
    return {{counted(notices.size(), "pipe") + " need attention",
             parentNames.first(mostNoticesAtOnce).join(", ") + " and others",
             std::ranges::max(notices, {}, &Notice::urgency).urgency}};
}

} // namespace snowdesk::streaming
