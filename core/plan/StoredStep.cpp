#include "core/plan/StoredStep.h"

#include "core/base/Files.h"
#include "core/base/Json.h"

namespace snowdesk {
namespace {

Step decodeStepText(const QByteArray& text, Action action)
{
    const Json json = text.isEmpty() ? Json() : parseJson(qUncompress(text)).value_or(Json());
    const auto side = [&](const char* key) { return json.contains(key) ? textAt(json, key) : Definition(); };
    Step step{.sql = textAt(json, "sql"),
              .undoSql = textAt(json, "undoSql"),
              .undoAdvice = textAt(json, "undoAdvice"),
              .before = side("before"),
              .after = side("after"),
              .goodReply = textAt(json, "goodReply")};
    // Version 0.2.0 stored no advice.
    if (step.undoAdvice.isEmpty() && (action == Action::Upload || action == Action::Upgrade)) {
        step.undoAdvice = "Restore the project's files and push again.";
    }
    if (json.contains("probe")) {
        const Json& probe = json["probe"];
        step.probe = {textAt(probe, "sql"), textAt(probe, "row"), textAt(probe, "fields").split('\n')};
    }
    return step;
}

} // namespace

QByteArray encodeOutline(const Step& step)
{
    Json json = {{"object", step.object},
                 {"action", actionName(step.action)},
                 {"risk", riskName(step.risk)},
                 {"reason", step.reason},
                 {"needs", step.needs}};
    if (step.cleansUpAfter) {
        json["cleansUpAfter"] = *step.cleansUpAfter;
    }
    return toBytes(json);
}

QByteArray encodeText(const Step& step)
{
    Json json = {{"sql", step.sql}, {"undoSql", step.undoSql}};
    for (const auto& [key, side] : {std::pair("before", step.before), std::pair("after", step.after)}) {
        if (side) {
            json[key] = *side;
        }
    }
    for (const auto& [key, text] :
         {std::pair("goodReply", step.goodReply), std::pair("undoAdvice", step.undoAdvice)}) {
        if (!text.isEmpty()) {
            json[key] = text;
        }
    }
    if (step.probe) {
        json["probe"] = {
            {"sql", step.probe->sql}, {"row", step.probe->row}, {"fields", step.probe->fields.join('\n')}};
    }
    return compressed(toBytes(json));
}

std::optional<PlannedStep> decodeStep(const QByteArray& outline, const QByteArray& text, qsizetype position)
{
    Json json = parseJson(outline).value_or(Json());
    const auto isEarlierStep = [&](const Json& index) {
        return index.is_number_unsigned() && index < position;
    };
    if (!json.is_object() || !std::all_of(json["needs"].begin(), json["needs"].end(), isEarlierStep)) {
        return std::nullopt;
    }
    PlannedStep step{.object = textAt(json, "object"),
                     .action = actionNamed(textAt(json, "action")),
                     .risk = riskNamed(textAt(json, "risk")),
                     .reason = textAt(json, "reason")};
    // Uncompressed, a push of 100,000 procedures would take 550 MB.
    step.makeText = [kept = json.contains("sql") ? compressed(outline) : text, action = step.action] {
        return decodeStepText(kept, action);
    };
    for (const Json& needed : json["needs"]) {
        step.needs.append(needed.get<qsizetype>());
    }
    if (json.contains("cleansUpAfter")) {
        if (!isEarlierStep(json["cleansUpAfter"]) || step.makeText().sql.isEmpty()) {
            return std::nullopt;
        }
        step.cleansUpAfter = json["cleansUpAfter"].get<qsizetype>();
    }
    return step;
}

} // namespace snowdesk
