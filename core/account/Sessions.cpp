#include "core/account/Sessions.h"

#include "core/account/AccountErrors.h"
#include "core/base/Parallel.h"

#include <algorithm>

namespace snowdesk {

Sessions::~Sessions()
{
    // Each sign-out is a round trip.
    std::ignore = forEachIndex(qsizetype(m_seats.size()), mostInFlight, [this](qsizetype index) {
        m_seats[size_t(index)].reset();
        return Status();
    });
}

Result<ResultSet> Sessions::lend(SessionUse use, const std::stop_token& stop,
                                 const std::function<Result<ResultSet>(Session&)>& work)
{
    // These outlive the lock, because letting go of a session signs out.
    std::vector<std::shared_ptr<Seat>> lost;
    std::shared_ptr<Seat> seat;
    Lock lock(m_mutex);
    TRY(take(use, lock, stop).map([&](std::shared_ptr<Seat> taken) { seat = std::move(taken); }));
    const bool alone = use == SessionUse::Alone;
    const int shares = use == SessionUse::Shared ? 1 : 0;
    ++m_inFlight;
    ++seat->running;
    seat->sharing += shares;
    seat->claimed = seat->claimed || alone;

    Result<ResultSet> result = fail(cancelled());
    if (m_changed.wait(lock, stop, [&] { return !alone || seat->sharing == 0; })) {
        lock.unlock();
        result = work(*seat->session);
        lock.lock();
    }

    --m_inFlight;
    --seat->running;
    seat->sharing -= shares;
    seat->claimed = seat->claimed && !alone;
    if (auto ending = seat->session->ending(); ending && std::ranges::count(m_seats, seat) > 0) {
        // Whatever ended this session has probably ended the others too.
        lost.swap(m_seats);
        m_mayAddSessions = !m_profile.promptsAtSignIn();
        if (m_profile.promptsAtSignIn()) {
            m_signedOut = {.message = ending->message, .hint = "Sign in again.", .code = signInExpired};
            notifySignedOut(*m_signedOut);
        }
    }
    m_changed.notify_all();
    return result;
}

void Sessions::onSignedOut(std::function<void(const Error&)> notify)
{
    const std::scoped_lock lock(m_mutex);
    m_notifySignedOut = std::move(notify);
}

Result<std::shared_ptr<Sessions::Seat>> Sessions::take(SessionUse use, Lock& lock,
                                                       const std::stop_token& stop)
{
    // All who waited for a sign-in share its failure. Each trying in turn could lock the user out.
    const auto earlierFailure = m_latestFailure;
    const auto signInFailed = [&] { return m_seats.empty() && m_latestFailure != earlierFailure; };
    const auto canGoOn = [&] {
        return m_signedOut || signInFailed() ||
               (m_inFlight < mostInFlight && (freeSeat(use) || maySignIn(use)));
    };
    while (m_changed.wait(lock, stop, canGoOn) && !stop.stop_requested()) {
        if (m_signedOut) {
            return fail(*m_signedOut);
        }
        if (signInFailed()) {
            return fail(*m_latestFailure);
        }
        if (auto seat = freeSeat(use)) {
            return seat;
        }
        TRY(signIn(lock));
    }
    return fail(cancelled());
}

// A listing too keeps away from a load where it can.
std::shared_ptr<Sessions::Seat> Sessions::freeSeat(SessionUse use) const
{
    std::shared_ptr<Seat> beside;
    for (const auto& seat : m_seats) {
        if (seat->running == 0 || (seat->session->overlaps() && !seat->claimed)) {
            return seat;
        }
        if (seat->session->overlaps() && use == SessionUse::Listing) {
            beside = seat;
        }
    }
    return beside;
}

bool Sessions::maySignIn(SessionUse use) const
{
    if (m_seats.empty()) {
        return m_signingIn == 0;
    }
    const bool canShareTheNext = use != SessionUse::Alone && m_seats.front()->session->overlaps();
    return m_mayAddSessions && m_inFlight + m_signingIn < mostInFlight &&
           (!canShareTheNext || m_signingIn == 0);
}

// Succeeds too when a session that is already open will have to do.
Status Sessions::signIn(Lock& lock)
{
    ++m_signingIn;
    lock.unlock();
    auto opened = Session::open(m_profile, m_log);
    lock.lock();
    --m_signingIn;
    m_changed.notify_all();
    if (opened) {
        m_seats.push_back(std::make_shared<Seat>(Seat{std::move(*opened)}));
        return {};
    }
    if (!m_seats.empty()) {
        // An OAuth token expires within minutes, and the sessions that it opened go on working.
        m_mayAddSessions = false;
        return {};
    }
    m_latestFailure = std::make_shared<const Error>(opened.error());
    if (isRefusedSignIn(opened.error())) {
        notifySignedOut(opened.error());
    }
    return fail(opened.error());
}

void Sessions::notifySignedOut(const Error& reason) const
{
    if (m_notifySignedOut) {
        m_notifySignedOut(reason);
    }
}

} // namespace snowdesk
