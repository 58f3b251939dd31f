#include "core/warehouse/lineage/MoveLineage.h"

#include "core/warehouse/assignment/Assignment.h"
#include "core/warehouse/assignment/ScheduledSteps.h"

namespace snowdesk {
namespace {

// Where an object runs, and the move that last marked it. The rest of its comment is no matter here.
QString placement(const QString& warehouse, const QString& comment)
{
    const std::optional<Origin> origin = Origin::markedIn(comment);
    return warehouse + '\n' + (origin ? origin->mark() : QString());
}

QString computeName(const QString& warehouse)
{
    return warehouse.isEmpty() ? "serverless compute" : sql::quoteName(warehouse);
}

class MoveTracer {
public:
    MoveTracer(QList<const CatalogObject*> objects, HeldVersions& versions)
        : m_objects(std::move(objects)), m_versions(versions)
    {
    }

    // `seen` is the placement that the checkout last saw or left, if any.
    QString driftOf(const CatalogObject& object, const QString& seen)
    {
        const std::optional<Origin> origin = Origin::markedIn(object.comment);
        if (!origin) {
            const QString was = seen.section('\n', 0, 0);
            return seen.isEmpty() || was == object.warehouse
                       ? QString()
                       : movedFrom(was, object) + " since this checkout last saw it.";
        }
        if (origin->set != object.warehouse) {
            return seen == placement(object.warehouse, object.comment) ||
                           assignedInTurn(object, *origin, {origin->set, object.warehouse})
                       ? QString()
                       : movedFrom(origin->set, object) + " since " + origin->user + " pushed it.";
        }
        return m_versions.checkout().pushed(*origin) || assignedInTurn(object, *origin, {origin->set})
                   ? QString()
                   : m_versions.checkout().driftFrom(*origin, 0);
    }

private:
    static QString movedFrom(const QString& warehouse, const CatalogObject& object)
    {
        return "Someone moved it from " + computeName(warehouse) + " to " + computeName(object.warehouse);
    }

    // Whether the versions since `origin` assign it these warehouses, in this order.
    bool assignedInTurn(const CatalogObject& object, const Origin& origin, QStringList warehouses)
    {
        for (const QString& id : m_versions.idsSince(origin)) {
            const Assigned& assigned = assignedIn(id);
            if (assigned.warehouses.value(&object) == sql::quoteName(warehouses.first()) ||
                (warehouses.first() == origin.set && assigned.digests.contains(origin.version))) {
                warehouses.removeFirst();
            }
            if (warehouses.isEmpty()) {
                return true;
            }
        }
        return false;
    }

    struct Assigned {
        QStringList digests;
        QHash<const CatalogObject*, QString> warehouses;
    };

    const Assigned& assignedIn(const QString& id)
    {
        if (!m_assigned.contains(id)) {
            const HeldVersions::Version version = m_versions.read(id);
            Assigned& assigned = m_assigned[id] = {version.digests};
            for (const CatalogObject* object : m_objects) {
                assigned.warehouses.insert(
                    object, version.environment.warehouse(warehouseOf(version.project, *object).value));
            }
        }
        return m_assigned[id];
    }

    const QList<const CatalogObject*> m_objects;
    HeldVersions& m_versions;
    QHash<QString, Assigned> m_assigned; // by the version's id
};

} // namespace

Result<QHash<QString, QString>> traceMoves(const ProjectFile& project, const Environment& environment,
                                           const Catalog& live, const QString& account,
                                           HeldVersions& versions)
{
    QList<const CatalogObject*> objects;
    for (const CatalogObject& object : live.objects) {
        if (object.type == ObjectType::Task || object.type == ObjectType::DynamicTable) {
            objects.append(&object);
        }
    }
    MoveTracer tracer(objects, versions);
    QHash<QString, QString> drift;
    QList<std::pair<QString, Checkout::Held>> inPlace;
    for (const CatalogObject* object : std::as_const(objects)) {
        const QString name = environment.object(object->name).sql();
        const QString key = account + ' ' + showing(object->type, environment.object(object->name));
        TRY_LET(seen, versions.checkout().held(key));
        const QString assigned = environment.warehouse(warehouseOf(project, *object).value);
        const QString now = placement(object->warehouse, object->comment);
        if (assigned.isEmpty() || assigned != sql::quoteName(object->warehouse)) {
            drift.insert(name, tracer.driftOf(*object, seen.value(0).digest));
        } else if (seen.value(0).digest != now) {
            inPlace.append({key, {now}});
        }
    }
    TRY(inPlace.isEmpty() ? Status() : versions.checkout().hold(inPlace));
    return drift;
}

Status rememberMoves(const QString& projectRoot, const Plan& plan, const QList<Outcome>& outcomes)
{
    TRY_LET(checkout, Checkout::open(projectRoot));
    const auto placementIn = [](const Definition& side) {
        return placement(destinationOf({.after = side}), side.value_or(QString()));
    };
    QList<std::pair<QString, Checkout::Held>> left;
    for (qsizetype index = 0; index < outcomes.size(); ++index) {
        const bool altered =
            plan.steps[index].action == Action::Alter && outcomes[index].state == StepState::Done;
        const Step step = altered ? plan.steps[index].withText() : Step();
        if (!isMove(step)) {
            continue;
        }
        const QString key = plan.madeFor.account + ' ' + step.probe->sql;
        const QString overwritten = "overwritten " + key;
        if (!step.drift.isEmpty()) {
            left.append({overwritten, {placementIn(step.before)}});
        }
        // Undoing an overwrite brings back what is someone else's.
        if (plan.undoes == 0 || !checkout.hasHeld(overwritten, placementIn(step.after))) {
            left.append({key, {placementIn(step.after)}});
        }
    }
    return left.isEmpty() ? Status() : checkout.hold(left);
}

} // namespace snowdesk
