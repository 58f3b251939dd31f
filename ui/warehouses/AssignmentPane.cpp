#include "ui/warehouses/AssignmentPane.h"

#include "core/base/Text.h"
#include "core/workspace/Objects.h"
#include "ui/widgets/Controls.h"
#include "ui/widgets/Layout.h"
#include "ui/widgets/SqlEditor.h"
#include "ui/widgets/StateView.h"

#include <QComboBox>

namespace snowdesk::ui {
namespace {

QString effectOf(const ObjectRow& row)
{
    const QString byRule = row.assignment.source.startsWith("rule") ? ", by " + row.assignment.source : "";
    if (row.object.type != ObjectType::Table) {
        return row.assignment.warehouse.isEmpty() ? "Keeps the warehouse that it has in the account."
                                                  : "Runs on " + row.warehouse() + byRule + ", once pushed.";
    }
    if (row.loadTemplate.isEmpty()) {
        return "The project defines no load for this table, so nothing runs for it.";
    }
    return row.warehouse().isEmpty()
               ? "Loads on the warehouse of whoever calls the procedure."
               : "Switches to " + row.warehouse() + byRule + ", then restores the caller's.";
}

} // namespace

AssignmentPane::AssignmentPane(Document& document)
    : m_document(document), m_title(new ElidedLabel(Type::Heading)),
      m_subtitle(new ElidedLabel(Type::Body, Tone::Neutral)), m_warehouse(new QComboBox),
      m_effect(paragraph({}, Tone::Neutral)), m_procedure(new SqlEditor("loadProcedure", "Load procedure")),
      m_preview(new StateView("loadProcedureState", m_procedure))
{
    m_warehouse->setObjectName("warehouseChoice");
    m_warehouse->setAccessibleName("Warehouse");
    m_warehouse->setPlaceholderText("Several");
    m_warehouse->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    setLayout(padded(column({column({m_title, m_subtitle}, 2),
                             Space{4},
                             label("Warehouse", Type::Strong),
                             m_warehouse,
                             m_effect,
                             Space{4},
                             label("Load procedure", Type::Strong),
                             {m_preview, 1}})));
    connect(m_warehouse, &QComboBox::activated, this, &AssignmentPane::assignChosen);
}

void AssignmentPane::showSelection(const QStringList& names, const ObjectRow& first, bool mixed)
{
    m_names = names;
    const bool single = names.size() == 1;
    m_title->setText(single ? first.object.name.name : counted(names.size(), "object"));
    m_subtitle->setText(single ? first.object.name.schemaSql() : "The choice below applies to all of them");
    m_effect->setText(single ? effectOf(first) : QString());
    m_effect->setVisible(single);
    listWarehouses(first.assignment.source == u"object" ? first.assignment.warehouse : QString(), mixed);
    showProcedure(first);
}

void AssignmentPane::listWarehouses(const QString& own, bool mixed)
{
    m_warehouse->clear();
    m_warehouse->addItem("None of its own", QString(""));
    if (const auto& catalog = m_document.account.catalog()) {
        for (const Warehouse& warehouse : catalog->warehouses) {
            m_warehouse->addItem(
                QStringList{warehouse.name, warehouse.size, warehouse.state.toLower()}.join("  ·  "),
                sql::quoteName(warehouse.name));
        }
    }
    if (m_warehouse->findData(own) < 0) {
        m_warehouse->addItem(own, own);
    }
    m_warehouse->setCurrentIndex(mixed ? -1 : m_warehouse->findData(own));
}

void AssignmentPane::showProcedure(const ObjectRow& row)
{
    const GeneratedLoads loads =
        generateLoads(m_document.project.current()->settings, QStringList{row.fullName});
    if (const Status generated = firstError(loads.diagnostics); !generated) {
        m_preview->showFailed("It cannot be generated", generated.error());
    } else if (loads.procedures.isEmpty()) {
        m_preview->showEmpty("code-slash", "None",
                             row.object.type == ObjectType::Table
                                 ? "Only tables with a load definition have one."
                                 : "A " + typeName(row.object.type) + " holds its warehouse itself.");
    } else {
        m_procedure->setCode(loads.procedures.first().replaceStatement());
        m_preview->showContent();
    }
}

void AssignmentPane::assignChosen(int index)
{
    const QString warehouse = m_warehouse->itemData(index).toString();
    const QString what = m_title->text();
    m_document.project.edit(warehouse.isEmpty() ? "Unassign " + what : "Assign " + what + " to " + warehouse,
                            [names = m_names, warehouse](const Project& project) {
                                return assignWarehouse(project, names, warehouse);
                            });
}

} // namespace snowdesk::ui
