#include "ui/shell/ConnectionDialog.h"

#include "core/account/ProfileSettings.h"
#include "core/account/Profiles.h"
#include "core/account/Secrets.h"
#include "core/workspace/Doctor.h"
#include "ui/widgets/Banner.h"
#include "ui/widgets/Controls.h"
#include "ui/widgets/Layout.h"

#include <QCheckBox>
#include <QComboBox>
#include <QDir>

namespace snowdesk::ui {
namespace {

struct Method {
    QString title;
    QString authenticator;
    QString secretKey;
    QString secretHint;
};

const QList<Method> signInMethods = {
    {"Key pair", "SNOWFLAKE_JWT", "private_key_file_pwd", "The key's passphrase, if it has one"},
    {"Access token", "PROGRAMMATIC_ACCESS_TOKEN", "token", "The programmatic access token"},
    {"OAuth token", "oauth", "token", "The OAuth access token"},
    {"Browser (single sign-on)", "externalbrowser"},
    {"Password", "snowflake", "password", "The password"},
    {"Password and MFA", "username_password_mfa", "password", "The password"},
};

} // namespace

ConnectionDialog::ConnectionDialog(QString home, QWidget* parent)
    : Dialog("addConnection", "Add a connection", "Add", parent), m_home(std::move(home))
{
    const auto addSetting = [this](const QString& key, const QString& caption, const QString& hint) {
        m_fields[key] = addField("connection_" + key, caption, lineEdit(hint));
    };
    m_name = addField("connectionName", "Name", lineEdit("dev"));
    addSetting("account", "Account", "myorg-myaccount");
    addSetting("user", "User", "Your login name");
    m_method = addField("connectionMethod", "Sign in with", new QComboBox);
    QLineEdit* keyFile = m_fields["private_key_file"] =
        named(lineEdit("rsa_key.p8"), "connection_private_key_file", "Key file");
    QPushButton* browse = button("browseKey", "Browse…");
    m_keyFileRow = addField("keyFileRow", "Key file", panel(row({keyFile, browse})));
    m_secret = addField("connectionSecret", "Secret", new QLineEdit);
    m_secret->setEchoMode(QLineEdit::Password);
    addSetting("role", "Role", "The user's default");
    addSetting("warehouse", "Warehouse", "The user's default");
    m_address = addField("connectionAddress", "Address", lineEdit("Only for PrivateLink or a sandbox"));
    addSetting("odbc_driver", "ODBC driver", "Snowflake's, found by itself");
    m_readOnly = addField("connectionReadOnly", "Safety", new QCheckBox("Read-only: refuse every write"));
    m_production = addField("connectionProduction", {},
                            new QCheckBox("Production: ask for its name before risky steps"));
    addNote(keychain::available()
                ? "The secret goes to the system keychain. The rest goes to Snowflake's connections file."
                : "There is no system keychain here, so the secret is asked for at each sign-in.");
    QPushButton* testButton = button("testConnection", "Test", "plug");
    addButton(testButton);
    for (const Method& method : signInMethods) {
        m_method->addItem(method.title);
    }
    showMethodFields();
    setMinimumWidth(680); // so that a long refusal takes few lines, and the dialog fits 720 pixels

    connect(m_method, &QComboBox::currentIndexChanged, this, &ConnectionDialog::showMethodFields);
    connect(testButton, &QPushButton::clicked, this, &ConnectionDialog::test);
    connect(browse, &QPushButton::clicked, this, [this, keyFile] {
        pickFileToOpen(this, "Choose a private key", "Keys (*.p8 *.pem)",
                       [keyFile](const QString& path) { keyFile->setText(path); });
    });
    ask([this] { save(); });
}

void ConnectionDialog::showMethodFields()
{
    const Method& method = signInMethods[m_method->currentIndex()];
    setFieldVisible(m_keyFileRow, m_method->currentIndex() == 0);
    setFieldVisible(m_secret, !method.secretKey.isEmpty());
    m_secret->setPlaceholderText(method.secretHint);
    m_secret->clear();
}

Result<Profile> ConnectionDialog::profile() const
{
    const Method& method = signInMethods[m_method->currentIndex()];
    const QString address = m_address->text().trimmed();
    const QUrl url(address.contains("://") ? address : "https://" + address);
    Profile made{m_name->text().trimmed(),
                 {{"authenticator", method.authenticator},
                  {method.secretKey, m_secret->text()},
                  {"host", url.host().isEmpty() ? address : url.host()},
                  {"port", url.port() > 0 ? QString::number(url.port()) : QString()},
                  {"protocol", url.scheme() == u"https" ? QString() : url.scheme()},
                  {"read_only", m_readOnly->isChecked() ? "true" : ""},
                  {"production", m_production->isChecked() ? "true" : ""}}};
    for (const auto& [key, field] : m_fields.asKeyValueRange()) {
        made.values.insert(key, field->isVisible() ? field->text().trimmed() : QString());
    }
    made.values.removeIf([](const auto& setting) { return setting.value().isEmpty(); });
    if (!made.values.contains("account") || !made.values.contains("user")) {
        return fail("Enter the account and the user.", "Snowsight shows both under Account details.");
    }
    if (m_keyFileRow->isVisible() && !made.values.contains("private_key_file")) {
        return fail("Choose the file that holds your private key.");
    }
    // Snowflake's clients would look for a relative path wherever they happen to be started.
    if (made.values.contains("private_key_file")) {
        made.values["private_key_file"] =
            QDir().absoluteFilePath(expandedPath(made.value("private_key_file")));
    }
    return made;
}

void ConnectionDialog::test()
{
    const Result<Profile> made = profile();
    if (!made) {
        return banner()->tell(made.error());
    }
    banner()->tell(Tone::Neutral, "Signing in…");
    m_test.start(
        [tested = resolved(*made)](const std::stop_token& stop) { return runDoctor(tested, {}, {}, stop); },
        [this](const QList<Checkup>& checkups) {
            if (const QString failure = firstFailure(checkups); failure.isEmpty()) {
                banner()->tell(Tone::Success, "It works. Signed in as " + checkups[1].detail + '.');
            } else {
                banner()->tell(Error{.message = failure, .trace = checkups.value(1).trace});
            }
        });
}

void ConnectionDialog::save()
{
    const Result<Profile> made = profile();
    if (!made) {
        return finish(fail(made.error()));
    }
    const auto write = [home = m_home, made = *made]() -> Status {
        TRY_LET(profiles, Profiles::read(home));
        return profiles.add(made);
    };
    runAsync(this, write, [this, made = resolved(*made)](const Status& saved) {
        finish(saved);
        if (saved) {
            emit added(made);
        }
    });
}

void keepTypedSecret(const Profile& profile, Banner* banner)
{
    const auto method =
        std::ranges::find(signInMethods, profile.value("authenticator"), &Method::authenticator);
    if (method != signInMethods.end() && profile.values.contains(method->secretKey) &&
        keychain::available()) {
        keychain::keep(profile, method->secretKey, banner, [banner](const Status& kept) {
            if (!kept) {
                banner->tell(Tone::Warning, kept.error().text());
            }
        });
    }
}

} // namespace snowdesk::ui
