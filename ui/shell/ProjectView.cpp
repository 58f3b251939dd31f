#include "ui/shell/ProjectView.h"

#include "core/base/Files.h"
#include "ui/overview/OverviewPage.h"
#include "ui/shell/PendingBar.h"
#include "ui/shell/Sidebar.h"

#include <QSettings>
#include <QStackedWidget>

namespace snowdesk::ui {

ProjectView::ProjectView(Document& document)
    : m_document(document), m_sidebar(new Sidebar(document)), m_stack(new QStackedWidget),
      m_pending(new PendingBar(document)), m_pages(pageEntries().size())
{
    setLayout(row({m_sidebar, rule(Qt::Vertical), {column({{m_stack, 1}, rule(), m_pending}, 0), 1}}, 0));

    const int changesPage = pageIndex("Changes");
    connect(m_sidebar, &Sidebar::pageChosen, this, &ProjectView::showPage);
    connect(m_pending, &PendingBar::reviewRequested, this, [this, changesPage] { showPage(changesPage); });
    connect(&document.account, &AccountLink::stateChanged, this, [this] {
        for (int index = 0; index < m_pages.size(); ++index) {
            if (pageEntries()[index].eager && m_document.account.connection()) {
                page(index);
            }
        }
    });
    connect(&document.changes, &PendingChanges::changed, this, [this, changesPage] {
        const auto& plan = m_document.changes.plan();
        m_sidebar->setBadge(changesPage, plan ? plan->steps.size() : 0, Tone::Accent);
    });
    connect(&document.channels, &ChannelWatch::outlookChanged, this, &ProjectView::showChannelsBadge);
    showChannelsBadge();
}

void ProjectView::showPage(int index)
{
    m_stack->setCurrentWidget(page(index));
    m_sidebar->setCurrentPage(index);
    m_pending->setReviewVisible(index != pageIndex("Changes"));
    QSettings().setValue(pageSetting(), pageEntries()[index].title);
}

void ProjectView::showUsualPage()
{
    const int remembered = pageIndex(QSettings().value(pageSetting()).toString());
    showPage(remembered < m_pages.size()
                 ? remembered
                 : pageIndex(m_document.project.current()->app ? "Connector" : "Warehouses"));
    m_stack->setFocus(); // or the first button would take it, and look chosen
}

QString ProjectView::pageSetting() const
{
    return "pages/" + projectKey(m_document.project.current()->root);
}

// No badge at all would pass for good news.
void ProjectView::showChannelsBadge()
{
    using enum ChannelOutlook::Sight;
    const ChannelOutlook& outlook = m_document.channels.outlook();
    const int index = pageIndex("Channels");
    if (outlook.alerts > 0 || outlook.sight == All) {
        m_sidebar->setBadge(index, outlook.alerts, outlook.failing ? Tone::Danger : Tone::Warning);
    } else {
        m_sidebar->setBadge(index, outlook.sight == NotWatched ? "off" : "?",
                            outlook.sight == Unreadable ? Tone::Warning : Tone::Neutral);
    }
}

bool ProjectView::hasUnsavedWork() const
{
    return std::ranges::any_of(m_pages, [](const Page* made) { return made && made->hasUnsavedWork(); });
}

Page* ProjectView::page(int index)
{
    if (!m_pages[index]) {
        m_pages[index] = pageEntries()[index].create(m_document);
        m_stack->addWidget(m_pages[index]);
        connect(m_pages[index], &Page::badgeChanged, this,
                [this, index](qsizetype count, Tone tone) { m_sidebar->setBadge(index, count, tone); });
        if (auto* overview = qobject_cast<OverviewPage*>(m_pages[index])) {
            connect(overview, &OverviewPage::pageRequested, this,
                    [this](const QString& title) { showPage(pageIndex(title)); });
        }
    }
    return m_pages[index];
}

} // namespace snowdesk::ui
