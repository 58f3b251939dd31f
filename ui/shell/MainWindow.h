#pragma once

#include "ui/document/Document.h"

#include <QMainWindow>

class QStackedWidget;

namespace snowdesk::ui {

class Banner;
class DemoAccount;
class ProjectView;
class StateView;
class WelcomePage;

class MainWindow : public QMainWindow {
    Q_OBJECT

public:
    // `sandboxProgram` is what the demo runs.
    explicit MainWindow(QString sandboxProgram);
    ~MainWindow() override;

    // Signs in only when a connection is named.
    void openProject(const QString& path, const QString& connection = {});
    // Opens the demo's own project, or `path` against the demo's account.
    void openDemo(const QString& path = {});

    // Each of these asks in a dialog.
    void browse();
    void createProject();
    void addConnection();

    Document& document() { return m_document; }

protected:
    void closeEvent(QCloseEvent* event) override;

private:
    void load(const QString& path, const QString& home, const QString& connection,
              const std::function<void()>& opened);
    void showFailure(const Error& error);
    // Runs `leave` at once, or after the user agrees to lose what is under way.
    void confirmLeaving(const std::function<void()>& leave);

    QString m_sandboxProgram;
    std::unique_ptr<DemoAccount> m_demo;
    Document m_document;
    Banner* m_banner;
    WelcomePage* m_welcome;
    ProjectView* m_projectView;
    QStackedWidget* m_screens;
    StateView* m_state;
    bool m_closeConfirmed = false;
};

} // namespace snowdesk::ui
