#include "ui/migration/AssessPane.h"

#include "ui/widgets/Controls.h"
#include "ui/widgets/Layout.h"
#include "ui/widgets/StateView.h"

#include <QDoubleSpinBox>
#include <QFormLayout>

namespace snowdesk::ui {
namespace {

QList<Line> hazardLines(const migration::TableState& table)
{
    QList<Line> lines;
    for (const migration::Hazard& hazard :
         hazardsOf(table.evidence.shape.value_or(migration::TableShape()))) {
        lines.append({hazard.column + '\n' + hazard.code,
                      {{.text = hazard.column + "  ·  " + hazard.type,
                        .pill = hazard.keptByTransform ? "a transform avoids it" : "check the writer",
                        .pillTone = hazard.keptByTransform ? Tone::Accent : Tone::Warning,
                        .detail = hazard.change,
                        .toolTip = hazard.change}}});
    }
    return lines;
}

QWidget* differenceTable()
{
    auto* table = new LineTable("architectureTable", "How the architectures differ",
                                {{"", 16}, {"Classic", 0}, {"High-performance", 0}});
    QList<Line> lines;
    for (const auto& [area, classic, highPerformance] : migration::architectureDifferences()) {
        lines.append({area, {Cell::muted(area), {classic}, {highPerformance}}});
    }
    table->lines().setRows(lines);
    return table;
}

} // namespace

AssessPane::AssessPane(const MigrationContext& context)
    : PhasePane(context, migration::Phase::Assess),
      m_hazards(new LineTable("hazardTable", "Silent data changes", {{"Column", 0}})),
      m_hazardState(new StateView("hazardState", m_hazards)),
      m_estimate(named(label({}, Type::Strong), "costEstimate"))
{
    m_hazards->showAsList();
    QWidget* tabs = tabWidget("assessTabs", "What would change",
                              {{"Silent data changes", m_hazardState},
                               {"How they differ", differenceTable()},
                               {"Cost", createCostForm()}});
    setLayout(column({paragraph("The same rows can be stored differently, with no error. Review what applies "
                                "before you choose a pipe.",
                                Tone::Neutral),
                      {tabs, 1}}));
}

QWidget* AssessPane::createCostForm()
{
    using migration::Costs;
    auto* form = new QFormLayout;
    form->setHorizontalSpacing(pageMargin);
    const auto add = [&](const char* name, const QString& caption, int decimals, double Costs::* member) {
        auto* field = named(new QDoubleSpinBox, name, caption);
        field->setDecimals(decimals);
        field->setRange(0, 1e9);
        QLabel* text = mutedLabel(caption);
        text->setMinimumHeight(rowHeight());
        field->setFixedWidth(field->fontMetrics().horizontalAdvance('0') * 15);
        form->addRow(text, field);
        m_costFields.append({field, member});
        connect(field, &QDoubleSpinBox::valueChanged, this,
                [this] { m_estimate->setText(costComparison(typedCosts())); });
        connect(field, &QDoubleSpinBox::editingFinished, this, [this] {
            context().edit(
                [costs = typedCosts()](const Project& project) { return setCosts(project, costs); });
        });
    };
    add("costVolume", "Uncompressed GB a month", 1, &Costs::gigabytes);
    add("costRate", "Credits per GB", 5, &Costs::creditsPerGigabyte);
    add("costClients", "Classic clients, running all month", 1, &Costs::classicClients);
    add("costCompute", "Classic compute, in credits a month", 2, &Costs::classicCompute);
    return panel(
        padded(column({form, Space(), m_estimate,
                       paragraph("One estimate for the whole project. Check the rate against your "
                                 "contract. A classic client costs 0.01 credits an hour; its compute "
                                 "is in METERING_HISTORY.",
                                 Tone::Neutral),
                       Stretch()}),
               0, 12),
        "surface");
}

migration::Costs AssessPane::typedCosts() const
{
    migration::Costs costs;
    for (const auto& [field, member] : m_costFields) {
        costs.*member = field->value();
    }
    return costs;
}

void AssessPane::refresh()
{
    const migration::Costs& costs = context().watch.progress().costs;
    if (const auto before = std::exchange(m_shownCosts, costs); before != costs) {
        for (const auto& [field, member] : m_costFields) {
            // Setting what a field already had would wipe out what the user is typing there.
            if (!before || (*before).*member != costs.*member) {
                field->setValue(costs.*member);
            }
        }
    }
    fill(m_hazards, hazardLines);
    const auto unread = [](const migration::TableState& table) { return !table.evidence.shape; };
    const auto flagged = [](const migration::TableState& table) { return !hazardLines(table).isEmpty(); };
    if (std::ranges::any_of(tables(), flagged)) {
        m_hazardState->showContent();
    } else if (std::ranges::any_of(tables(), unread)) {
        m_hazardState->showEmpty("table", "The columns have not been read", "They come from the account.");
    } else {
        m_hazardState->showEmpty("check-circle", "No known change",
                                 "No column has a type or a default that is affected.", {}, Tone::Success);
    }
}

} // namespace snowdesk::ui
