#pragma once

#include <QIcon>
#include <QWidget>

namespace snowdesk::ui {

// Shows an icon, and unlike a QLabel's pixmap it follows the theme.
class IconLabel : public QWidget {
public:
    explicit IconLabel(int size, QIcon icon = {});
    void setIcon(const QIcon& icon);

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    QIcon m_icon;
};

} // namespace snowdesk::ui
