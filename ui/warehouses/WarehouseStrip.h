#pragma once

#include "core/warehouse/assignment/ObjectList.h"
#include "ui/widgets/RowModel.h"

#include <QListView>

namespace snowdesk::ui {

// "Small · suspended"
QString warehouseState(const WarehouseShare& share, bool accountRead);

// A card for each warehouse with its size, state and share of the objects. Objects can be dropped on one.
class WarehouseStrip : public QListView {
    Q_OBJECT

public:
    WarehouseStrip();

    void showShares(const QList<WarehouseShare>& shares, bool accountRead);

signals:
    void chosen(const QString& warehouse);
    void dropped(const QString& warehouse);

protected:
    void dragEnterEvent(QDragEnterEvent* event) override;
    void dragMoveEvent(QDragMoveEvent* event) override;
    void dragLeaveEvent(QDragLeaveEvent* event) override;
    void dropEvent(QDropEvent* event) override;

private:
    struct Card {
        WarehouseShare share;
        bool accountRead = false;
    };
    class Delegate;

    RowModel<Card>* m_model;
};

} // namespace snowdesk::ui
