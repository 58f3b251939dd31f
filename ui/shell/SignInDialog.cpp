#include "ui/shell/SignInDialog.h"

#include "ui/widgets/Controls.h"
#include "ui/widgets/Dialog.h"

#include <QCheckBox>

namespace snowdesk::ui {

void askForSecret(AccountLink& account, const Secret& secret, QWidget* parent)
{
    const Profile& profile = *account.profile();
    auto* dialog = new Dialog("signIn", "Sign in with " + profile.name, "Sign in", parent);
    dialog->addNote(profile.value("user") + " at " + profile.url().value_or(QUrl()).host());
    auto* typed = dialog->addField("signInSecret", secret.title, new QLineEdit(profile.value(secret.key)));
    typed->setEchoMode(QLineEdit::Password);
    auto* passcode =
        dialog->addField("signInPasscode", "MFA passcode", lineEdit("Leave empty to be asked on your phone"));
    dialog->setFieldVisible(passcode, secret.key == u"password");
    auto* remember = dialog->addField("signInRemember", {}, new QCheckBox("Keep it in the system keychain"));
    remember->setChecked(keychain::available());
    dialog->setFieldVisible(remember, keychain::available());

    QObject::connect(dialog, &QDialog::rejected, &account, &AccountLink::disconnectAccount);
    dialog->ask([=, &account] {
        if (typed->text().isEmpty()) {
            return dialog->finish(fail("Enter the " + secret.title.toLower() + '.'));
        }
        account.signInWith({{secret.key, typed->text()}, {"passcode", passcode->text().trimmed()}},
                           remember->isChecked());
        dialog->finish({});
    });
}

} // namespace snowdesk::ui
