#include "ui/shell/ConnectionCard.h"

#include "core/workspace/Destination.h"
#include "ui/shell/DoctorDialog.h"
#include "ui/shell/SignInDialog.h"
#include "ui/widgets/Controls.h"
#include "ui/widgets/IconLabel.h"
#include "ui/widgets/Layout.h"

#include <QMenu>

namespace snowdesk::ui {

ConnectionCard::ConnectionCard(Document& document)
    : m_document(document), m_button(button("connection", {})),
      m_menu(named(new QMenu(this), "connectionMenu")),
      m_account(named(new ElidedLabel(Type::Small, Tone::Neutral), "connectionAccount")),
      m_role(new ElidedLabel(Type::Small, Tone::Neutral)),
      m_environment(named(new ElidedLabel(Type::Small, Tone::Neutral), "connectionEnvironment"))
{
    setProperty("look", "card");
    m_button->setProperty("look", "item");
    m_button->setAccessibleName("Connection");
    m_button->setIconSize({9, 9});
    m_button->setLayout(padded(row({Stretch(), new IconLabel(12, icon("chevron-expand"))}), gap, 0));
    QBoxLayout* identity = column({m_account, m_role, m_environment}, 2);
    identity->setContentsMargins(11, 0, 11, gap);
    setLayout(padded(column({m_button, identity}, 0), 2, 2));

    connect(m_button, &QPushButton::clicked, this, &ConnectionCard::listConnections);
    connect(&document.account, &AccountLink::stateChanged, this, &ConnectionCard::showConnection);
    connect(&document.project, &ProjectDocument::changed, this, &ConnectionCard::showConnection);
    connect(&document.account, &AccountLink::secretNeeded, this,
            [this](const Secret& secret) { askForSecret(m_document.account, secret, window()); });
    connect(&document.account, &AccountLink::connectionNeeded, this, [this] {
        m_document.account.profiles().all.isEmpty() ? emit addRequested() : listConnections();
    });
    showConnection();
}

void ConnectionCard::showConnection()
{
    static constexpr std::array tones = {Tone::Neutral, Tone::Warning, Tone::Success, Tone::Danger};
    static constexpr std::array words = {"Not connected", "Signing in…", "", "Cannot connect"};
    const AccountLink& account = m_document.account;
    const auto& connection = account.connection();
    const QString name = account.profile() ? account.profileName() : "No connection";
    m_button->setText(withoutMnemonics(fontMetrics().elidedText(name, Qt::ElideMiddle, 120)));
    m_button->setIcon(icon("circle-fill", tones.at(size_t(account.state()))));
    m_account->setText(connection ? "Account " + connection->identity().account
                                  : words.at(size_t(account.state())));
    m_role->setText(connection ? "Role " + connection->identity().role : QString());
    m_role->setVisible(connection != nullptr);

    const Destination destination = account.profile()
                                        ? Destination::of(*m_document.project.current(), *account.profile())
                                        : Destination();
    const bool marked = destination.production || destination.readOnly; // which leaves no room for the word
    QStringList notes = {destination.namesEnvironment ? (marked ? "" : "Environment ") + destination.name
                                                      : "",
                         destination.presumed     ? "May be production"
                         : destination.production ? "Production"
                                                  : "",
                         destination.readOnly ? "Read-only" : ""};
    notes.removeAll("");
    m_environment->setText(notes.join(" · "));
    m_environment->setVisible(!notes.isEmpty());
    setTone(m_environment, destination.production ? Tone::Danger : Tone::Neutral);
    setTone(this, destination.production ? std::optional(Tone::Danger) : std::nullopt);
}

void ConnectionCard::listConnections()
{
    AccountLink& account = m_document.account;
    m_menu->clear();
    for (const Profile& profile : account.profiles().all) {
        m_menu->addAction(
            icon("plug"), "Connect to " + withoutMnemonics(profile.name), &account,
            [&account, name = profile.name] { account.choose(account.profiles().folder, name, true); });
    }
    m_menu->addSeparator();
    m_menu->addAction(icon("plus-lg"), "Add a connection…", this, &ConnectionCard::addRequested);
    if (account.profile()) {
        m_menu->addAction(icon("activity"), "Test this connection…", this,
                          [this] { showDoctor(m_document, window()); });
    }
    if (account.state() != AccountLink::State::Offline) {
        m_menu->addAction(icon("x-lg"), "Disconnect", &account, &AccountLink::disconnectAccount);
    }
    for (QAction* action : m_menu->actions()) {
        action->setEnabled(!m_document.changes.writing());
    }
    m_menu->popup(mapToGlobal(QPoint(0, -m_menu->sizeHint().height() - 4)));
}

} // namespace snowdesk::ui
