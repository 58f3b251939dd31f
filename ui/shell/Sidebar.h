#pragma once

#include "ui/document/PageDescription.h"

#include <QWidget>

class QButtonGroup;
class QLabel;

namespace snowdesk::ui {

// The project's name, the pages, and the connection with its account and role.
class Sidebar : public QWidget {
    Q_OBJECT

public:
    explicit Sidebar(Document& document);

    void setCurrentPage(int page);
    void setBadge(int page, const Badge& badge);

signals:
    void pageChosen(int page);

private:
    QLabel* m_projectName;
    QButtonGroup* m_pages;
};

} // namespace snowdesk::ui
