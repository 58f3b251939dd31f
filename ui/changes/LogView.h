#pragma once

#include "ui/document/AccountLink.h"
#include "ui/widgets/RowModel.h"

#include <QTimer>
#include <QWidget>

namespace snowdesk::ui {

class StateView;

// Every statement sent on the current connection, newest first.
class LogView : public QWidget {
    Q_OBJECT

public:
    explicit LogView(AccountLink& account);

protected:
    void showEvent(QShowEvent* event) override;
    void hideEvent(QHideEvent* event) override;

private:
    void relist();

    AccountLink& m_account;
    RowModel<LoggedStatement>* m_model;
    StateView* m_state;
    QTimer m_refresh;
    qint64 m_listedTotal = -1;
};

} // namespace snowdesk::ui
