#include "core/warehouse/generation/KeyProposal.h"

#include "core/warehouse/generation/SourceFinder.h"

#include <QRegularExpression>

namespace snowdesk {
namespace {

const QRegularExpression hashKeyMark("(^|_)(HK|HASH_?KEY)$|^HK_");
const QRegularExpression plainKeyMark("(^|_)(KEY|ID)$");

// CATEGORY, CATEGORIES, H_CATEGORIES and HK_H_CATEGORY all give the same.
QString subjectOf(const QString& name)
{
    static const QRegularExpression ending("(IES|Y|E?S|E)+(?=_|$)");
    return stemOf(name).remove(ending);
}

QStringList keysByName(const CatalogObject& table)
{
    const QStringList columns = table.columns.list();
    const QRegularExpression& mark = columns.filter(hashKeyMark).isEmpty() ? plainKeyMark : hashKeyMark;
    QStringList likely = columns.filter(mark);
    if (likely.size() > 1) {
        likely.removeIf([&](QString column) {
            return !column.remove(mark).isEmpty() && subjectOf(column) != subjectOf(table.name.name);
        });
    }
    return likely.size() == 1 ? likely : QStringList();
}

// A vault's templates add a row for each change of a key. A merge would overwrite those rows.
bool keepsHistory(const CatalogObject& table, const QString& templateName)
{
    return QStringList{"hub", "link", "satellite"}.contains(templateName) ||
           (templateName != u"merge" && !vaultKind(table.name.name).isEmpty());
}

} // namespace

QStringList proposeKeys(const CatalogObject& table, const LoadDefinition& load)
{
    QStringList keys = table.primaryKey.list();
    if (keepsHistory(table, load.templateName)) {
        keys.removeAll(load.loadTime);
        keys.removeAll(load.hashDiff);
    }
    return keys.isEmpty() ? keysByName(table) : keys;
}

} // namespace snowdesk
