#pragma once

#include "core/warehouse/generation/LoadProposal.h"
#include "ui/warehouses/Routing.h"
#include "ui/widgets/Dialog.h"

class QComboBox;
class QLineEdit;

namespace snowdesk::ui {

class SqlEditor;

// Defines the load of one table or many. What the user leaves alone is kept or proposed for each table, and
// the first table's result shows as they type. It opens when created.
class LoadDialog : public Dialog {
    Q_OBJECT

public:
    LoadDialog(Routing& routing, const QStringList& objects, QWidget* parent);

private:
    struct Trial;
    using Part = std::optional<QString> LoadRequest::*;

    void addPart(const QString& name, const QString& caption, Part part, const QString& example);
    void tryRequest();
    void showTrial(const Trial& trial);

    Routing& m_routing;
    QStringList m_objects;
    LoadRequest m_request;
    QComboBox* m_template;
    QList<std::pair<Part, QLineEdit*>> m_parts;
    SqlEditor* m_preview;
    LatestJob m_trial{this};
};

} // namespace snowdesk::ui
