#pragma once

#include "ui/warehouses/ObjectModel.h"
#include "ui/warehouses/Routing.h"
#include "ui/widgets/Dialog.h"

class QComboBox;
class QLabel;
class QLineEdit;

namespace snowdesk::ui {

class ValueBox;

// Edits a rule, and lists what it matches as the user types. It opens when created.
class RuleDialog : public Dialog {
    Q_OBJECT

public:
    // A negative `index` adds one.
    RuleDialog(Routing& routing, int index, QWidget* parent);

private:
    void addRange(const QString& name, const QString& caption, const SizeRange& range,
                  const QString& example);
    Result<Rule> typedRule() const;
    void showMatches();

    QLineEdit* m_name;
    QLineEdit* m_schema;
    QComboBox* m_type;
    QList<QLineEdit*> m_limits; // least and most rows, then bytes
    QList<ValueBox*> m_values;
    QLabel* m_count;
    ObjectModel* m_matches;
};

} // namespace snowdesk::ui
