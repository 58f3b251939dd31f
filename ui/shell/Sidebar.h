#pragma once

#include "ui/document/Document.h"
#include "ui/theme/Theme.h"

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
    // A count beside a page's name. Zero removes it.
    void setBadge(int page, qsizetype count, Tone tone);
    void setBadge(int page, const QString& text, Tone tone);

signals:
    void pageChosen(int page);

private:
    QLabel* m_projectName;
    QButtonGroup* m_pages;
};

} // namespace snowdesk::ui
