#pragma once

#include "core/base/Result.h"
#include "core/sql/ObjectType.h"

#include <QMap>
#include <QStringList>

namespace snowdesk {

// Values by the name of their property, which is in lower case.
using Properties = QMap<QString, QString>;

inline const QString warehouseProperty = QStringLiteral("warehouse");

enum class PropertyType { Text, Choice, Flag, Warehouse };

// In the order of PropertyType.
inline const QStringList propertyTypeNames = {"text", "choice", "flag", "warehouse"};

Result<PropertyType> propertyTypeNamed(const QString& name);

// Something that each object can have a value for, as WhereScape RED's extended properties.
struct PropertyDefinition {
    QString name;
    PropertyType type = PropertyType::Text;
    QString defaultValue;
    QStringList choices;
    QStringList objectTypes; // empty for all

    bool appliesTo(const QString& objectType) const
    {
        return objectTypes.isEmpty() || objectTypes.contains(objectType);
    }

    // A value as the project keeps it: a choice as defined, a flag as true or false, a warehouse in SQL form.
    // Blank text gives no value.
    Result<QString> valueFrom(const QString& typed) const;

    bool operator==(const PropertyDefinition&) const = default;
};

// The one that is built in.
inline const PropertyDefinition warehouseDefinition{warehouseProperty, PropertyType::Warehouse};

} // namespace snowdesk
