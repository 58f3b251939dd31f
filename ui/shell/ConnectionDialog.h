#pragma once

#include "core/account/Profile.h"
#include "core/base/Async.h"
#include "ui/widgets/Dialog.h"

class QCheckBox;
class QComboBox;
class QLineEdit;

namespace snowdesk::ui {

// Adds a connection to Snowflake's own files in `home`, and can test it first.
class ConnectionDialog : public Dialog {
    Q_OBJECT

public:
    ConnectionDialog(QString home, QWidget* parent);

signals:
    // `profile` holds the secret that was typed; the file does not.
    void added(const snowdesk::Profile& profile);

private:
    Result<Profile> profile() const;
    void showMethodFields();
    void test();
    void save();

    QString m_home;
    QLineEdit* m_name;
    QMap<QString, QLineEdit*> m_fields; // by profile key
    QComboBox* m_method;
    QWidget* m_keyFileRow;
    QLineEdit* m_secret;
    QLineEdit* m_address;
    QCheckBox* m_readOnly;
    QCheckBox* m_production;
    LatestJob m_test{this};
};

// For an added connection that nothing is about to sign in with. `banner` reports a keychain that refuses.
void keepTypedSecret(const Profile& profile, Banner* banner);

} // namespace snowdesk::ui
