#include "ui/channels/CredentialDialog.h"

#include "core/account/ChannelsSignIn.h"
#include "core/account/ProfileSettings.h"
#include "core/streaming/StatusClient.h"
#include "ui/widgets/Banner.h"
#include "ui/widgets/Controls.h"
#include "ui/widgets/Layout.h"

#include <QComboBox>
#include <QDir>

namespace snowdesk::ui {
namespace {

using Settings = QMap<QString, QString>;

struct ChannelsMethod {
    QString title;
    QString authenticator; // empty for nothing of their own
    QString fileKey;
    QString fileHint;
    QString secretKey;
    QString secretHint;

    bool isKeyPair() const { return authenticator == u"snowflake_jwt"; }
};

const QList<ChannelsMethod> channelsMethods = {
    {"Access token", "programmatic_access_token", "channels_token_file_path",
     "Or a file that holds the token", "channels_token", "The programmatic access token"},
    {"OAuth token", "oauth", "channels_token_file_path", "Or a file that holds the token", "channels_token",
     "The OAuth access token"},
    {"Key pair", "snowflake_jwt", "channels_private_key_file", "rsa_key.p8", "channels_private_key_file_pwd",
     "The key's passphrase, if it has one"},
    {"The connection's own sign-in"},
};

void keepSecret(const Profile& profile, const QString& key, Banner& report)
{
    if (!keychain::available()) {
        return report.tell(Tone::Accent, "There is no system keychain here, so the secret lasts until the "
                                         "window closes. To keep it, name a file that holds it.");
    }
    keychain::keep(profile, key, &report, [&report](const Status& kept) {
        if (!kept) {
            report.tell(Tone::Warning, kept.error().text());
        }
    });
}

} // namespace

CredentialDialog::CredentialDialog(Document& document, Banner& report, QWidget* parent)
    : Dialog("credential", "Token or key for channels", "Test and save", parent), m_watch(document.channels),
      m_report(report), m_method(new QComboBox), m_file(named(new QLineEdit, "credentialFile", "File")),
      m_secret(new QLineEdit), m_user(lineEdit("The connection's")), m_role(lineEdit("The connection's"))
{
    addNote("Status codes and rejected rows come from the streaming API, which takes no password and "
            "no browser sign-in. SQL goes on through the present session.");
    addField("credentialMethod", "Read with", m_method);
    addField("credentialSecret", "Secret", m_secret)->setEchoMode(QLineEdit::Password);
    QPushButton* browse = button("browseCredential", "Browse…");
    m_fileRow = addField("credentialFileRow", "File", panel(row({m_file, browse})));
    addField("credentialUser", "User", m_user);
    addField("credentialRole", "Role", m_role);
    addNote(QString(keychain::available()
                        ? "A typed secret goes to the system keychain."
                        : "There is no system keychain here, so a typed secret is not saved.") +
            " The rest goes to Snowflake's connections file.");
    for (const ChannelsMethod& method : channelsMethods) {
        m_method->addItem(method.title);
    }
    showSaved();
    setMinimumWidth(600);

    connect(m_method, &QComboBox::currentIndexChanged, this, [this] {
        m_secret->clear();
        m_file->clear();
        showMethodFields();
    });
    connect(browse, &QPushButton::clicked, this, [this] {
        pickFileToOpen(this, "Choose the file", "Keys and tokens (*.p8 *.pem *.txt *token*)",
                       [this](const QString& path) { m_file->setText(path); });
    });
    // What was typed for one connection must not be saved for the next.
    connect(&document.account, &AccountLink::stateChanged, this, &QDialog::reject);
    connect(this, &QDialog::rejected, this, [this] { m_trial.cancel(); });
    ask([this] { tryOut(); });
}

void CredentialDialog::showSaved()
{
    const Profile& profile = m_watch.profile();
    const QString stated = profile.value("channels_authenticator").toLower();
    const auto saved = std::ranges::find_if(channelsMethods, [&](const ChannelsMethod& method) {
        return stated.isEmpty() ? profile.values.contains(method.fileKey) : stated == method.authenticator;
    });
    if (saved != channelsMethods.end()) {
        m_method->setCurrentText(saved->title);
        // What names no file could be the secret itself.
        const QString file = profile.value(saved->fileKey);
        m_file->setText(QFile::exists(expandedPath(file)) ? file : QString());
    }
    m_user->setText(profile.value("channels_user"));
    m_role->setText(profile.value("channels_role"));
    showMethodFields();
}

void CredentialDialog::showMethodFields()
{
    const ChannelsMethod& method = channelsMethods[m_method->currentIndex()];
    setFieldVisible(m_secret, !method.authenticator.isEmpty());
    setFieldVisible(m_fileRow, !method.authenticator.isEmpty());
    setFieldVisible(m_user, method.isKeyPair()); // a token says whose it is
    m_secret->setPlaceholderText(method.secretHint);
    m_file->setPlaceholderText(method.fileHint);
}

Result<Settings> CredentialDialog::settings() const
{
    const ChannelsMethod& method = channelsMethods[m_method->currentIndex()];
    const QString file = m_file->text().trimmed();
    if (method.isKeyPair() && file.isEmpty()) {
        return fail("Choose the file that holds your private key.");
    }
    if (!method.isKeyPair() && !method.authenticator.isEmpty() &&
        file.isEmpty() == m_secret->text().isEmpty()) {
        return fail("Enter either the token or the file that holds it.");
    }
    const QString path = file.isEmpty() ? QString() : QDir().absoluteFilePath(expandedPath(file));
    // The message for a missing file names it, and this could be the secret itself.
    if (!path.isEmpty() && !QFile::exists(path)) {
        return fail("There is no such file.");
    }
    Settings entered = {{"channels_authenticator", method.authenticator},
                        {method.fileKey, path},
                        {method.secretKey, m_secret->text()},
                        {"channels_user", method.isKeyPair() ? m_user->text().trimmed() : QString()},
                        {"channels_role", m_role->text().trimmed()}};
    entered.removeIf([](const auto& setting) { return setting.value().isEmpty(); });
    return entered;
}

void CredentialDialog::tryOut()
{
    const Result<Settings> entered = settings();
    if (!entered) {
        return finish(fail(entered.error()));
    }
    if (!entered->contains("channels_authenticator")) {
        return save(*entered);
    }
    banner()->tell(Tone::Neutral, "Signing in to the streaming API…");
    m_trial.start(
        [profile = m_watch.profile(), entered = *entered](const std::stop_token& stop) {
            return streaming::reachIngestHost(withChannelsSettings(profile, entered), stop);
        },
        [this, entered = *entered](const Result<QUrl>& host) {
            host ? save(entered) : finish(fail(host.error()));
        });
}

void CredentialDialog::save(const Settings& settings)
{
    const Profile entered = withChannelsSettings(m_watch.profile(), settings);
    m_watch.useSettings(settings);
    runAsync(
        &m_report, [entered] { return saveChannelsSettings(entered); },
        [entered, &report = m_report](const Status& saved) {
            if (!saved) {
                return report.tell(Tone::Warning,
                                   "It is in use until you disconnect. " + saved.error().text());
            }
            report.tell(Tone::Success, "Saved in " + entered.place.file + '.');
            for (const QString& key : secretKeys()) {
                if (key.startsWith(channelsPrefix) && entered.values.contains(key)) {
                    keepSecret(entered, key, report);
                }
            }
        });
    finish({});
}

} // namespace snowdesk::ui
