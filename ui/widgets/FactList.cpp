#include "ui/widgets/FactList.h"

#include "ui/widgets/Controls.h"

#include <QFormLayout>

namespace snowdesk::ui {

FactList::FactList(const QString& name) : m_form(new QFormLayout(this))
{
    setObjectName(name);
    m_form->setContentsMargins({});
    m_form->setHorizontalSpacing(16);
    m_form->setVerticalSpacing(6);
}

void FactList::setFacts(QList<std::pair<QString, QString>> facts)
{
    facts.removeIf([](const auto& fact) { return fact.second.isEmpty(); });
    while (m_form->rowCount() > facts.size()) {
        m_form->removeRow(m_form->rowCount() - 1);
    }
    for (int line = 0; line < facts.size(); ++line) {
        if (line == m_form->rowCount()) {
            m_form->addRow(mutedLabel(), new ElidedLabel);
        }
        labelAt(line, true)->setText(facts[line].first);
        labelAt(line, false)->setText(facts[line].second);
    }
}

QString FactList::value(const QString& name) const
{
    for (int line = 0; line < m_form->rowCount(); ++line) {
        if (labelAt(line, true)->text() == name) {
            return labelAt(line, false)->text();
        }
    }
    return {};
}

QLabel* FactList::labelAt(int line, bool name) const
{
    return static_cast<QLabel*>(
        m_form->itemAt(line, name ? QFormLayout::LabelRole : QFormLayout::FieldRole)->widget());
}

} // namespace snowdesk::ui
