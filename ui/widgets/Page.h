#pragma once

#include "ui/theme/Theme.h"
#include "ui/widgets/Layout.h"

#include <QWidget>

class QLabel;

namespace snowdesk::ui {

class Banner;

// What every page shares: a header with its title and actions, banners, and a body below them.
class Page : public QWidget {
    Q_OBJECT

public:
    // Whether closing the project now would lose something that the user typed.
    virtual bool hasUnsavedWork() const { return false; }

signals:
    // A count to show beside the page's name in the sidebar. Zero removes it.
    void badgeChanged(qsizetype count, snowdesk::ui::Tone tone);
    void pageRequested(const QString& id);

protected:
    Page(const QString& name, const QString& title);

    // Call once. Ctrl+F goes to the first line edit among `actions`.
    void arrange(std::initializer_list<LayoutItem> actions, const QList<Banner*>& banners, QWidget* body);
    void setSubtitle(const QString& text);

private:
    QLabel* m_title;
    QLabel* m_subtitle;
};

} // namespace snowdesk::ui
