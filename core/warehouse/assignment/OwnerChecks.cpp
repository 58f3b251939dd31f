#include "core/warehouse/assignment/OwnerChecks.h"

#include "core/account/AccountErrors.h"
#include "core/account/CatalogReader.h"
#include "core/account/CatalogRows.h"
#include "core/base/Parallel.h"
#include "core/warehouse/assignment/ScheduledSteps.h"

namespace snowdesk {
namespace {

Diagnostic lackingGrant(const CatalogObject& object, const QString& consequence, const QString& privilege)
{
    return {"owner-lacks-grant",
            Severity::Error,
            QString("%1, because its owner %2 lacks %3.").arg(consequence, object.owner, privilege),
            "Run GRANT " + privilege + " TO ROLE " + sql::quoteName(object.owner) + ", and plan again.",
            {},
            object.fullName()};
}

// A move or a suspend of an undo, with its object as it is now.
struct Touched {
    qsizetype index = 0;
    CatalogObject object;
    QString destination;
};

Result<QList<Touched>> readTouched(const Plan& undo, Connection& connection, const std::stop_token& stop)
{
    QList<qsizetype> indexes;
    for (qsizetype index = 0; index < undo.steps.size(); ++index) {
        if (undo.steps[index].action == Action::Alter || undo.steps[index].action == Action::Suspend) {
            indexes.append(index);
        }
    }
    return mapParallel(indexes, connection.width(), [&](qsizetype index) -> Result<Touched> {
        const Step step = undo.steps[index].withText();
        TRY_LET(shown, step.probe ? unlessRefused(connection.read(step.probe->sql, stop))
                                  : std::optional<ResultSet>());
        const auto row = shown ? shown->rowNamed(step.probe->row) : std::nullopt;
        // A dynamic table's row has a task's columns for its name, owner and warehouse.
        return Touched{index, row ? objectInRow(ObjectType::Task, *shown, *row).value() : CatalogObject(),
                       destinationOf(step)};
    });
}

} // namespace

std::optional<Diagnostic> ownerCannotUse(const CatalogObject& object, const QString& warehouse,
                                         const RoleGrants& grants)
{
    if (grants.mayUse(object.owner, warehouse) == false) {
        return lackingGrant(object, object.fullName() + " is not moved",
                            "USAGE ON WAREHOUSE " + sql::quoteName(warehouse));
    }
    return std::nullopt;
}

std::optional<Diagnostic> ownerCannotResume(const CatalogObject& root, bool moves,
                                            const QList<Warehouse>& visible, const RoleGrants& grants)
{
    const QString consequence = "No task of " + root.fullName() + " is moved. It could not be resumed";
    if (grants.mayExecuteTasks(root.owner) == false) {
        return lackingGrant(root, consequence, "EXECUTE TASK ON ACCOUNT");
    }
    // Grants on a warehouse that the role cannot see may be left out of what it is shown.
    if (!moves && isListed(root.warehouse, visible) && grants.mayUse(root.owner, root.warehouse) == false) {
        return lackingGrant(root, consequence, "USAGE ON WAREHOUSE " + sql::quoteName(root.warehouse));
    }
    return std::nullopt;
}

Result<Plan> withoutUnrunnableMoves(Plan undo, Connection& connection, const std::stop_token& stop)
{
    TRY_LET(touched, readTouched(undo, connection, stop));
    QStringList owners;
    for (const Touched& each : std::as_const(touched)) {
        owners.append(each.object.owner);
    }
    RoleGrants grants;
    TRY(grants.read(connection, owners, stop));
    TRY_LET(visible, touched.isEmpty() ? QList<Warehouse>() : readWarehouses(connection, stop));

    QSet<qsizetype> leftOut;
    QSet<QString> moved;
    // Backwards, so that a suspend is judged after the moves that it is for.
    std::ranges::reverse(touched);
    for (const Touched& each : std::as_const(touched)) {
        const PlannedStep& step = undo.steps[each.index];
        std::optional<Diagnostic> problem;
        if (step.action == Action::Suspend) {
            problem = ownerCannotResume(each.object, moved.contains(step.object), visible, grants);
        } else if (isListed(each.destination, visible)) {
            problem = ownerCannotUse(each.object, each.destination, grants);
        }
        if (problem) {
            undo.diagnostics.append(*problem);
            leftOut.insert(each.index);
        } else {
            moved.insert(step.object);
        }
    }
    if (leftOut.isEmpty()) {
        return undo;
    }
    // A suspend and its resume come along with the moves that remain between them.
    QList<qsizetype> chosen;
    for (qsizetype index = 0; index < undo.steps.size(); ++index) {
        const PlannedStep& step = undo.steps[index];
        if (std::ranges::any_of(step.needs, [&](qsizetype needed) { return leftOut.contains(needed); })) {
            leftOut.insert(index);
        } else if (!leftOut.contains(index) && step.action != Action::Suspend) {
            chosen.append(index);
        }
    }
    Plan rest = undo.subset(chosen);
    rest.diagnostics = undo.diagnostics;
    return rest;
}

} // namespace snowdesk
