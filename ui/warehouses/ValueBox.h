#pragma once

#include "ui/warehouses/Routing.h"

#include <QComboBox>

namespace snowdesk::ui {

// Picks, or takes typed, a value for a property.
class ValueBox : public QComboBox {
    Q_OBJECT

public:
    // `none` is how having no value reads. With `typable`, a warehouse need not be one of the listing's.
    ValueBox(const PropertyDefinition& property, QString none, bool typable);

    // No value at all means that the objects differ.
    void showValue(const Listing& listing, const std::optional<QString>& value);
    void setNone(const QString& none) { m_none = none; }
    QString value() const;
    const PropertyDefinition& definition() const { return m_property; }

signals:
    // The user chose or typed it.
    void committed(const QString& value);

private:
    PropertyDefinition m_property;
    QString m_none;
};

// A combo box that takes the width it is given, however long its items.
QComboBox* choiceBox(const QStringList& items = {});

} // namespace snowdesk::ui
