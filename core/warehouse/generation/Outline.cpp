#include "core/warehouse/generation/Outline.h"

#include <QHashFunctions>

namespace snowdesk {

Outline Outline::of(QStringView body)
{
    constexpr QStringView opening = u"\nBEGIN\n";
    constexpr QStringView use = u"    USE WAREHOUSE ";
    Outline outline;
    body = body.mid(body.indexOf(opening) + opening.size());
    if (const qsizetype end = body.indexOf(u";\n\n"); body.startsWith(use) && end > 0) {
        outline.warehouse = body.first(end).sliced(use.size()).toString();
        body = body.sliced(end + 3);
    }
    outline.statements = qHash(body.left(body.indexOf(u"call_result")));
    return outline;
}

QString Outline::changeTo(const Outline& wanted) const
{
    const auto named = [](const QString& name) { return name.isEmpty() ? "the caller's warehouse" : name; };
    const bool sameWork = statements == wanted.statements;
    if (warehouse != wanted.warehouse) {
        return (warehouse.isEmpty() ? "The caller's warehouse" : warehouse) + " to " +
               named(wanted.warehouse) + (sameWork ? "." : ", and its SQL changes.");
    }
    return (sameWork ? "The text around its SQL changes" : "Its SQL changes") +
           (". It stays on " + named(warehouse)) + '.';
}

} // namespace snowdesk
