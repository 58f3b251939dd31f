#include "ui/document/AccountLink.h"

#include "core/base/Files.h"
#include "core/workspace/Objects.h"

#include <QSettings>

namespace snowdesk::ui {
namespace {

struct Choice {
    Profiles profiles;
    Result<Profile> profile;
    std::optional<Catalog> cached;
};

Choice readChoice(const Project& project, const QString& home, const QString& name)
{
    const auto profiles = Profiles::read(home);
    if (!profiles) {
        return {{home}, fail(profiles.error())};
    }
    QSettings settings;
    const QString key = "connections/" + sha256Hex(project.root.toUtf8()).left(16);
    Result<Profile> profile = profiles->find(name.isEmpty() ? settings.value(key).toString() : name);
    if (profile && !name.isEmpty()) {
        settings.setValue(key, name);
    }
    return {*profiles, profile, profile ? lastCatalog(project, *profile) : std::nullopt};
}

} // namespace

AccountLink::AccountLink(const ProjectDocument& project) : m_project(project) {}

void AccountLink::choose(const QString& home, const QString& name, bool signIn)
{
    disconnectAccount();
    if (signIn) {
        setState(State::SigningIn);
    }
    m_choice.start([project = m_project.current(), home,
                    name](const std::stop_token&) { return readChoice(*project, home, name); },
                   [this, signIn](Choice choice) {
                       m_profiles = choice.profiles;
                       m_profile = choice.profile ? std::optional(*choice.profile) : std::nullopt;
                       setCatalog(std::move(choice.cached));
                       if (!signIn) {
                           setState(State::Offline);
                       } else if (m_profile) {
                           startSigningIn();
                       } else {
                           setState(State::Failed, choice.profile.error());
                       }
                   });
}

void AccountLink::startSigningIn()
{
    setState(State::SigningIn);
    m_choice.start([profile = *m_profile](const std::stop_token&) { return Connection::open(profile); },
                   [this](const Result<std::shared_ptr<Connection>>& connection) {
                       if (!connection) {
                           return setState(State::Failed, connection.error());
                       }
                       m_connection = *connection;
                       refresh();
                       setState(State::Connected);
                   });
}

void AccountLink::disconnectAccount()
{
    m_choice.cancel();
    m_refresh.cancel();
    disposeAsync(std::exchange(m_connection, nullptr));
    setState(State::Offline);
}

void AccountLink::refresh()
{
    if (!m_connection) {
        return;
    }
    m_refresh.start([project = m_project.current(), connection = m_connection](
                        const std::stop_token& stop) { return refreshCatalog(*project, *connection, stop); },
                    [this](Result<Catalog> catalog) {
                        m_error = catalog ? std::nullopt : std::optional(catalog.error());
                        catalog ? setCatalog(std::move(*catalog)) : emit catalogChanged();
                        emit refreshed();
                    });
    emit catalogChanged();
}

void AccountLink::setState(State state, std::optional<Error> error)
{
    m_state = state;
    m_error = std::move(error);
    emit stateChanged();
}

void AccountLink::setCatalog(std::optional<Catalog> catalog)
{
    disposeAsync(
        std::exchange(m_catalog, catalog ? std::make_shared<const Catalog>(std::move(*catalog)) : nullptr));
    emit catalogChanged();
}

} // namespace snowdesk::ui
