#include "core/streaming/Monitor.h"

#include "core/account/AccountErrors.h"
#include "core/base/Async.h"
#include "core/streaming/KeyPair.h"

namespace snowdesk::streaming {
namespace {

constexpr int tickMs = 100;
constexpr int mostStatementsAtOnce = 8;
// History is saved a slice at a time, so that a large account never holds up a poll.
constexpr Time savingInterval = 10 * oneSecond;
constexpr qsizetype savedAtOnce = 400;

} // namespace

Monitor::Monitor(std::shared_ptr<Connection> connection, Settings settings)
    : m_connection(std::move(connection)), m_settings(settings)
{
    m_fleet.defaultRhythm = settings.defaultRhythm;
}

Monitor::~Monitor()
{
    m_stop.request_stop();
    if (m_store && m_discoveredAll) {
        noteSaved(m_store->save(m_fleet.records(), currentTime()));
    }
}

void Monitor::start()
{
    if (hasKeyPair(m_connection->profile())) {
        m_client.emplace(m_connection->profile(), m_settings.timeLimit);
    }
    startDiscovery();
    noteSaved(restore());
    startTimer(tickMs);
}

Status Monitor::restore()
{
    TRY_LET(store, ChannelStore::open(ChannelStore::accountKey(*m_connection), currentTime()));
    TRY_LET(records, store.records());
    m_fleet.restore(std::move(records));
    m_store = std::move(store);
    return reloadChoices();
}

// The command line and other windows make choices too.
Status Monitor::reloadChoices()
{
    TRY_LET(choices, m_store->choices());
    m_fleet.choices = std::move(choices);
    return {};
}

void Monitor::setInterval(Time interval)
{
    m_settings.interval = interval;
}

void Monitor::setPaused(bool paused)
{
    m_pausedAt = paused ? std::optional(currentTime()) : std::nullopt;
    m_publishedAt = currentTime();
    advance();
}

void Monitor::refresh()
{
    if (m_store) {
        noteSaved(reloadChoices());
    }
    m_discovery.hurry();
    for (Poll& poll : m_polls) {
        poll.schedule.endBackOff();
    }
    advance();
}

void Monitor::focus(const Parent& parent, const QString& name)
{
    m_focus = {parent, name};
    m_hasNews = true;
    if (m_pausedAt) {
        publish();
    }
}

void Monitor::choose(const QStringList& keys, Time Choice::* field, Time value)
{
    if (m_store) {
        noteSaved(reloadChoices());
    }
    Choices changed;
    for (const QString& key : keys) {
        m_fleet.choices[key].*field = value;
        changed.insert(key, m_fleet.choices[key]);
    }
    if (m_store) {
        noteSaved(m_store->saveChoices(changed));
    }
    publish();
}

bool Monitor::hasPolled(int times) const
{
    const Time soon = currentTime() + 5 * oneSecond;
    return m_discovery.runs() > 0 && std::ranges::all_of(m_polls, [&](const Poll& poll) {
               return poll.schedule.runs() >= times || poll.schedule.retryAt() > soon;
           });
}

void Monitor::timerEvent(QTimerEvent* /*event*/)
{
    advance();
    saveSome();
}

void Monitor::advance()
{
    if (m_pausedAt) {
        return;
    }
    const Time now = currentTime();
    // One statement at a time where a lost session would make each of the others prompt for a sign-in.
    const auto mayRunSql = [&] {
        return m_statementsRunning < std::min(m_connection->width(), mostStatementsAtOnce);
    };
    if (!m_signInLost && mayRunSql() &&
        m_discovery.due(now, std::max(m_settings.discoveryInterval, 10 * m_discoveryTook))) {
        startDiscovery();
    }

    QList<Poll*> due;
    for (Poll& poll : m_polls) {
        if (poll.schedule.due(now, m_settings.interval)) {
            due.append(&poll);
        }
    }
    std::ranges::stable_sort(due, {}, [](const Poll* poll) { return poll->schedule.startedAt(); });
    for (Poll* poll : std::as_const(due)) {
        const bool overRest = m_client && !poll->parent.classic;
        if (overRest || mayRunSql()) {
            poll->schedule.start(now);
            overRest ? pollStatuses(poll->parent) : pollOffsets(poll->parent);
        }
    }

    // A whole sweep is shown at once, unless some parent keeps the others waiting.
    const bool sweeping =
        std::ranges::any_of(m_polls, [](const Poll& poll) { return poll.schedule.running(); });
    const Time patience = m_hasNews && !sweeping ? tickMs : oneSecond;
    if (m_discovery.runs() > 0 && std::abs(now - m_publishedAt) >= patience) {
        publish();
    }
}

void Monitor::startDiscovery()
{
    const Time began = currentTime();
    m_discovery.start(began);
    ++m_statementsRunning;
    runAsync(
        this, [connection = m_connection, stop = m_stop.get_token()] { return discover(*connection, stop); },
        [this, began](const Result<Discovery>& discovery) {
            --m_statementsRunning;
            m_discoveryTook = discovery ? std::min(currentTime() - began, 30 * oneSecond) : 0;
            m_publishedAt = m_discovery.runs() == 0 ? currentTime() : m_publishedAt;
            addDiscovery(discovery);
            m_hasNews = true;
            advance();
        });
}

void Monitor::addDiscovery(const Result<Discovery>& discovery)
{
    if (!discovery) {
        m_discovery.fail(currentTime(), m_settings.interval);
        m_discoveryProblem = discovery.error();
        return noteSqlFailure(discovery.error());
    }
    m_discovery.succeed();
    m_discoveryProblem.reset();
    m_discoveredAll = discovery->complete;
    m_fleet.addDiscovery(*discovery, currentTime());

    const QMap<QString, Poll> earlier = std::exchange(m_polls, {});
    for (const Parent& parent : m_fleet.parents()) {
        m_polls.insert(parent.key(), earlier.value(parent.key(), {parent}));
    }
}

void Monitor::pollStatuses(const Parent& parent)
{
    const QStringList names = m_fleet.namesToAsk(parent);
    m_client->read(parent.name, names, [this, parent, names](const StatusClient::Reading& reading) {
        if (!reading.statuses) {
            if (reading.statuses.error().code == 404) {
                m_discovery.hurry(); // only SHOW can tell whether the pipe has gone
            }
            return endPoll(parent, fail(reading.statuses.error()), reading.retryAfter);
        }
        if (m_polls.contains(parent.key())) {
            m_fleet.addStatuses(parent, names, *reading.statuses, currentTime());
        }
        endPoll(parent, {});
    });
}

void Monitor::pollOffsets(const Parent& parent)
{
    ++m_statementsRunning;
    runAsync(
        this,
        [connection = m_connection, parent, lost = m_signInLost, stop = m_stop.get_token()] {
            return lost ? fail(*lost) : listChannels(*connection, parent, stop);
        },
        [this, parent](const Result<QList<ListedChannel>>& channels) {
            --m_statementsRunning;
            if (!channels) {
                noteSqlFailure(channels.error());
                return endPoll(parent, fail(channels.error()));
            }
            if (m_polls.contains(parent.key())) {
                m_fleet.addOffsets(parent, *channels, currentTime());
            }
            endPoll(parent, {});
        });
}

void Monitor::endPoll(const Parent& parent, const Status& outcome, Time retryAfter)
{
    const auto poll = m_polls.find(parent.key());
    if (poll == m_polls.end()) {
        return;
    }
    if (outcome) {
        poll->schedule.succeed();
    } else {
        poll->schedule.fail(currentTime(), m_settings.interval, retryAfter);
        m_fleet.addFailure(parent, outcome.error());
    }
    m_hasNews = true;
    advance();
}

void Monitor::noteSqlFailure(const Error& error)
{
    if (m_connection->profile().promptsAtSignIn() && (isExpired(error) || isUnanswered(error))) {
        m_signInLost = error;
    }
}

void Monitor::publish()
{
    const Time staleAfter = std::max(10 * oneSecond, 3 * m_settings.interval);
    Snapshot snapshot =
        m_discoveredAll ? m_fleet.assess(m_pausedAt.value_or(currentTime()), staleAfter) : Snapshot();
    snapshot.discovered = m_discoveredAll.has_value();
    snapshot.complete = m_discoveredAll.value_or(true);
    snapshot.countersAvailable = m_client.has_value();
    snapshot.needsSignIn = m_signInLost.has_value();
    snapshot.storeProblem = m_storeProblem;
    if (m_discoveryProblem) {
        snapshot.problems.prepend(*m_discoveryProblem);
    }
    if (const Record* record = m_fleet.find(m_focus.first, m_focus.second)) {
        snapshot.focused = *record;
    }
    m_hasNews = false;
    m_publishedAt = currentTime();
    emit updated(std::make_shared<const Snapshot>(std::move(snapshot)));
}

void Monitor::saveSome()
{
    const Time now = currentTime();
    if (m_pausedAt || !m_discoveredAll || std::abs(now - m_savedAt) < savingInterval) {
        return;
    }
    m_savedAt = now;
    const QStringList forgotten = m_fleet.forgetGone(now);
    if (m_store) {
        noteSaved(syncStore(forgotten, now));
    }
}

Status Monitor::syncStore(const QStringList& forgotten, Time now)
{
    const QList<const Record*> records = m_fleet.records();
    const qsizetype first = m_nextToSave < records.size() ? m_nextToSave : 0;
    m_nextToSave = first + savedAtOnce;
    TRY(m_store->forget(forgotten));
    TRY(m_store->save(records.mid(first, savedAtOnce), now));
    return reloadChoices();
}

void Monitor::noteSaved(const Status& saved)
{
    m_storeProblem = saved ? std::nullopt : std::optional(saved.error());
}

} // namespace snowdesk::streaming
