#include "ui/migration/LineTable.h"

#include "core/migration/Offsets.h"

namespace snowdesk::ui {
namespace {

// Orders by what precedes a final number, and then by that number.
bool naturallyBefore(const QString& a, const QString& b)
{
    const auto stem = [](QStringView text) {
        while (!text.isEmpty() && text.back() >= u'0' && text.back() <= u'9') {
            text.chop(1);
        }
        return text;
    };
    return stem(a) != stem(b) ? stem(a) < stem(b)
                              : migration::compareOffsets(QString('0' + a.sliced(stem(a).size())),
                                                          QString('0' + b.sliced(stem(b).size()))) ==
                                    migration::Order::Before;
}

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
                                       : naturallyBefore(left.text, right.text);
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
