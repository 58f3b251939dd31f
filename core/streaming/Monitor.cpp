#include "core/streaming/Monitor.h"

#include "core/account/AccountErrors.h"
#include "core/base/Async.h"

namespace snowdesk::streaming {
namespace {

constexpr int tickMs = 100;
constexpr int listingsPerPipeListing = 4;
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
    if (m_store && m_discovered) {
        noteSaved(m_store->save(m_fleet.records(), currentTime()));
    }
}

void Monitor::useProfile(const Profile& profile)
{
    m_client.reset();
    if (hasCredential(profile)) {
        m_client.emplace(profile, m_settings.timeLimit);
    } else {
        m_fleet.expectOnlyOffsets();
    }
    for (Poll& poll : m_polls) {
        poll.schedule = {}; // its calls went with the former client
    }
}

void Monitor::start(const Profile& profile)
{
    useProfile(profile);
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
    m_pipesListedAt.reset();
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
               return readsBySql(poll) ? poll.listings >= times || m_discoveryProblem
                                       : poll.schedule.runs() >= times || poll.schedule.retryAt() > soon;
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
    if (!m_signInLost && m_discovery.due(now, discoveryWait())) {
        startDiscovery();
    }

    QList<Poll*> due;
    for (Poll& poll : m_polls) {
        if (asksForStatuses(poll) && poll.schedule.due(now, m_settings.interval)) {
            due.append(&poll);
        }
    }
    std::ranges::stable_sort(due, {}, [](const Poll* poll) { return poll->schedule.startedAt(); });
    for (Poll* poll : std::as_const(due)) {
        poll->schedule.start(now);
        pollStatuses(poll->parent);
    }

    // A whole sweep is shown at once, unless some parent keeps the others waiting.
    const bool sweeping =
        std::ranges::any_of(m_polls, [](const Poll& poll) { return poll.schedule.isRunning(); });
    const Time patience = m_hasNews && !sweeping ? tickMs : oneSecond;
    if (m_discovery.runs() > 0 && std::abs(now - m_publishedAt) >= patience) {
        publish();
    }
}

Time Monitor::discoveryWait() const
{
    if (m_settings.brief &&
        std::ranges::any_of(m_polls, [this](const Poll& poll) { return readsBySql(poll); })) {
        return m_settings.interval;
    }
    // One that fails may have asked for the pipes as well.
    const qsizetype statements = (m_discovered ? m_discovered->statements : 1) + (m_discoveryProblem ? 1 : 0);
    return std::max(
        {listingWait(m_settings.listingInterval, statements), m_settings.interval, 10 * m_discoveryTook});
}

void Monitor::startDiscovery()
{
    const Time began = currentTime();
    const bool pipesAreRecent = m_pipesListedAt && std::abs(began - *m_pipesListedAt) <
                                                       listingsPerPipeListing * m_settings.listingInterval;
    m_pipesListedAt = pipesAreRecent ? m_pipesListedAt : began;
    m_discovery.start(began);
    runAsync(
        this,
        [connection = m_connection, stop = m_stop.get_token(),
         pipes = pipesAreRecent ? std::optional(m_discovered->pipes) : std::nullopt] {
            return discover(*connection, stop, pipes);
        },
        [this, began](const Result<Discovery>& discovery) {
            m_discoveryTook = discovery ? std::min(currentTime() - began, 30 * oneSecond) : 0;
            m_listedAt = discovery ? began : m_listedAt;
            m_publishedAt = m_discovery.runs() == 0 ? currentTime() : m_publishedAt;
            discovery ? addDiscovery(*discovery) : addFailedDiscovery(discovery.error());
            m_hasNews = true;
            advance();
        });
}

void Monitor::addDiscovery(const Discovery& discovery)
{
    m_discovery.succeed();
    m_discoveryProblem.reset();
    m_discovered = discovery;
    m_fleet.addDiscovery(discovery, currentTime());

    const QMap<QString, Poll> earlier = std::exchange(m_polls, {});
    for (const Parent& parent : m_fleet.parents()) {
        Poll& poll = *m_polls.insert(parent.key(), earlier.value(parent.key(), {parent}));
        if (readsBySql(poll)) {
            takeOffsets(poll);
        }
    }
}

void Monitor::addFailedDiscovery(const Error& error)
{
    m_discovery.fail(currentTime(), m_settings.interval);
    m_discoveryProblem = error;
    m_pipesListedAt.reset();
    if (m_connection->profile().promptsAtSignIn() && isExpired(error)) {
        m_signInLost = error;
    }
    for (const Poll& poll : std::as_const(m_polls)) {
        if (readsBySql(poll)) {
            m_fleet.addFailure(poll.parent, error);
        }
    }
}

void Monitor::takeOffsets(Poll& poll)
{
    // Offsets from before its latest statuses would look like a step back.
    if (poll.answeredAt > m_listedAt) {
        return;
    }
    ++poll.listings;
    const auto listing = std::ranges::find(m_discovered->listings, poll.parent, &ChannelListing::parent);
    if (listing == m_discovered->listings.end()) {
        m_fleet.addFailure(poll.parent, {"It is not among the 10,000 rows that SHOW gives."});
    } else if (listing->error) {
        m_fleet.addFailure(poll.parent, *listing->error);
    } else {
        m_fleet.addOffsets(poll.parent, listing->channels, currentTime());
    }
}

void Monitor::pollStatuses(const Parent& parent)
{
    const QStringList names = m_fleet.namesToAsk(parent);
    m_client->read(parent.name, names, [this, parent, names](const StatusClient::Reading& reading) {
        if (const auto poll = m_polls.find(parent.key()); poll != m_polls.end()) {
            addReading(*poll, names, reading);
            m_hasNews = true;
            advance();
        }
    });
}

void Monitor::addReading(Poll& poll, const QStringList& names, const StatusClient::Reading& reading)
{
    const Time now = currentTime();
    if (reading.statuses) {
        poll.schedule.succeed();
        poll.answeredAt = now;
        poll.refused = false;
        return m_fleet.addStatuses(poll.parent, names, *reading.statuses, now);
    }
    const Error& error = reading.statuses.error();
    // Credentials that keep being tried and refused can lock the user out.
    poll.schedule.fail(now, m_settings.interval, error.code == 401 ? oneMinute : reading.retryAfter);
    if (!reading.refused && !poll.refused) {
        return m_fleet.addFailure(poll.parent, error);
    }
    m_fleet.addRefusal(poll.parent, error);
    if (!std::exchange(poll.refused, true)) {
        takeOffsets(poll);
    }
}

void Monitor::publish()
{
    const Time staleAfter = std::max(10 * oneSecond, 3 * m_settings.interval);
    Snapshot snapshot = m_discovered ? m_fleet.assess(m_pausedAt.value_or(currentTime()), staleAfter,
                                                      discoveryWait() + m_discoveryTook)
                                     : Snapshot();
    snapshot.discovered = m_discovered.has_value();
    snapshot.complete = !m_discovered || m_discovered->complete;
    snapshot.lacksCredential =
        !m_client && std::ranges::any_of(m_polls, [](const Poll& poll) { return !poll.parent.classic; });
    snapshot.needsSignIn = m_signInLost.has_value();
    snapshot.storeProblem = m_storeProblem;
    if (m_discoveryProblem) {
        // One outage is one problem, and then no offsets come by SQL either.
        snapshot.problems.removeIf(
            [this](const Error& error) { return error.message.endsWith(m_discoveryProblem->message); });
        snapshot.problems.prepend(*m_discoveryProblem);
        if (isUnanswered(*m_discoveryProblem)) {
            snapshot.problems.first().message.prepend("The account cannot be reached. ");
            snapshot.refusals.clear();
        }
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
    if (m_pausedAt || !m_discovered || std::abs(now - m_savedAt) < savingInterval) {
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
