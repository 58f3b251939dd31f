#pragma once

#include "ui/document/Document.h"

#include <QFrame>

class QLabel;
class QMenu;
class QPushButton;

namespace snowdesk::ui {

// Always in view: the connection, its account, role and environment, and a menu to change it.
class ConnectionCard : public QFrame {
    Q_OBJECT

public:
    explicit ConnectionCard(Document& document);

signals:
    void addRequested();

private:
    void showConnection();
    void listConnections();

    Document& m_document;
    QPushButton* m_button;
    QMenu* m_menu;
    QLabel* m_account;
    QLabel* m_role;
    QLabel* m_environment;
};

} // namespace snowdesk::ui
