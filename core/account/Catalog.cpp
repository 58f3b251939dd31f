#include "core/account/Catalog.h"

#include <algorithm>
#include <array>

namespace snowdesk {

QString typeName(ObjectType type)
{
    static const std::array<QString, 4> names = {"table", "task", "dynamic table", "procedure"};
    return names.at(size_t(type));
}

bool isListed(const QString& name, const QList<Warehouse>& warehouses)
{
    return std::ranges::find(warehouses, name, &Warehouse::name) != warehouses.end();
}

QString quotedIfListed(const QString& typed, const QList<Warehouse>& warehouses)
{
    const QString name = typed.trimmed();
    const bool readAsAnother = sql::isPlainName(name.toUpper()) && isListed(name.toUpper(), warehouses);
    return !readAsAnother && isListed(name, warehouses) ? sql::quoteName(name) : typed;
}

QStringList namesakesOf(const QString& warehouse, const QList<Warehouse>& warehouses)
{
    const QString stored = sql::parseName(warehouse).value_or(QStringList()).value(0);
    QStringList namesakes;
    for (const Warehouse& other : warehouses) {
        if (other.name != stored && other.name.compare(stored, Qt::CaseInsensitive) == 0) {
            namesakes.append(sql::quoteName(other.name));
        }
    }
    return namesakes;
}

} // namespace snowdesk
