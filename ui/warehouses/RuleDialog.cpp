#include "ui/warehouses/RuleDialog.h"

#include "core/base/Text.h"
#include "core/warehouse/assignment/SettingsEdits.h"
#include "ui/warehouses/ValueBox.h"
#include "ui/widgets/Controls.h"
#include "ui/widgets/Layout.h"
#include "ui/widgets/TableView.h"

namespace snowdesk::ui {

RuleDialog::RuleDialog(Routing& routing, int index, QWidget* parent)
    : Dialog("rule", index < 0 ? "New rule" : "Rule " + QString::number(index + 1), "Save", parent),
      m_name(addField("ruleName", "Name", lineEdit("Any, or a pattern such as H_*"))),
      m_schema(addField("ruleSchema", "Schema", lineEdit("Any, or a pattern such as RAW_*"))),
      m_type(addField("ruleType", "Type", choiceBox(QStringList("any but a procedure") + objectTypeNames))),
      m_count(named(label({}, Type::Strong), "ruleMatchCount")), m_matches(createObjectModel(routing, this))
{
    const Listing& listing = *routing.listing();
    const Rule former = listing.settings().rules.value(index);
    m_name->setText(former.name);
    m_schema->setText(former.schema);
    m_type->setCurrentIndex(int(objectTypeNames.indexOf(former.type)) + 1);
    addRange("ruleRows", "Rows", former.rows, "2.5M");
    addRange("ruleBytes", "Bytes", former.bytes, "10 GB");
    for (const PropertyDefinition& property : listing.settings().allProperties()) {
        m_values.append(addField("rule_" + property.name, "Set " + property.name,
                                 new ValueBox(property, "Not set by this rule", true)));
        m_values.last()->showValue(listing, former.properties.value(property.name, ""));
    }
    auto* table = new TableView("ruleMatches", "Matching objects", m_matches);
    table->setSelectionMode(QAbstractItemView::NoSelection);
    addWidget(m_count);
    addWidget(table);
    resize(780, 640);

    for (QLineEdit* field : m_limits + QList{m_name, m_schema}) {
        connect(field, &QLineEdit::textChanged, this, &RuleDialog::showMatches);
    }
    connect(m_type, &QComboBox::currentIndexChanged, this, &RuleDialog::showMatches);
    connect(table, &TableView::updated, this,
            [this] { m_count->setText("Matches " + counted(m_matches->rowCount(), "object")); });
    showMatches();
    routing.follow(this, [this, &routing] { m_matches->setRows(routing.listing()->rows); });

    ask([this, &routing, index, former] {
        routing.change(
            index < 0 ? "Add a rule" : "Edit a rule",
            [typed = typedRule(), index, former,
             listing = routing.listing()](ProjectFile& settings) -> Status {
                TRY(typed);
                Rule rule = *typed;
                for (auto [property, value] : rule.properties.asKeyValueRange()) {
                    value = meantValue(settings, property, value, listing->accountWarehouses());
                }
                if (index >= 0 && settings.rules.value(index) != former) {
                    return fail("The rules have changed meanwhile.", "Close this and open the rule again.");
                }
                (index < 0 ? settings.rules.emplace_back() : settings.rules[index]) = rule;
                return {};
            },
            this);
    });
}

void RuleDialog::addRange(const QString& name, const QString& caption, const SizeRange& range,
                          const QString& example)
{
    const auto limit = [&](const QString& end, const std::optional<qint64>& value) {
        QLineEdit* field =
            lineEdit("At " + end.toLower() + ", such as " + example, value ? grouped(*value) : QString());
        return m_limits.emplace_back(named(field, name + end, caption + ", at " + end.toLower()));
    };
    addField(name, caption, panel(row({limit("Least", range.least), limit("Most", range.most)})));
}

Result<Rule> RuleDialog::typedRule() const
{
    Rule rule{m_schema->text().trimmed(), m_name->text().trimmed(),
              objectTypeNames.value(m_type->currentIndex() - 1)};
    const std::array limits = {&rule.rows.least, &rule.rows.most, &rule.bytes.least, &rule.bytes.most};
    for (qsizetype index = 0; index < m_limits.size(); ++index) {
        TRY_LET(limit, parseSizeLimit(m_limits[index]->text()));
        *limits.at(size_t(index)) = limit;
    }
    for (const ValueBox* box : m_values) {
        rule.properties.insert(box->definition().name, box->value());
    }
    return rule;
}

void RuleDialog::showMatches()
{
    const Result<Rule> rule = typedRule();
    if (!rule) {
        return m_count->setText(rule.error().text());
    }
    m_count->setText("Matches " + counted(m_matches->rowCount(), "object"));
    m_matches->setFilter([rule = *rule](const ObjectRow& row) { return matches(rule, *row.object); });
}

} // namespace snowdesk::ui
