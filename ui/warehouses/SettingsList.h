#pragma once

#include "core/warehouse/assignment/SettingsTables.h"
#include "ui/widgets/RowModel.h"

#include <QWidget>

class QBoxLayout;
class QPushButton;

namespace snowdesk::ui {

class StateView;
class TableView;

// One of the project's lists, with buttons named NAME + "Add", "Edit" and "Remove".
class SettingsList : public QWidget {
    Q_OBJECT

public:
    // `widths` are in characters, one for each title; 0 shares what is left.
    SettingsList(const QString& name, const QString& explanation, const QStringList& titles,
                 const QList<int>& widths);

    void setRows(const QList<QStringList>& rows);
    void selectRow(int row);
    // Adds a button that acts on the selected row.
    void addRowButton(QPushButton* button, const std::function<void(int)>& act);
    // Rows above this one cannot be changed.
    void setFirstEditable(int row) { m_firstEditable = row; }

signals:
    void editAsked(int row); // -1 for a new one
    void removeAsked(int row);

private:
    void showState();

    QString m_noun;
    RowModel<QStringList>* m_model;
    TableView* m_table;
    StateView* m_state;
    QBoxLayout* m_buttons;
    QList<QPushButton*> m_rowButtons;
    int m_firstEditable = 0;
};

} // namespace snowdesk::ui
