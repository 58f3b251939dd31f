#pragma once

#include "ui/shell/Pages.h"

#include <QWidget>

class QStackedWidget;

namespace snowdesk::ui {

class PendingBar;
class Sidebar;

// The window's content while a project is open: sidebar, page and pending bar.
class ProjectView : public QWidget {
    Q_OBJECT

public:
    explicit ProjectView(Document& document);

    void showPage(int index);
    void showRememberedPage();
    QList<LocatorSource> locatorSources();
    bool hasUnsavedWork() const;

private:
    Page* page(int index);
    void showBadges();
    QString pageSetting() const;

    Document& m_document;
    Sidebar* m_sidebar;
    QStackedWidget* m_stack;
    PendingBar* m_pending;
    QList<Page*> m_pages; // each null until it is first shown, which keeps start-up short
};

} // namespace snowdesk::ui
