#include "ui/widgets/IconLabel.h"

#include <QPainter>

namespace snowdesk::ui {

IconLabel::IconLabel(int size, QIcon icon) : m_icon(std::move(icon))
{
    setFixedSize(size, size);
}

void IconLabel::setIcon(const QIcon& icon)
{
    m_icon = icon;
    update();
}

void IconLabel::paintEvent(QPaintEvent* /*event*/)
{
    QPainter painter(this);
    m_icon.paint(&painter, rect());
}

} // namespace snowdesk::ui
