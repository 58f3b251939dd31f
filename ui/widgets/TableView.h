#pragma once

#include <QTableView>

namespace snowdesk::ui {

// A RowModel in the program's look.
class TableView : public QTableView {
    Q_OBJECT

public:
    TableView(const QString& name, const QString& description, QAbstractItemModel* model);

    // In the order shown. Much faster than QItemSelectionModel::selectedRows on a large selection.
    QList<int> selectedRows() const;
    // The first selected row, or -1.
    int selectedRow() const;
    void useTwoLineRows();
    // Two-line rows, with no header.
    void showAsList();

signals:
    // The selection, or what the rows hold, has changed.
    void updated();

private:
    void setAsideLargeSelection();
    void restoreLargeSelection();

    QList<int> m_setAside;
};

} // namespace snowdesk::ui
