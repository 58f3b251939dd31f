#pragma once

#include "ui/warehouses/ObjectModel.h"
#include "ui/widgets/TableView.h"

namespace snowdesk::ui {

// A drag carries no names: it stands for the table's selection, which may be very large.
inline const QString selectedObjectsFormat = QStringLiteral("application/x-snowdesk-selected-objects");

// The objects, which can be dragged onto a warehouse. Qt's own dragging would list every selected cell.
class ObjectTable : public TableView {
    Q_OBJECT

public:
    explicit ObjectTable(ObjectModel* model);

protected:
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;

private:
    std::optional<QPoint> m_pressedAt;
    bool m_selectsOnRelease = false;
};

} // namespace snowdesk::ui
