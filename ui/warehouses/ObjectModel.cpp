#include "ui/warehouses/ObjectModel.h"

#include "core/base/Text.h"
#include "ui/warehouses/Routing.h"

namespace snowdesk::ui {
namespace {

Cell nameCell(const ObjectRow& row, bool outOfDate)
{
    static constexpr std::array icons = {"table", "clock-history", "arrow-repeat", "braces"};
    return {.text = row.object->name.name + row.object->arguments,
            .pill = outOfDate ? "out of date" : "",
            .pillTone = Tone::Warning,
            .icon = icons.at(size_t(row.object->type)),
            .toolTip = row.fullName};
}

// 118M, which leaves the room to the name.
Cell rowsCell(const ObjectRow& row)
{
    static constexpr std::array units = {"", "k", "M", "B", "T"};
    if (row.object->rows < 0) {
        return {};
    }
    auto amount = double(row.object->rows);
    size_t unit = 0;
    for (; amount >= 999.5 && unit + 1 < units.size(); ++unit) {
        amount /= 1000;
    }
    return {.text = QString::number(amount, 'f', unit > 0 && amount < 9.95 ? 1 : 0) + units.at(unit),
            .tone = Tone::Neutral,
            .toolTip = counted(row.object->rows, "row")};
}

QString kindOf(const ObjectRow& row)
{
    return row.loadTemplate.isEmpty() ? typeName(row.object->type) : row.loadTemplate;
}

Cell warehouseCell(const ObjectRow& row)
{
    if (!row.assignment.value.isEmpty()) {
        return Cell::status(row.warehouse(), Tone::Accent);
    }
    return row.warehouse().isEmpty()
               ? Cell::muted(row.object->type == ObjectType::Task && row.inAccount ? "serverless" : "–")
               : Cell::status(row.warehouse(), Tone::Neutral);
}

} // namespace

ObjectModel* createObjectModel(const Routing& routing, QObject* parent)
{
    const auto name = [](const ObjectRow& row) -> const QString& { return row.object->name.name; };
    const auto rows = [](const ObjectRow& row) { return row.object->rows; };
    return new ObjectModel(
        &ObjectRow::fullName,
        {{"Object", 0,
          [&routing](const ObjectRow& row) {
              return nameCell(row, routing.outOfDate().contains(row.fullName));
          },
          ObjectModel::by(name)},
         {"Schema", 10,
          [&routing](const ObjectRow& row) {
              // Rows are in the order of their full names.
              const QList<ObjectRow>& all = routing.listing()->rows;
              const bool oneDatabase =
                  all.isEmpty() || all.first().object->name.database == all.last().object->name.database;
              return Cell{.text =
                              (oneDatabase ? "" : row.object->name.database + '.') + row.object->name.schema,
                          .tone = Tone::Neutral,
                          .toolTip = row.object->name.schemaSql()};
          },
          ObjectModel::by(&ObjectRow::fullName)},
         {"Kind", 11, [](const ObjectRow& row) { return Cell::muted(kindOf(row)); }, ObjectModel::by(kindOf)},
         {"Rows", 5, rowsCell, ObjectModel::by(rows), true},
         {"Warehouse", 15, warehouseCell, ObjectModel::by(&ObjectRow::warehouse)},
         {"Set by", 7, [](const ObjectRow& row) { return Cell::muted(row.warehouseSource()); },
          ObjectModel::by(&ObjectRow::warehouseSource)}},
        parent);
}

ObjectModel::Filter objectFilter(const QString& search)
{
    if (search.startsWith(warehouseSearch)) {
        return [name = search.sliced(warehouseSearch.size()).trimmed()](const ObjectRow& row) {
            return row.warehouse().compare(name,
                                           name.contains('"') ? Qt::CaseSensitive : Qt::CaseInsensitive) == 0;
        };
    }
    return [words = search.split(' ', Qt::SkipEmptyParts)](const ObjectRow& row) {
        return std::ranges::all_of(words, [&](const QString& word) {
            if (word.contains('*') || word.contains('?')) {
                return matchesGlob(word, row.object->name.name);
            }
            const auto has = [&](const QString& text) { return text.contains(word, Qt::CaseInsensitive); };
            return has(row.fullName) || has(kindOf(row)) || has(typeName(row.object->type)) ||
                   has(row.warehouse());
        });
    };
}

} // namespace snowdesk::ui
