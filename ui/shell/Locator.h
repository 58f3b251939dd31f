#pragma once

#include "ui/document/PageDescription.h"
#include "ui/widgets/RowModel.h"

#include <QDialog>

class QLineEdit;

namespace snowdesk::ui {

class StateView;
class TableView;

// Ctrl+K: type a few words to jump to anything, or to run any menu action.
class Locator : public QDialog {
    Q_OBJECT

public:
    Locator(const QList<LocatorSource>& sources, QWidget* parent);

protected:
    void keyPressEvent(QKeyEvent* event) override;

private:
    void search();
    void goToSelected();

    QLineEdit* m_field;
    RowModel<LocatorEntry>* m_model;
    TableView* m_table;
    StateView* m_state;
    QList<LocatorEntry> m_entries;
    bool m_listed = false;
    bool m_goWhenFound = false;
    LatestJob m_search{this};
};

} // namespace snowdesk::ui
