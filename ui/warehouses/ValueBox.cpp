#include "ui/warehouses/ValueBox.h"

#include "ui/warehouses/WarehouseStrip.h"

#include <QLineEdit>

namespace snowdesk::ui {

ValueBox::ValueBox(const PropertyDefinition& property, QString none, bool typable)
    : m_property(property), m_none(std::move(none))
{
    setSizeAdjustPolicy(AdjustToMinimumContentsLengthWithIcon);
    setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Fixed);
    setPlaceholderText("Several");
    setEditable(property.type == PropertyType::Text || (typable && property.type == PropertyType::Warehouse));
    setInsertPolicy(NoInsert);
    if (property.type == PropertyType::Text) {
        setCompleter(nullptr); // or "eu" would turn back into the present "Europe"
    }
    connect(this, &QComboBox::activated, this, [this] { emit committed(value()); });
    if (isEditable()) {
        connect(lineEdit(), &QLineEdit::editingFinished, this, [this] {
            if (lineEdit()->isModified()) {
                lineEdit()->setModified(false);
                emit committed(value());
            }
        });
    }
}

void ValueBox::showValue(const Listing& listing, const std::optional<QString>& value)
{
    // A listing can land at any moment, and must not disturb typing.
    if (isEditable() && hasFocus() && (lineEdit()->isModified() || value == currentText())) {
        return;
    }
    clear();
    addItem(isEditable() ? "" : m_none, QString(""));
    for (const QString& choice :
         m_property.type == PropertyType::Flag ? QStringList{"true", "false"} : m_property.choices) {
        addItem(choice, choice);
    }
    for (const WarehouseShare& share :
         m_property.type == PropertyType::Warehouse ? listing.warehouses : QList<WarehouseShare>()) {
        addItem(isEditable() ? share.name
                             : share.name + " · " + warehouseState(share, listing.catalog != nullptr),
                share.name);
    }
    if (value && findData(*value) < 0) {
        addItem(*value, *value);
    }
    setCurrentIndex(value ? findData(*value) : -1);
    if (isEditable()) {
        lineEdit()->setPlaceholderText(value ? m_none : placeholderText());
    }
}

QString ValueBox::value() const
{
    return isEditable() ? currentText() : currentData().toString();
}

QComboBox* choiceBox(const QStringList& items)
{
    auto* box = new QComboBox;
    box->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    box->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Fixed);
    box->addItems(items);
    return box;
}

} // namespace snowdesk::ui
