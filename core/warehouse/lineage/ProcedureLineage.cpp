#include "core/warehouse/lineage/ProcedureLineage.h"

#include "core/base/Files.h"
#include "core/base/Time.h"
#include "core/plan/History.h"

#include <QSet>

namespace snowdesk {
namespace {

// Procedures that the present version does not explain, by the comment that says where they came from.
using Untraced = QHash<QString, QSet<QString>>;

struct Explainer {
    const HeldVersions::Version version;
    const Catalog& catalog;
    LoadTemplates templates{version.project};
    QHash<QString, ObjectRow> rows; // by signature

    bool explains(const QString& signature, const LiveProcedure& live, const std::optional<Origin>& origin)
    {
        if (origin && version.digests.contains(origin->version)) {
            return true; // even if this Snowdesk would write another text for it
        }
        if (rows.isEmpty()) {
            for (const ObjectRow& row : listObjects(version.project, catalog)) {
                rows.insert(row.procedure(version.environment), row);
            }
        }
        const auto row = rows.constFind(signature);
        if (row == rows.cend()) {
            return false;
        }
        if (!origin || live.seal != Seal::Intact) {
            return true;
        }
        // All that the project gives a wrapper is its warehouse.
        if (row->loadTemplate.isEmpty()) {
            return version.environment.warehouse(row->assignment.value) == live.outline.warehouse;
        }
        const auto made = generateProcedure(version.project, version.environment, *row, templates);
        return made && digestOfText(*made->definition.body) == live.body;
    }
};

// Reads each version once, however many procedures ask for it.
Status searchVersions(Untraced& untraced, LiveProcedures& live, const Catalog& catalog,
                      HeldVersions& versions, const std::stop_token& stop)
{
    QStringList ids;
    QHash<QString, QStringList> askedBy;
    for (const QString& comment : untraced.keys()) {
        for (const QString& id : versions.idsSince(Origin::markedIn(comment).value_or(Origin()))) {
            ids += askedBy.contains(id) ? QStringList() : QStringList{id};
            askedBy[id].append(comment);
        }
    }
    for (const QString& id : std::as_const(ids)) {
        if (stop.stop_requested()) {
            return fail(cancelled());
        }
        QStringList comments = askedBy.value(id);
        comments.removeIf([&](const QString& comment) { return untraced.value(comment).isEmpty(); });
        if (comments.isEmpty()) {
            continue;
        }
        Explainer explainer{versions.read(id), catalog};
        for (const QString& comment : std::as_const(comments)) {
            untraced[comment].removeIf([&, origin = Origin::markedIn(comment)](const QString& signature) {
                LiveProcedure& procedure = live[signature];
                return procedure.ours = explainer.explains(signature, procedure, origin);
            });
        }
    }
    return {};
}

Result<QSet<QString>> pushedFromHere(const Checkout& checkout)
{
    TRY_LET(history, History::open(checkout.root()));
    TRY_LET(pushes, history.list());
    QSet<QString> objects;
    for (const PushSummary& summary : pushes) {
        TRY_LET(push, history.load(summary));
        for (qsizetype index = 0; index < push.outcomes.size(); ++index) {
            if (mayHaveRun(push.outcomes[index].state) && push.plan.steps[index].action != Action::Call) {
                objects.insert(push.plan.steps[index].object);
            }
        }
    }
    return objects;
}

// Version 0.2.0 left no origin. Such a leftover is this project's if it was pushed from here, or any version
// generated it. That can mean reading every push and every version, so the answer is kept.
Status traceUnmarked(const QSet<QString>& signatures, LiveProcedures& live, const Catalog& catalog,
                     HeldVersions& versions, const std::stop_token& stop)
{
    const QString name = "others' procedures";
    QStringList question = signatures.values();
    question.sort();
    const QString digest = sha256Hex((question + versions.idsSince({})).join('\n').toUtf8());
    TRY_LET(answers, versions.checkout().held(name));
    const auto answer = std::ranges::find(answers, digest, &Checkout::Held::digest);
    QStringList others;
    if (answer != answers.end()) {
        others = QString::fromUtf8(answer->bytes).split(QChar::Null);
    } else {
        TRY_LET(pushed, pushedFromHere(versions.checkout()));
        Untraced untraced = {{generatedComment, signatures - pushed}};
        TRY(searchVersions(untraced, live, catalog, versions, stop));
        others = untraced.value(generatedComment).values();
        TRY(versions.checkout().hold({{name, {digest, others.join(QChar::Null).toUtf8()}}}));
    }
    const QSet<QString> foreign(others.begin(), others.end());
    for (const QString& signature : signatures) {
        live[signature].ours = !foreign.contains(signature);
    }
    return {};
}

} // namespace

Status traceProcedures(LiveProcedures& live, const WantedProcedures& wanted, const Catalog& catalog,
                       HeldVersions& versions, const std::stop_token& stop)
{
    for (LiveProcedure& procedure : live) {
        procedure.ours = false; // the checkout may be on an older branch now
        procedure.pushedElsewhere.clear();
    }
    TRY_LET(summaries, wanted.summaries(stop));
    for (const ProcedureSummary* summary : std::as_const(summaries)) {
        if (const auto found = summary ? live.find(summary->signature) : live.end(); found != live.end()) {
            found->ours =
                found->body == summary->body || found->seal == Seal::Broken || !found->comment.contains('[');
        }
    }
    Untraced untraced;
    for (auto [signature, procedure] : live.asKeyValueRange()) {
        if (!procedure.ours && procedure.seal != Seal::Absent) {
            untraced[procedure.comment].insert(signature);
        }
    }
    QSet<QString> unmarked;
    for (const QString& comment : untraced.keys()) {
        const std::optional<Origin> origin = Origin::markedIn(comment);
        if (!origin) {
            unmarked += untraced.take(comment);
        } else if (versions.checkout().pushed(*origin)) {
            for (const QString& signature : untraced.take(comment)) {
                live[signature].ours = true;
            }
        }
    }
    TRY(searchVersions(untraced, live, catalog, versions, stop));
    for (const auto& [comment, signatures] : untraced.asKeyValueRange()) {
        const Origin origin = Origin::markedIn(comment).value();
        for (const QString& signature : std::as_const(signatures)) {
            const auto when = parseTime(catalog.pushes.value(signature).createdOn);
            live[signature].pushedElsewhere = versions.checkout().driftFrom(origin, when.value_or(0));
        }
    }
    return unmarked.isEmpty() ? Status() : traceUnmarked(unmarked, live, catalog, versions, stop);
}

} // namespace snowdesk
