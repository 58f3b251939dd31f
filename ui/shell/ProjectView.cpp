#include "ui/shell/ProjectView.h"

#include "core/base/Files.h"
#include "core/base/Text.h"
#include "ui/shell/PendingBar.h"
#include "ui/shell/Sidebar.h"

#include <QSettings>
#include <QStackedWidget>

namespace snowdesk::ui {

ProjectView::ProjectView(Document& document)
    : m_document(document), m_sidebar(new Sidebar(document)), m_stack(new QStackedWidget),
      m_pending(new PendingBar(document)), m_pages(allPages().size())
{
    setLayout(row({m_sidebar, rule(Qt::Vertical), {column({{m_stack, 1}, rule(), m_pending}, 0), 1}}, 0));

    connect(m_sidebar, &Sidebar::pageChosen, this, &ProjectView::showPage);
    connect(m_pending, &PendingBar::reviewRequested, this, [this] { showPage(pageIndex("changes")); });
    connect(&document.account, &AccountLink::stateChanged, this, [this] {
        for (int index = 0; index < m_pages.size(); ++index) {
            if (allPages()[index].worksInBackground && m_document.account.connection()) {
                page(index);
            }
        }
    });
    connect(&document.changes, &PendingChanges::changed, this, &ProjectView::showBadges);
    connect(&document.channels, &ChannelWatch::outlookChanged, this, &ProjectView::showBadges);
    showBadges();
}

void ProjectView::showPage(int index)
{
    m_stack->setCurrentWidget(page(index));
    m_sidebar->setCurrentPage(index);
    m_pending->setReviewVisible(index != pageIndex("changes"));
    QSettings().setValue(pageSetting(), allPages()[index].id);
}

void ProjectView::showRememberedPage()
{
    // Version 0.2.0 stored the title, which was the id with a capital.
    const int remembered = pageIndex(QSettings().value(pageSetting()).toString().toLower());
    showPage(remembered >= 0 ? remembered
                             : pageIndex(m_document.project.current()->app ? "connector" : "warehouses"));
    m_stack->setFocus(); // or the first button would take it, and look chosen
}

QString ProjectView::pageSetting() const
{
    return "pages/" + projectKey(m_document.project.current()->root);
}

void ProjectView::showBadges()
{
    for (int index = 0; index < m_pages.size(); ++index) {
        if (const auto badge = allPages()[index].badge) {
            m_sidebar->setBadge(index, badge(m_document));
        }
    }
}

QList<LocatorSource> ProjectView::locatorSources()
{
    QList<LocatorSource> first;
    QList<LocatorSource> last;
    for (int index = 0; index < m_pages.size(); ++index) {
        const auto open = [this, index] {
            showPage(index);
            return page(index);
        };
        if (const PageDescription& described = allPages()[index]; described.locatorSource) {
            (described.locatedLast ? last : first).append(described.locatorSource(m_document, open));
        }
    }
    return first + last;
}

bool ProjectView::hasUnsavedWork() const
{
    return std::ranges::any_of(m_pages, [](const Page* made) { return made && made->hasUnsavedWork(); });
}

Page* ProjectView::page(int index)
{
    if (!m_pages[index]) {
        m_pages[index] = allPages()[index].create(m_document);
        m_stack->addWidget(m_pages[index]);
        connect(m_pages[index], &Page::badgeChanged, this, [this, index](qsizetype count, Tone tone) {
            m_sidebar->setBadge(index, {count > 0 ? grouped(count) : QString(), tone});
        });
        connect(m_pages[index], &Page::pageRequested, this,
                [this](const QString& id) { showPage(pageIndex(id)); });
    }
    return m_pages[index];
}

} // namespace snowdesk::ui
