#include "ui/warehouses/ObjectTable.h"

#include "ui/theme/Icons.h"

#include <QApplication>
#include <QDrag>
#include <QMimeData>
#include <QMouseEvent>

namespace snowdesk::ui {

ObjectTable::ObjectTable(ObjectModel* model) : TableView("objectTable", "Objects", model)
{
    setSelectionMode(ExtendedSelection);
}

void ObjectTable::mousePressEvent(QMouseEvent* event)
{
    const QModelIndex pressed = indexAt(event->pos());
    const bool plain =
        event->button() == Qt::LeftButton && event->modifiers() == Qt::NoModifier && pressed.isValid();
    m_pressedAt = plain ? std::optional(event->pos()) : std::nullopt;
    // A press on the selection keeps it, in case a drag follows.
    m_selectsOnRelease = plain && selectionModel()->isSelected(pressed);
    if (!m_selectsOnRelease) {
        TableView::mousePressEvent(event);
    }
}

void ObjectTable::mouseMoveEvent(QMouseEvent* event)
{
    if (!m_pressedAt) {
        return TableView::mouseMoveEvent(event);
    }
    if ((event->pos() - *m_pressedAt).manhattanLength() >= QApplication::startDragDistance()) {
        m_pressedAt.reset();
        m_selectsOnRelease = false;
        auto* selection = new QMimeData;
        selection->setData(selectedObjectsFormat, {});
        auto* drag = new QDrag(this);
        drag->setMimeData(selection);
        drag->setPixmap(icon("table", Tone::Accent).pixmap(20));
        drag->exec(Qt::MoveAction);
    }
}

void ObjectTable::mouseReleaseEvent(QMouseEvent* event)
{
    m_pressedAt.reset();
    if (std::exchange(m_selectsOnRelease, false)) {
        selectionModel()->setCurrentIndex(indexAt(event->pos()),
                                          QItemSelectionModel::ClearAndSelect | QItemSelectionModel::Rows);
    } else {
        TableView::mouseReleaseEvent(event);
    }
}

} // namespace snowdesk::ui
