#include "app/sandbox/engine/Engine.h"
#include "app/sandbox/server/Routes.h"

namespace snowdesk::sandbox {
namespace {

using Lock = std::unique_lock<std::mutex>;
using Effect = Fault::Effect;

// Waits with the lock released. True when the statement was let go, false when it was cancelled or abandoned.
bool hang(Service& service, Lock& lock, const QString& requestId)
{
    const int releases = service.releases;
    ++service.account.counters["hanging"];
    while (service.releases == releases && !service.abortedRequests.contains(requestId) &&
           !Transport::clientHasGone()) {
        service.hangsChanged.wait_for(lock, std::chrono::milliseconds(20));
    }
    --service.account.counters["hanging"];
    return service.releases != releases;
}

Answer runWithFaults(Service& service, Lock& lock, Session& session, const QString& text,
                     const QString& requestId)
{
    Account& account = service.account;
    ++account.counters["statements"];
    const bool abandoned =
        trigger(account.faults, Effect::HangBefore, text) && !hang(service, lock, requestId);
    const Error cancelled{.message = "SQL execution canceled", .code = 604, .sqlState = "57014"};
    if (service.abortedRequests.remove(requestId) || abandoned) {
        recordFailure(account, session, text, cancelled);
        return {fail(cancelled)};
    }
    const Answer answer{runStatement(account, session, text), session.lastQueryId,
                        account.history.back().type};
    const bool cutShort = trigger(account.faults, Effect::HangAfter, text) && !hang(service, lock, requestId);
    return cutShort ? Answer{fail(cancelled)} : answer;
}

// A request that comes again under its id gets the first one's answer, and does not run twice.
Answer answerOnce(Service& service, Lock& lock, Login& login, const QString& text, const QString& requestId)
{
    if (const auto* known = requestId.isEmpty() ? nullptr : login.answers.object(requestId)) {
        const auto first = *known;
        ++service.account.counters["repeats"];
        service.hangsChanged.wait(lock, [&] { return first->has_value(); });
        return first->value();
    }
    const auto kept = std::make_shared<std::optional<Answer>>();
    login.answers.insert(requestId, new auto(kept));
    *kept = runWithFaults(service, lock, login.session, text, requestId);
    service.hangsChanged.notify_all();
    return kept->value();
}

void query(Service& service, const Request& request, Response& response)
{
    const QString text = textAt(bodyOf(request), "sqlText");
    Lock lock(service.mutex);
    const auto hits = [&](Effect effect) { return trigger(service.account.faults, effect, text); };
    if (const auto expiry = hits(Effect::Expire)) {
        expireLogins(service, expiry->error.code);
    }
    const auto login = findLogin(service, request);
    if (!login) {
        return replyRefusal(response, login.error());
    }
    if (hits(Effect::DropBefore)) {
        return Transport::dropConnection();
    }
    const Answer answer = answerOnce(service, lock, **login, text,
                                     QString::fromStdString(request.get_param_value("requestId")));
    if (hits(Effect::DropAfter)) {
        return Transport::dropConnection();
    }
    lock.unlock();
    if (!answer.result) {
        return replyRefusal(response, answer.result.error(), answer.queryId);
    }
    Json data = resultData(answer);
    if (const auto& transfer = answer.result->transfer; transfer && (*login)->needsCloudStage) {
        data["stageInfo"] = cloudStage(service, transfer->stageFolder);
    }
    replyWith(response, std::move(data));
}

void abortQuery(Service& service, const Request& request, Response& response)
{
    const Lock lock(service.mutex);
    if (const auto login = findLogin(service, request); !login) {
        return replyRefusal(response, login.error());
    }
    // Kept even when nothing runs under that id, since the abort may have overtaken its statement.
    service.abortedRequests.insert(textAt(bodyOf(request), "requestId"));
    service.hangsChanged.notify_all();
    replyWith(response, nullptr);
}

} // namespace

void routeStatementCalls(Transport& transport, Service& service)
{
    transport.Post("/queries/v1/query-request", handler(service, query));
    transport.Post("/queries/v1/abort-request", handler(service, abortQuery));
}

} // namespace snowdesk::sandbox
