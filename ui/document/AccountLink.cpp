#include "ui/document/AccountLink.h"

#include "core/account/AccountErrors.h"
#include "core/account/ChannelsSignIn.h"
#include "core/base/Files.h"
#include "core/checkout/Checkout.h"
#include "core/plan/Recovery.h"
#include "core/workspace/Destination.h"
#include "core/workspace/Objects.h"

#include <QSettings>

namespace snowdesk::ui {
namespace {

struct Choice {
    Profiles profiles;
    Result<Profile> profile;
    std::optional<Catalog> cached;
    std::optional<Secret> secret;
    bool filesInOrder = false;
    QString withoutEnvironment;
};

struct SignedIn {
    std::shared_ptr<Connection> connection;
    Diagnostics recovered;
};

QString connectionSetting(const QString& folder)
{
    return "connections/" + projectKey(folder);
}

// The same through a rename. Opening the checkout takes a moment, so a usual start does without it.
QString lastingConnectionSetting(const QString& root)
{
    const auto checkout = Checkout::open(root);
    return connectionSetting(checkout ? checkout->key() : root);
}

Choice readChoice(const Project& project, const QString& home, const QString& name)
{
    const auto profiles = Profiles::read(home);
    if (!profiles) {
        return {{home}, fail(profiles.error())};
    }
    QSettings settings;
    const QString key = connectionSetting(project.root);
    if (name.isEmpty() && !settings.contains(key)) {
        settings.setValue(key, settings.value(lastingConnectionSetting(project.root), ""));
    }
    Result<Profile> profile = profiles->find(name.isEmpty() ? settings.value(key).toString() : name);
    if (const Status named = profile ? checkHasEnvironment(project, *profile) : Status(); !named) {
        return {.profiles = *profiles, .profile = fail(named.error()), .withoutEnvironment = profile->name};
    }
    if (profile && !name.isEmpty()) {
        settings.setValue(key, name);
    }
    return {*profiles, profile, profile ? lastCatalog(project, *profile) : std::nullopt,
            profile ? neededSecret(*profile) : std::nullopt, profiles->ignored.isEmpty()};
}

// Signing out is a round trip, so the window must not wait for it when it is the last to let go.
std::shared_ptr<Connection> closingInBackground(const std::shared_ptr<Connection>& connection)
{
    return {connection.get(), [kept = connection](Connection*) mutable {
                jobPool().start([last = std::move(kept)]() mutable { last.reset(); });
            }};
}

Result<SignedIn> signInAndRecover(const Profile& profile, const QString& projectRoot,
                                  const std::stop_token& stop)
{
    TRY_LET(connection, Connection::open(profile, stop));
    // Recovery writes, and nobody would hear of it.
    if (stop.stop_requested()) {
        return fail(cancelled());
    }
    QSettings settings;
    settings.setValue(lastingConnectionSetting(projectRoot),
                      settings.value(connectionSetting(projectRoot), ""));
    const auto recovered = recoverPushes(projectRoot, *connection, stop);
    return SignedIn{closingInBackground(connection),
                    recovered ? *recovered : Diagnostics{Diagnostic::from("recovery", recovered.error())}};
}

} // namespace

AccountLink::AccountLink(const ProjectDocument& project) : m_project(project) {}

AccountLink::~AccountLink()
{
    if (m_connection) {
        m_connection->onSignedOut({});
    }
}

void AccountLink::choose(const QString& home, const QString& name, bool signIn, const Properties& typed)
{
    m_profiles.folder = home;
    dropConnection();
    m_choice.start([project = m_project.current(), home,
                    name](const std::stop_token&) { return readChoice(*project, home, name); },
                   [this, signIn, typed, unnamed = name.isEmpty()](Choice choice) {
                       m_secret = choice.secret;
                       m_profiles = choice.profiles;
                       m_withoutEnvironment = choice.withoutEnvironment;
                       m_profile = choice.profile ? std::optional(*choice.profile) : std::nullopt;
                       setCatalog(std::move(choice.cached));
                       if (!signIn) {
                           setState(State::Offline);
                       } else if (m_profile) {
                           setState(State::SigningIn);
                           findSecret(typed);
                       } else if (unnamed && choice.filesInOrder) {
                           setState(State::Offline);
                           emit connectionNeeded();
                       } else {
                           setState(State::Failed, choice.profile.error());
                       }
                   });
    setState(signIn ? State::SigningIn : State::Offline);
}

void AccountLink::findSecret(const Properties& typed)
{
    const bool refusedBefore = std::exchange(m_refusedProfile, {}) == m_profile->name;
    if (!m_secret || (!refusedBefore && !m_profile->value(m_secret->key).isEmpty())) {
        return signInWith({}, false);
    }
    const Secret secret = *m_secret;
    if (!typed.value(secret.key).isEmpty()) {
        return signInWith({{secret.key, typed.value(secret.key)}}, keychain::available());
    }
    if (refusedBefore) {
        emit secretNeeded(secret);
        return;
    }
    completeFromKeychain(*m_profile, this, [this, secret, attempt = m_attempt](const Profile& found) {
        if (attempt == m_attempt) {
            found.value(secret.key).isEmpty() ? emit secretNeeded(secret) : signInWith(found.values, false);
        }
    });
}

void AccountLink::signInWith(const Properties& secrets, bool remember)
{
    Profile complete = *m_profile;
    complete.values.insert(secrets);
    m_signIn.start([complete, root = m_project.current()->root](
                       const std::stop_token& stop) { return signInAndRecover(complete, root, stop); },
                   [this, remember](const Result<SignedIn>& signedIn) {
                       if (!signedIn) {
                           // A wrong passphrase fails inside the driver, with no code from the account.
                           const bool secretInDoubt = isRefusedSignIn(signedIn.error()) ||
                                                      (m_secret && m_secret->key == u"private_key_file_pwd");
                           m_refusedProfile = secretInDoubt ? profileName() : QString();
                           return setState(State::Failed, signedIn.error());
                       }
                       adopt(signedIn->connection);
                       if (!signedIn->recovered.isEmpty()) {
                           emit noticed(signedIn->recovered);
                       }
                       if (remember) {
                           keepSecret(signedIn->recovered);
                       }
                   });
}

void AccountLink::adopt(const std::shared_ptr<Connection>& connection)
{
    m_connection = connection;
    connection->onSignedOut([this](const Error& reason) {
        QMetaObject::invokeMethod(
            this,
            [this, reason] {
                dropConnection();
                setState(State::Failed, reason);
            },
            Qt::QueuedConnection);
    });
    refresh();
    setState(State::Connected);
}

void AccountLink::keepSecret(const Diagnostics& noticedSoFar)
{
    keychain::keep(m_connection->profile(), m_secret->key, this, [this, noticedSoFar](const Status& kept) {
        if (!kept) {
            emit noticed(noticedSoFar + Diagnostics{{"keychain", Severity::Warning, kept.error().message,
                                                     kept.error().hint}});
        }
    });
}

void AccountLink::disconnectAccount()
{
    dropConnection();
    setState(State::Offline);
}

void AccountLink::dropConnection()
{
    ++m_attempt;
    m_choice.cancel();
    m_signIn.cancel();
    m_refresh.cancel();
    if (m_connection) {
        m_connection->onSignedOut({});
    }
    m_connection.reset();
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

void AccountLink::cancelRefresh()
{
    m_refresh.cancel();
    m_error = cancelled();
    emit catalogChanged();
    emit refreshed();
}

void AccountLink::setState(State state, std::optional<Error> error)
{
    m_state = state;
    m_error = std::move(error);
    emit stateChanged();
}

void AccountLink::setCatalog(std::optional<Catalog> catalog)
{
    m_catalog = catalog ? std::make_shared<const Catalog>(std::move(*catalog)) : nullptr;
    emit catalogChanged();
}

} // namespace snowdesk::ui
