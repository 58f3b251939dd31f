#include "core/warehouse/verification/Verification.h"

#include "core/base/Text.h"
#include "core/sql/Cursor.h"
#include "core/warehouse/generation/GeneratedProcedure.h"

#include <QHash>

#include <algorithm>

namespace snowdesk {
namespace {

// Whether the statement holds `name` itself, not just a longer name that starts with it.
bool mentions(const QString& statement, const QString& name)
{
    for (qsizetype at = statement.indexOf(name); at >= 0; at = statement.indexOf(name, at + 1)) {
        if (sql::quoteName(sql::Cursor(QStringView(statement).sliced(at)).name()) == name) {
            return true;
        }
    }
    return false;
}

constexpr qsizetype unknownCount = -1; // history cuts a long statement short

// How many arguments a call can pass, which is all that its text tells overloads apart by.
struct Arity {
    qsizetype least = 0;
    qsizetype most = 0;

    static Arity of(const CatalogObject& object)
    {
        if (object.arguments.size() <= 2) {
            return {};
        }
        const auto declared = sql::parseProcedure(object.declaration);
        if (!declared) {
            return {0, object.arguments.count(',') + 1};
        }
        return {std::ranges::count(declared->arguments, QString(), &sql::Argument::defaultValue),
                declared->arguments.size()};
    }

    bool fits(qsizetype count) const { return count == unknownCount || (count >= least && count <= most); }
};

class Runs {
public:
    explicit Runs(const QueryHistory& history)
    {
        for (const PastQuery& query : history.queries) {
            sql::Cursor cursor(query.text);
            if (cursor.accept("CALL")) {
                const QString name = sql::quoteName(cursor.name());
                const auto arguments = cursor.parenthesized();
                const PastQuery*& latest = m_latestCalls[name][arguments ? arguments->size() : unknownCount];
                latest = latest && latest->end >= query.end ? latest : &query;
            } else if (query.succeeded && query.type != u"UNKNOWN") {
                m_workBySession[query.session].insert(query.start, &query);
            }
        }
    }

    // A call that gives only part of the name may be of a namesake elsewhere, which its DML then shows.
    const PastQuery* latestCall(const sql::ObjectName& procedure, const Arity& arity,
                                bool evenPartlyNamed) const
    {
        const QStringList names = {
            procedure.sql(), sql::quoteName(QStringList{procedure.schema, procedure.name}), procedure.name};
        const PastQuery* latest = nullptr;
        for (const QString& name : names.first(evenPartlyNamed ? names.size() : 1)) {
            const CallsByCount calls = m_latestCalls.value(name);
            for (const auto& [count, call] : calls.asKeyValueRange()) {
                latest = arity.fits(count) && (!latest || call->end > latest->end) ? call : latest;
            }
        }
        return latest;
    }

    // `table` is empty to take the DML on any.
    QList<const PastQuery*> workOf(const PastQuery* call, const QString& table) const
    {
        QList<const PastQuery*> work;
        const auto session = call ? m_workBySession.value(call->session) : WorkByStart();
        for (auto entry = session.lowerBound(call ? call->start : 0);
             entry != session.end() && entry.key() <= call->end; ++entry) {
            if (entry.value()->end <= call->end &&
                (table.isEmpty() || mentions(entry.value()->text, table))) {
                work.append(entry.value());
            }
        }
        return work;
    }

private:
    using CallsByCount = QMap<qsizetype, const PastQuery*>;
    using WorkByStart = QMultiMap<qint64, const PastQuery*>;

    QHash<QString, CallsByCount> m_latestCalls;
    QHash<QString, WorkByStart> m_workBySession;
};

void judgeWork(RunEvidence& evidence, const PastQuery& call, const QList<const PastQuery*>& work)
{
    const QString expected = evidence.expected.isEmpty() ? sql::quoteName(call.warehouse) : evidence.expected;
    evidence.ranAt = QDateTime::fromMSecsSinceEpoch(call.start);
    for (const PastQuery* statement : work) {
        if (statement->warehouse.isEmpty()) {
            continue;
        }
        const QString observed = sql::quoteName(statement->warehouse);
        if (!evidence.observed.contains(observed)) {
            evidence.observed.append(observed);
        }
        if (evidence.verdict != Confirmation::Mismatch) {
            evidence.verdict = observed == expected ? Confirmation::Confirmed : Confirmation::Mismatch;
            evidence.queryId = statement->id;
        }
    }
    if (call.failed) {
        evidence.verdict = Confirmation::Failed;
        evidence.queryId = call.id;
        evidence.note = "Its latest run failed.";
    } else if (evidence.verdict == Confirmation::Mismatch) {
        evidence.note = "Push the assignment, then run it again.";
    } else if (evidence.verdict == Confirmation::NoEvidence) {
        evidence.note = "History shows no DML in its latest run.";
    }
}

RunEvidence judgeRow(const ObjectRow& row, const Environment& environment, const Runs& runs,
                     qint64 completeAfter)
{
    RunEvidence evidence{row.fullName, environment.warehouse(row.assignment.value)};
    const sql::ObjectName procedure = generatedName(*row.object, environment, row.nameClashes);
    const QString table = row.loadTemplate.isEmpty() ? QString() : environment.object(row.object->name).sql();
    const Arity arity = Arity::of(*row.object);
    const PastQuery* call = runs.latestCall(procedure, arity, true);
    if (runs.workOf(call, table).isEmpty()) {
        call = runs.latestCall(procedure, arity, false);
    }
    if (call && call->start > completeAfter) {
        judgeWork(evidence, *call, runs.workOf(call, table));
    } else if (completeAfter > 0) {
        evidence.note = "No run since " +
                        QDateTime::fromMSecsSinceEpoch(completeAfter).toString("d MMM, HH:mm") +
                        ". Older history was not read.";
    } else {
        evidence.note = "No run in 7 days that this role can see.";
    }
    return evidence;
}

} // namespace

QString confirmationName(Confirmation verdict)
{
    static constexpr std::array names = {"failed", "mismatch", "confirmed", "no evidence"};
    return names.at(size_t(verdict));
}

QList<RunEvidence> judgeRuns(const QList<ObjectRow>& rows, const Environment& environment,
                             const QueryHistory& history)
{
    const Runs runs(history);
    QList<RunEvidence> judged;
    for (const ObjectRow& row : rows) {
        if (row.hasProcedure()) {
            judged.append(judgeRow(row, environment, runs, history.completeAfter));
        }
    }
    return judged;
}

Result<QList<RunEvidence>> verifyRuns(Connection& connection, const QList<ObjectRow>& rows,
                                      const Environment& environment, const std::stop_token& stop)
{
    const auto first = std::ranges::find_if(rows, &ObjectRow::hasProcedure);
    if (first == rows.end()) {
        return fail("There is no load or wrapper to verify.", "Define a load first.");
    }
    const auto allRan = [&](const QueryHistory& history) {
        const Runs runs(history);
        return std::ranges::all_of(rows, [&](const ObjectRow& row) {
            return !row.hasProcedure() ||
                   judgeRow(row, environment, runs, history.completeAfter).ranAt.isValid();
        });
    };
    TRY_LET(history,
            readQueryHistory(connection, sql::quoteName(environment.object(first->object->name).database),
                             allRan, stop));
    return judgeRuns(rows, environment, history);
}

QString summarize(const QList<RunEvidence>& evidence)
{
    const auto count = [&](Confirmation verdict) {
        return std::ranges::count(evidence, verdict, &RunEvidence::verdict);
    };
    const qsizetype failed = count(Confirmation::Failed);
    return (failed > 0 ? grouped(failed) + " failed, " : QString()) +
           QString("%1 confirmed, %2, %3 with no evidence")
               .arg(grouped(count(Confirmation::Confirmed)),
                    counted(count(Confirmation::Mismatch), "mismatch", "mismatches"),
                    grouped(count(Confirmation::NoEvidence)));
}

bool anyWentWrong(const QList<RunEvidence>& evidence)
{
    return std::ranges::any_of(evidence, [](const RunEvidence& each) {
        return each.verdict == Confirmation::Failed || each.verdict == Confirmation::Mismatch;
    });
}

} // namespace snowdesk
