#include "core/project/Property.h"

#include "core/project/TypedNames.h"

namespace snowdesk {

Result<PropertyType> propertyTypeNamed(const QString& name)
{
    const qsizetype index = propertyTypeNames.indexOf(name.toLower());
    if (index < 0) {
        return fail(name + " is not a type of property.",
                    "Choose one of: " + propertyTypeNames.join(", ") + '.');
    }
    return PropertyType(index);
}

Result<QString> PropertyDefinition::valueFrom(const QString& typed) const
{
    static const QStringList on = {"true", "yes", "y", "1", "x"};
    static const QStringList off = {"false", "no", "n", "0"};
    const QString value = typed.trimmed();
    if (value.isEmpty() || type == PropertyType::Text) {
        return value;
    }
    if (type == PropertyType::Warehouse) {
        return singleName(value);
    }
    if (type == PropertyType::Flag) {
        if (!(on + off).contains(value.toLower())) {
            return fail(QString("%1 is not a value of the flag %2.").arg(value, name),
                        "Write true or false.");
        }
        return QString(on.contains(value.toLower()) ? "true" : "false");
    }
    for (const QString& choice : choices) {
        if (choice.compare(value, Qt::CaseInsensitive) == 0) {
            return choice;
        }
    }
    return fail(QString("%1 is not a value of %2.").arg(value, name),
                "Choose one of: " + choices.join(", ") + '.');
}

} // namespace snowdesk
