#include "ui/migration/LineTable.h"

#include "core/streaming/Offsets.h"

namespace snowdesk::ui {
namespace {

RowModel<Line>* createLineModel(const LineTable::Headings& headings)
{
    QList<RowModel<Line>::Column> columns;
    for (const auto& [title, width] : headings) {
        const qsizetype index = columns.size();
        columns.append({title, width, [index](const Line& line) { return line.cells[index]; },
                        [index](const Line& a, const Line& b) {
                            const Cell& left = a.cells[index];
                            const Cell& right = b.cells[index];
                            return left.text.isEmpty() && right.text.isEmpty()
                                       ? std::tie(a.rank, left.pill) < std::tie(b.rank, right.pill)
                                       : streaming::naturallyBefore(left.text, right.text);
                        }});
    }
    return new RowModel<Line>(&Line::key, columns, nullptr);
}

} // namespace

LineTable::LineTable(const QString& name, const QString& description, const Headings& headings)
    : TableView(name, description, createLineModel(headings))
{
    model()->setParent(this);
}

Cell offsetCell(const QString& offset)
{
    return offset.isEmpty() ? Cell::muted("none")
                            : Cell{.text = offset, .type = Type::Code, .toolTip = offset};
}

} // namespace snowdesk::ui
