#pragma once

#include "ui/warehouses/Routing.h"

#include <QWidget>

class QFormLayout;
class QLabel;
class QPushButton;

namespace snowdesk::ui {

class SqlEditor;
class StateView;
class ValueBox;

// The selected objects' warehouse and properties, and the procedure that follows from them.
class AssignmentPane : public QWidget {
    Q_OBJECT

public:
    explicit AssignmentPane(Routing& routing);

    // `first` is one of the selected `names`; `mixed` says that their warehouses differ.
    void showSelection(const QStringList& names, const ObjectRow& first, bool mixed);

signals:
    void regenerateAsked(const QStringList& objects);
    void runAsked(const QStringList& objects);

private:
    void showProperties(const ObjectRow& first);
    void showProcedure(const ObjectRow& row);

    Routing& m_routing;
    QStringList m_names;
    QLabel* m_title;
    QLabel* m_subtitle;
    ValueBox* m_warehouse;
    QLabel* m_effect;
    QFormLayout* m_propertyForm;
    QList<PropertyDefinition> m_properties; // one for each row of the form
    QPushButton* m_editLoad;
    QPushButton* m_regenerate;
    QPushButton* m_run;
    SqlEditor* m_procedure;
    StateView* m_preview;
};

} // namespace snowdesk::ui
