#include "ui/shell/Sidebar.h"

#include "core/base/Text.h"
#include "ui/shell/Pages.h"
#include "ui/widgets/CellDelegate.h"
#include "ui/widgets/Controls.h"
#include "ui/widgets/IconLabel.h"

#include <QButtonGroup>
#include <QMenu>
#include <QPainter>

namespace snowdesk::ui {
namespace {

constexpr int sidebarWidth = 200;

class PageButton : public QPushButton {
public:
    explicit PageButton(const PageEntry& entry) : QPushButton(ui::icon(entry.icon), "  " + entry.title)
    {
        setObjectName("goTo" + entry.title);
        setProperty("look", "item");
        setCheckable(true);
        setFocusPolicy(Qt::TabFocus);
    }

    void setBadge(const QString& text, Tone tone)
    {
        setAccessibleDescription(text);
        m_tone = tone;
        update();
    }

protected:
    void paintEvent(QPaintEvent* event) override
    {
        QPushButton::paintEvent(event);
        if (!accessibleDescription().isEmpty()) {
            QPainter painter(this);
            paintPill(&painter, rect().adjusted(0, 0, -gap, 0), Qt::AlignRight, accessibleDescription(),
                      m_tone);
        }
    }

private:
    Tone m_tone = Tone::Neutral;
};

} // namespace

Sidebar::Sidebar(Document& document)
    : m_document(document), m_projectName(new ElidedLabel(Type::Small, Tone::Neutral)),
      m_pages(new QButtonGroup(this)), m_connection(button("connection", {})), m_connections(new QMenu(this)),
      m_account(new ElidedLabel(Type::Small, Tone::Neutral)),
      m_role(new ElidedLabel(Type::Small, Tone::Neutral))
{
    setFixedWidth(sidebarWidth);
    QBoxLayout* pages = column({}, 2);
    for (const PageEntry& entry : pageEntries()) {
        auto* item = new PageButton(entry);
        m_pages->addButton(item, pages->count());
        pages->addWidget(item);
    }
    m_account->setObjectName("connectionAccount");
    m_connection->setProperty("look", "item");
    m_connection->setAccessibleName("Connection");
    m_connection->setIconSize({9, 9});
    m_connection->setMenu(m_connections);
    QBoxLayout* brand = row({new IconLabel(26, icon("snow2", Tone::Accent)),
                             {column({label("Snowdesk", Type::Heading), m_projectName}, 0), 1}},
                            10);
    QBoxLayout* identity = column({m_account, m_role}, 2);
    identity->setContentsMargins(11, 0, 11, gap);
    setLayout(padded(column({padded(brand, gap, gap), pages, Stretch(),
                             panel(column({m_connection, identity}, 0), "card")}),
                     gap, gap));

    connect(m_pages, &QButtonGroup::idClicked, this, &Sidebar::pageChosen);
    connect(m_connections, &QMenu::aboutToShow, this, &Sidebar::listConnections);
    connect(&document.account, &AccountLink::stateChanged, this, &Sidebar::showConnection);
    connect(&document.project, &ProjectDocument::opened, this,
            [this] { m_projectName->setText(m_document.project.current()->name()); });
    showConnection();
}

void Sidebar::setCurrentPage(int page)
{
    m_pages->button(page)->setChecked(true);
}

void Sidebar::setBadge(int page, qsizetype count, Tone tone)
{
    static_cast<PageButton*>(m_pages->button(page))->setBadge(count > 0 ? grouped(count) : QString(), tone);
}

void Sidebar::showConnection()
{
    static constexpr std::array tones = {Tone::Neutral, Tone::Warning, Tone::Success, Tone::Danger};
    static constexpr std::array words = {"Not connected", "Signing in…", "", "Cannot connect"};
    const AccountLink& account = m_document.account;
    const auto& connection = account.connection();
    const QString name = account.profileName().isEmpty() ? "Choose a connection" : account.profileName();
    m_connection->setText(
        "  " + withoutMnemonics(fontMetrics().elidedText(name, Qt::ElideMiddle, sidebarWidth - 60)));
    m_connection->setIcon(icon("circle-fill", tones.at(size_t(account.state()))));
    m_account->setText(connection ? "Account " + connection->identity().account
                                  : words.at(size_t(account.state())));
    m_role->setText(connection ? "Role " + connection->identity().role : QString());
    m_role->setVisible(connection != nullptr);
}

void Sidebar::listConnections()
{
    AccountLink& account = m_document.account;
    const QString home = account.profiles().folder;
    m_connections->clear();
    for (const Profile& profile : account.profiles().all) {
        m_connections->addAction(icon("plug"), "Connect to " + withoutMnemonics(profile.name), &account,
                                 [&account, home, name = profile.name] { account.choose(home, name, true); });
    }
    if (account.profiles().all.isEmpty()) {
        m_connections->addAction(icon("search"), "Look for connections", &account, &AccountLink::signIn);
    }
    if (account.state() != AccountLink::State::Offline) {
        m_connections->addSeparator();
        m_connections->addAction("Disconnect", &account, &AccountLink::disconnectAccount);
    }
    for (QAction* action : m_connections->actions()) {
        action->setEnabled(!m_document.changes.pushing());
    }
}

} // namespace snowdesk::ui
