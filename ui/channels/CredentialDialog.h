#pragma once

#include "ui/document/Document.h"
#include "ui/widgets/Dialog.h"

class QComboBox;
class QLineEdit;

namespace snowdesk::ui {

// Names a token or a key that the connection uses for channels alone. It is tried before it is saved. It
// opens itself, and tells `report` how the saving went.
class CredentialDialog : public Dialog {
    Q_OBJECT

public:
    CredentialDialog(Document& document, Banner& report, QWidget* parent);

private:
    void showSaved();
    void showMethodFields();
    Result<QMap<QString, QString>> settings() const;
    void tryOut();
    void save(const QMap<QString, QString>& settings);

    ChannelWatch& m_watch;
    Banner& m_report;
    QComboBox* m_method;
    QLineEdit* m_file;
    QWidget* m_fileRow = nullptr;
    QLineEdit* m_secret;
    QLineEdit* m_user;
    QLineEdit* m_role;
    LatestJob m_trial{this};
};

} // namespace snowdesk::ui
