#include "core/workspace/PlanFile.h"

#include "core/base/Files.h"
#include "core/base/Json.h"
#include "core/sql/Literals.h"

namespace snowdesk {
namespace {

constexpr int planFormat = 1;

// What is live may hold a secret, so the file has only a digest of each side.
Json savedStep(const PlannedStep& planned, const QString& root)
{
    Step step = planned.withText();
    if (step.action == Action::Upload) {
        for (const auto& [folder, name] : {std::pair(dataPath({}), "<data>/"), {root + '/', "<project>/"}}) {
            step.sql.replace(sql::quoteString(QString("file://" + folder)).chopped(1), QString("'") + name);
        }
    }
    const auto digest = [](const Definition& side) {
        return side ? Json(QString(sha256Hex(side->toUtf8()))) : Json();
    };
    return {{"object", step.object},          {"action", actionName(step.action)},
            {"risk", riskName(step.risk)},    {"reason", step.reason},
            {"drift", !step.drift.isEmpty()}, {"sql", step.sql},
            {"before", digest(step.before)},  {"after", digest(step.after)}};
}

Json destinationOf(const Identity& identity, const QString& connection)
{
    return {{"account", identity.account},
            {"user", identity.user},
            {"role", identity.role},
            {"connection", connection.toLower()}};
}

Result<Json> readSaved(const QString& path)
{
    TRY_LET(bytes, readFile(path, 1024 * megabyte));
    TRY_LET(text, toUtf8(bytes, path));
    bool tooDeep = false;
    TRY(parseJson(text, path, [&](int depth, Json::parse_event_t event, Json&) {
        tooDeep = tooDeep || depth > 3;
        return !tooDeep && (event == Json::parse_event_t::object_start ||
                            event == Json::parse_event_t::array_start || event == Json::parse_event_t::key);
    }));
    TRY_LET(saved, tooDeep ? Json() : parseJson(text, path));
    if (saved.is_object() && saved["plan"].is_number() && saved["plan"] > planFormat) {
        return fail("A newer Snowdesk wrote this plan.", "Upgrade Snowdesk, or plan again.", {path});
    }
    if (!saved.is_object() || saved["plan"] != planFormat || !saved["steps"].is_array() ||
        !Origin::markedIn(textAt(saved, "origin"))) {
        return fail("This is not a saved plan.", "Make one with plan --out.", {path});
    }
    return std::move(saved);
}

// The steps of `fresh` that the file lists. A push that was not partial must leave none of the first `due`.
Result<Plan> listedSteps(const Plan& fresh, qsizetype due, const Json& saved, const QString& root)
{
    const auto keyOf = [](const Json& step) {
        return textAt(step, "action") + " of " + textAt(step, "object");
    };
    QMultiHash<QString, qsizetype> unlisted;
    for (qsizetype index = fresh.steps.size() - 1; index >= 0; --index) {
        unlisted.insert(actionName(fresh.steps[index].action) + " of " + fresh.steps[index].object, index);
    }
    QList<qsizetype> chosen;
    QStringList differing;
    for (const Json& step : saved["steps"]) {
        const QString key = keyOf(step);
        if (!unlisted.contains(key)) {
            return fail("The " + key + " is no longer in the plan.");
        }
        if (savedStep(fresh.steps[chosen.emplace_back(unlisted.take(key))], root) != step) {
            differing.append(key);
        }
    }
    // A deploy's records change with its files, which say more.
    std::ranges::stable_partition(differing, [](const QString& key) { return !key.contains(receiptFolder); });
    if (!differing.isEmpty()) {
        return fail("The " + differing.first() + " would now differ from what was reviewed.");
    }
    Plan plan = fresh.subset(chosen);
    const bool leavesSome = std::ranges::any_of(unlisted, [&](qsizetype index) { return index < due; });
    if (plan.steps.size() != chosen.size() || (leavesSome && saved.value("partial", Json()) != true)) {
        return fail("The plan now has steps that were not reviewed.");
    }
    plan.diagnostics = fresh.diagnostics;
    return plan;
}

} // namespace

Status savePlan(const QString& path, const Plan& plan, const Project& project,
                const AccountSnapshot& snapshot)
{
    Json saved = {{"plan", planFormat},
                  {"destination", destinationOf(snapshot.identity, snapshot.connectionName)},
                  {"origin", snapshot.origin.mark()},
                  {"partial", plan.partial},
                  {"steps", Json::array()}};
    for (const PlannedStep& step : plan.steps) {
        saved["steps"].push_back(savedStep(step, project.root));
    }
    return writeFile(path, toBytes(saved, 2) + '\n');
}

Result<Plan> planAsSaved(const QString& path, const Project& project, Connection& connection,
                         const std::stop_token& stop)
{
    TRY_LET(saved, readSaved(path));
    const auto refuse = [&](const QString& why) {
        return fail(why, "Nothing was sent. Plan again.", {path});
    };
    const Json destination = destinationOf(connection.identity(), connection.profile().name);
    for (const auto& [key, here] : destination.items()) {
        if (const QString there = textAt(saved["destination"], key.c_str()); there != here.get<QString>()) {
            return fail(QString("The plan was made for the %1 %2, not %3.")
                            .arg(key.c_str(), there.left(200), here.get<QString>()),
                        "Push it with the --environment or --connection that it was planned with.", {path});
        }
    }
    AccountSnapshot snapshot;
    TRY(snapshot.readWhatIsMissing(project, connection, stop));
    const Origin origin = Origin::markedIn(textAt(saved, "origin")).value();
    if (origin.version != snapshot.origin.version || origin.user != snapshot.origin.user ||
        (origin.commits.isEmpty() && !snapshot.origin.commits.isEmpty())) {
        return refuse("The plan was made from another version of " + ProjectFile::fileName + '.');
    }
    snapshot.origin = origin;
    TRY_LET(fresh, makePlan(project, snapshot, stop));
    const qsizetype due = fresh.steps.size();
    fresh.steps += fresh.orphans;
    const Result<Plan> plan = listedSteps(fresh, due, saved, project.root);
    // An error in the project may be why a step is missing.
    TRY(plan ? Status() : requireNoErrors(fresh.diagnostics));
    return plan ? plan : refuse(plan.error().message.left(1000));
}

} // namespace snowdesk
