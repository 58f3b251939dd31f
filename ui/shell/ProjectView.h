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
    // The page that was showing when this project was last open.
    void showUsualPage();
    Document& document() const { return m_document; }

    template <typename Kind>
    Kind* open(const QString& title)
    {
        showPage(pageIndex(title));
        return static_cast<Kind*>(page(pageIndex(title)));
    }

    bool hasUnsavedWork() const;

private:
    Page* page(int index);
    void showChannelsBadge();
    QString pageSetting() const;

    Document& m_document;
    Sidebar* m_sidebar;
    QStackedWidget* m_stack;
    PendingBar* m_pending;
    QList<Page*> m_pages; // each null until it is first shown, which keeps start-up short
};

} // namespace snowdesk::ui
