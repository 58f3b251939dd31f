#pragma once

#include "core/account/Catalog.h"
#include "core/account/Connection.h"
#include "core/account/Profiles.h"
#include "core/account/Secrets.h"
#include "ui/document/ProjectDocument.h"

namespace snowdesk::ui {

// The connection chosen for the open project, and what is known of its account.
class AccountLink : public QObject {
    Q_OBJECT

public:
    enum class State { Offline, SigningIn, Connected, Failed };

    explicit AccountLink(const ProjectDocument& project);
    ~AccountLink() override;

    // Reads the connections in `home` and chooses one: by default the one last used with this project.
    // Choosing alone contacts nobody.
    // `typed` holds secrets that the user has just entered for it.
    void choose(const QString& home, const QString& name, bool signIn, const Properties& typed = {});
    void signIn() { choose(m_profiles.folder, chosenName(), true); }
    // The answer to secretNeeded. With `remember`, a secret that works goes to the keychain.
    void signInWith(const Properties& secrets, bool remember);
    void disconnectAccount();

    // Reads the catalog again.
    void refresh();
    void cancelRefresh();

    State state() const { return m_state; }
    const Profiles& profiles() const { return m_profiles; }
    const std::optional<Profile>& profile() const { return m_profile; }
    QString profileName() const { return m_profile ? m_profile->name : QString(); }
    // The same, or else the connection that was refused for having no environment.
    QString chosenName() const { return m_profile ? m_profile->name : m_withoutEnvironment; }
    // Null unless connected.
    const std::shared_ptr<Connection>& connection() const { return m_connection; }
    // Why signing in, or the last refresh, failed.
    const std::optional<Error>& error() const { return m_error; }

    // From the cache until the first refresh. Null when there is none.
    const std::shared_ptr<const Catalog>& catalog() const { return m_catalog; }
    // Whether the profile and its cached catalog are still being read.
    bool choosing() const { return m_choice.running(); }
    bool refreshing() const { return m_refresh.running(); }

signals:
    // Signing in was asked for, and there is no connection to do it with, or no default among several.
    void connectionNeeded();
    void secretNeeded(const snowdesk::Secret& secret);
    // What was found, and finished, of pushes that had been cut off; or that the keychain failed.
    void noticed(const snowdesk::Diagnostics& findings);
    void stateChanged();
    void catalogChanged(); // also when a refresh starts or fails
    void refreshed();      // a refresh has ended, well or not

private:
    void dropConnection();
    void findSecret(const Properties& typed);
    void adopt(const std::shared_ptr<Connection>& connection);
    void keepSecret(const Diagnostics& noticedSoFar);
    void setState(State state, std::optional<Error> error = {});
    void setCatalog(std::optional<Catalog> catalog);

    const ProjectDocument& m_project;
    Profiles m_profiles;
    std::optional<Profile> m_profile;
    std::optional<Secret> m_secret;
    QString m_withoutEnvironment;
    QString m_refusedProfile; // its next sign-in asks, since what is stored did not work
    int m_attempt = 0;        // tells a late answer of the keychain from the awaited one
    State m_state = State::Offline;
    std::optional<Error> m_error;
    std::shared_ptr<Connection> m_connection;
    std::shared_ptr<const Catalog> m_catalog;
    LatestJob m_choice{this};
    LatestJob m_signIn{this};
    LatestJob m_refresh{this};
};

} // namespace snowdesk::ui
