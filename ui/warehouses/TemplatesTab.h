#pragma once

#include "ui/document/Drafts.h"
#include "ui/warehouses/Routing.h"
#include "ui/widgets/RowModel.h"

#include <QWidget>

class QComboBox;
class QLineEdit;
class QPushButton;

namespace snowdesk::ui {

class SqlEditor;
class StateView;

// Edits load templates beside a live preview and the names that they can use.
class TemplatesTab : public QWidget {
    Q_OBJECT

public:
    explicit TemplatesTab(Routing& routing);

    bool hasDrafts() const { return !m_drafts.all().isEmpty(); }

protected:
    void showEvent(QShowEvent* event) override;

private:
    QWidget* createNameList();
    QString chosen() const;
    QString savedText(const QString& name) const;
    void showListing();
    void showChosen();
    void takeDraft();
    void preview();
    void addTemplate();
    void save();
    void reset();

    Routing& m_routing;
    Drafts m_drafts{m_routing.document().project, "templates"}; // by name
    QComboBox* m_choice;
    QPushButton* m_save;
    QPushButton* m_reset;
    SqlEditor* m_editor;
    QLineEdit* m_table;
    SqlEditor* m_procedure;
    StateView* m_preview;
    RowModel<TemplateName>* m_names = nullptr;
    LatestJob m_previewing{this};
};

} // namespace snowdesk::ui
