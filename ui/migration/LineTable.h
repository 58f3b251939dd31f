#pragma once

#include "ui/widgets/RowModel.h"
#include "ui/widgets/TableView.h"

namespace snowdesk::ui {

struct Line {
    QString key;
    QList<Cell> cells;
    int rank = 0; // lower comes first, until the user sorts
};

// A table of ready-made cells. Every column sorts, with numbers in their own order.
class LineTable : public TableView {
public:
    using Headings = QList<std::pair<QString, int>>; // each with its width, as in RowModel::Column

    LineTable(const QString& name, const QString& description, const Headings& headings);

    RowModel<Line>& lines() const { return *static_cast<RowModel<Line>*>(model()); }
};

// In monospace, or a muted "none".
Cell offsetCell(const QString& offset);

} // namespace snowdesk::ui
