#include "ui/warehouses/AssignmentPane.h"

#include "ui/warehouses/LoadDialog.h"
#include "ui/warehouses/ValueBox.h"
#include "ui/widgets/Abridged.h"
#include "ui/widgets/Controls.h"
#include "ui/widgets/Layout.h"
#include "ui/widgets/SqlEditor.h"
#include "ui/widgets/StateView.h"

#include <QFormLayout>

namespace snowdesk::ui {
namespace {

QString effectOf(const ObjectRow& row, const Environment& environment)
{
    const bool assigned = !row.assignment.value.isEmpty();
    const QString where = environment.warehouse(row.assignment.value) +
                          (row.assignment.own ? "" : ", by " + row.assignment.source());
    if (row.object->type == ObjectType::Procedure) {
        return assigned ? QString("It is left as it is. Call %1 instead: that switches to %2, and calls it.")
                              .arg(generatedName(*row.object, environment, row.nameClashes).name +
                                       row.object->arguments,
                                   where)
                        : "Runs on its caller's warehouse. Assigning one adds a wrapper to call instead.";
    }
    if (row.object->type != ObjectType::Table) {
        return assigned ? "Runs on " + where + ", once pushed. The plan checks that its owner may use that."
                        : "Keeps the warehouse that it has in the account.";
    }
    if (row.loadTemplate.isEmpty()) {
        return "It has no load yet, so nothing runs for it.";
    }
    return assigned ? "Switches to " + where + ", then restores the caller's."
                    : "Loads on the warehouse of whoever calls the procedure.";
}

} // namespace

AssignmentPane::AssignmentPane(Routing& routing)
    : m_routing(routing), m_title(new ElidedLabel(Type::Heading)),
      m_subtitle(new ElidedLabel(Type::Body, Tone::Neutral)),
      m_warehouse(new ValueBox(warehouseDefinition, "No warehouse of its own", false)),
      m_effect(named(paragraph({}, Tone::Neutral), "assignmentEffect")), m_propertyForm(new QFormLayout),
      m_editLoad(button("editLoad", "Edit load…")), m_regenerate(button("regenerateSelected", "Regenerate")),
      m_run(button("runSelected", "Run", "play")),
      m_procedure(new SqlEditor("loadProcedure", "Generated procedure")),
      m_preview(new StateView("loadProcedureState", m_procedure))
{
    m_warehouse->setObjectName("warehouseChoice");
    m_warehouse->setAccessibleName("Warehouse");
    m_run->setToolTip(
        "Call what was last pushed, then check its warehouse in query history. This uses credits.");
    setLayout(padded(column({column({m_title, m_subtitle}, 2),
                             m_warehouse,
                             m_effect,
                             m_propertyForm,
                             row({m_editLoad, m_regenerate, m_run, Stretch()}),
                             {m_preview, 1}}),
                     pageMargin, 12));
    connect(m_warehouse, &ValueBox::committed, this,
            [this](const QString& value) { m_routing.assign(m_names, warehouseProperty, value); });
    connect(m_editLoad, &QPushButton::clicked, this, [this] { new LoadDialog(m_routing, m_names, this); });
    connect(m_regenerate, &QPushButton::clicked, this, [this] { emit regenerateAsked(m_names); });
    connect(m_run, &QPushButton::clicked, this, [this] { emit runAsked(m_names); });
}

void AssignmentPane::showSelection(const QStringList& names, const ObjectRow& first, bool mixed)
{
    const Listing& listing = *m_routing.listing();
    m_names = names;
    const bool single = names.size() == 1;
    m_title->setText(selectionTitle(listing, names));
    m_subtitle->setText(single ? listing.environment.object(first.object->name).schemaSql()
                               : "What you choose applies to all of them");
    setAbridged(m_effect, single ? effectOf(first, listing.environment) : QString(), 32);
    m_effect->setVisible(single);
    const QString own = first.assignment.own ? first.assignment.value : QString("");
    m_warehouse->showValue(listing, mixed ? std::nullopt : std::optional(own));
    m_editLoad->setText(QString(first.loadTemplate.isEmpty() ? "Define load" : "Edit load") +
                        (single ? "…" : "s…"));
    m_editLoad->setVisible(!single || first.object->type == ObjectType::Table);
    m_regenerate->setVisible(!single || first.hasProcedure());
    m_run->setVisible(!single || first.hasProcedure());
    showProperties(first);
    showProcedure(first);
}

void AssignmentPane::showProperties(const ObjectRow& first)
{
    const Listing& listing = *m_routing.listing();
    if (m_properties != listing.settings().properties) {
        m_properties = listing.settings().properties;
        while (m_propertyForm->rowCount() > 0) {
            m_propertyForm->removeRow(0);
        }
        for (const PropertyDefinition& property : std::as_const(m_properties)) {
            auto* box = new ValueBox(property, "None of its own", false);
            box->setObjectName("property_" + property.name);
            box->setAccessibleName(property.name);
            m_propertyForm->addRow(mutedLabel(property.name), box);
            connect(box, &ValueBox::committed, this, [this, box](const QString& value) {
                m_routing.assign(m_names, box->definition().name, value);
            });
        }
    }
    const bool single = m_names.size() == 1;
    for (int line = 0; line < m_properties.size(); ++line) {
        auto* box = qobject_cast<ValueBox*>(m_propertyForm->itemAt(line, QFormLayout::FieldRole)->widget());
        const Assignment assignment = assignmentOf(listing.settings(), *first.object, m_properties[line]);
        const bool inherited = !assignment.own && !assignment.value.isEmpty();
        box->setNone(single && inherited ? assignment.value + ", by " + assignment.source()
                                         : "None of its own");
        box->showValue(listing, single ? std::optional(inherited ? "" : assignment.value) : std::nullopt);
        m_propertyForm->setRowVisible(line,
                                      !single || m_properties[line].appliesTo(typeName(first.object->type)));
    }
}

void AssignmentPane::showProcedure(const ObjectRow& row)
{
    const Listing& listing = *m_routing.listing();
    // A long table shows its former rows for a moment after an edit.
    const Generation generation =
        generateProcedures(listing.settings(), listing.environment, listing.named({row.fullName}));
    if (const Status generated = requireNoErrors(generation.diagnostics); !generated) {
        m_preview->showFailed("It cannot be generated", generated.error());
    } else if (generation.procedures.isEmpty()) {
        const bool scheduled =
            row.object->type == ObjectType::Task || row.object->type == ObjectType::DynamicTable;
        m_preview->showEmpty(
            "code-slash", "No procedure",
            scheduled ? "A " + typeName(row.object->type) + " holds its warehouse itself."
                      : "Snowdesk generates one for each load, and for each procedure with a warehouse.");
    } else {
        m_procedure->setCode(generation.procedures.first().replaceStatement());
        m_preview->showContent();
    }
}

} // namespace snowdesk::ui
