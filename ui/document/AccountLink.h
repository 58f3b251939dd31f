#pragma once

#include "core/account/Catalog.h"
#include "core/account/Connection.h"
#include "core/account/Profiles.h"
#include "ui/document/ProjectDocument.h"

namespace snowdesk::ui {

// The connection chosen for the open project, and what is known of its account.
class AccountLink : public QObject {
    Q_OBJECT

public:
    enum class State { Offline, SigningIn, Connected, Failed };

    explicit AccountLink(const ProjectDocument& project);

    // Reads the connections in `home` and chooses one: by default the one last used with this project.
    // Choosing alone contacts nobody.
    void choose(const QString& home, const QString& name, bool signIn);
    void signIn() { choose(m_profiles.folder, profileName(), true); }
    void disconnectAccount();

    // Reads the catalog again.
    void refresh();

    State state() const { return m_state; }
    const Profiles& profiles() const { return m_profiles; }
    QString profileName() const { return m_profile ? m_profile->name : QString(); }
    // Null unless connected.
    const std::shared_ptr<Connection>& connection() const { return m_connection; }
    // Why signing in, or the last refresh, failed.
    const std::optional<Error>& error() const { return m_error; }

    // From the cache until the first refresh. Null when there is none.
    const std::shared_ptr<const Catalog>& catalog() const { return m_catalog; }
    bool refreshing() const { return m_refresh.running(); }

signals:
    void stateChanged();
    void catalogChanged(); // also when a refresh starts or fails
    void refreshed();      // a refresh has ended, well or not

private:
    void startSigningIn();
    void setState(State state, std::optional<Error> error = {});
    void setCatalog(std::optional<Catalog> catalog);

    const ProjectDocument& m_project;
    Profiles m_profiles;
    std::optional<Profile> m_profile;
    State m_state = State::Offline;
    std::optional<Error> m_error;
    std::shared_ptr<Connection> m_connection;
    std::shared_ptr<const Catalog> m_catalog;
    LatestJob m_choice{this};
    LatestJob m_refresh{this};
};

} // namespace snowdesk::ui
