#include "core/account/Catalog.h"

#include <algorithm>

namespace snowdesk {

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
