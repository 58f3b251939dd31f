#pragma once

#include "ui/widgets/RowModel.h"

#include <QWidget>

namespace snowdesk::ui {

class Banner;
class StateView;

// The first screen: open a project, a recent one, or the demo.
class WelcomePage : public QWidget {
    Q_OBJECT

public:
    WelcomePage();

    void rememberProject(const QString& root);

signals:
    void browseRequested();
    void newProjectRequested();
    void connectionRequested();
    void demoRequested();
    void projectChosen(const QString& root);

protected:
    void showEvent(QShowEvent* event) override;

private:
    void listRecent();

    RowModel<QString>* m_recent;
    Banner* m_driverNotice;
    StateView* m_recentState;
};

} // namespace snowdesk::ui
