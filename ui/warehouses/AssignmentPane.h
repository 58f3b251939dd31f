#pragma once

#include "core/warehouse/ObjectList.h"
#include "ui/document/Document.h"

#include <QWidget>

class QComboBox;
class QLabel;

namespace snowdesk::ui {

class SqlEditor;
class StateView;

// The selected objects' warehouse, and the load procedure that follows from it.
class AssignmentPane : public QWidget {
    Q_OBJECT

public:
    explicit AssignmentPane(Document& document);

    // `first` is one of the selected `names`; `mixed` says that their warehouses differ.
    void showSelection(const QStringList& names, const ObjectRow& first, bool mixed);

private:
    void listWarehouses(const QString& own, bool mixed);
    void showProcedure(const ObjectRow& row);
    void assignChosen(int index);

    Document& m_document;
    QStringList m_names;
    QLabel* m_title;
    QLabel* m_subtitle;
    QComboBox* m_warehouse;
    QLabel* m_effect;
    SqlEditor* m_procedure;
    StateView* m_preview;
};

} // namespace snowdesk::ui
