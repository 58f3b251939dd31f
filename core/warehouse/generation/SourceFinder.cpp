#include "core/warehouse/generation/SourceFinder.h"

#include <QRegularExpression>

#include <algorithm>

namespace snowdesk {
namespace {

bool looksStaged(const sql::ObjectName& name)
{
    static const QRegularExpression word(R"((^|[_.])(STG|STAGE|STAGING|LANDING|LOAD|SRC|SOURCE)([_.]|$))");
    return QString(name.schema + '.' + name.name).toUpper().contains(word);
}

} // namespace

QString stemOf(const QString& table)
{
    static const QRegularExpression prefix("^(H|HUB|L|LNK|LINK|S|SAT|STG|STAGE|LOAD|SRC|RAW|DIM|FACT)_");
    return table.toUpper().remove(prefix);
}

QString vaultKind(const QString& table)
{
    static const QHash<QString, QString> kinds = {{"H", "hub"},        {"HUB", "hub"},   {"L", "link"},
                                                  {"LNK", "link"},     {"LINK", "link"}, {"S", "satellite"},
                                                  {"SAT", "satellite"}};
    return table.contains('_') ? kinds.value(table.section('_', 0, 0).toUpper()) : QString();
}

SourceFinder::SourceFinder(const QList<ObjectRow>& rows)
{
    for (const ObjectRow& row : rows) {
        if (row.object->type == ObjectType::Table && vaultKind(row.object->name.name).isEmpty()) {
            m_byStem[stemOf(row.object->name.name)].append(row.object.get());
            for (const QString& column : row.object->columns.list()) {
                m_byColumn[column].append(row.object.get());
            }
        }
    }
}

const CatalogObject* SourceFinder::sourceFor(const CatalogObject& target) const
{
    // Only tables with a like name, or with the target's rarest column, are compared in full.
    constexpr qsizetype mostCandidates = 100;
    const QStringList columns = target.columns.list();
    const qsizetype itself = vaultKind(target.name.name).isEmpty() ? 1 : 0;
    QList<const CatalogObject*> rarest;
    for (const QString& column : columns) {
        const auto holders = m_byColumn.value(column);
        if (holders.size() > itself && (rarest.isEmpty() || holders.size() < rarest.size())) {
            rarest = holders;
        }
    }
    const QString stem = stemOf(target.name.name);
    const CatalogObject* best = nullptr;
    std::tuple<qsizetype, bool, bool, bool> bestScore;
    for (const CatalogObject* candidate :
         m_byStem.value(stem).mid(0, mostCandidates) + rarest.mid(0, mostCandidates)) {
        const QStringList offered = candidate->columns.list();
        const qsizetype shared =
            std::ranges::count_if(columns, [&](const QString& column) { return offered.contains(column); });
        const std::tuple score(shared, stem.startsWith(stemOf(candidate->name.name)),
                               looksStaged(candidate->name),
                               candidate->name.schemaSql() == target.name.schemaSql());
        const bool backwards = itself > 0 && looksStaged(target.name) && !looksStaged(candidate->name);
        if (candidate->name != target.name && !backwards && 2 * shared >= columns.size() &&
            score > bestScore) {
            best = candidate;
            bestScore = score;
        }
    }
    return best;
}

} // namespace snowdesk
