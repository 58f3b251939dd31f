#include "ui/shell/MainWindow.h"

#include "ui/shell/DemoAccount.h"
#include "ui/shell/Pages.h"
#include "ui/shell/ProjectView.h"
#include "ui/shell/WelcomePage.h"
#include "ui/widgets/Controls.h"
#include "ui/widgets/Dialog.h"
#include "ui/widgets/StateView.h"

#include <QActionGroup>
#include <QCloseEvent>
#include <QMenuBar>
#include <QSettings>

namespace snowdesk::ui {

MainWindow::MainWindow(QString sandboxProgram)
    : m_sandboxProgram(std::move(sandboxProgram)), m_banner(new Banner("windowBanner")),
      m_welcome(new WelcomePage), m_projectView(new ProjectView(m_document)), m_screens(new QStackedWidget),
      m_state(new StateView("windowState", m_screens))
{
    m_screens->addWidget(m_welcome);
    m_screens->addWidget(m_projectView);
    setCentralWidget(panel(column({m_banner, {m_state, 1}}, 0)));
    m_banner->setStyleSheet("#windowBanner { border-radius: 0; }");
    setWindowTitle("Snowdesk");
    setWindowIcon(icon("snow2", Tone::Accent));
    resize(1280, 800);
    restoreGeometry(QSettings().value("geometry").toByteArray());
    addFileMenu();
    addEditMenu();
    addViewMenu();

    connect(m_welcome, &WelcomePage::browseRequested, this, &MainWindow::browse);
    connect(m_welcome, &WelcomePage::demoRequested, this, [this] { openDemo(); });
    connect(m_welcome, &WelcomePage::projectChosen, this, [this](const QString& root) { openProject(root); });
    connect(&m_document.project, &ProjectDocument::failed, this, [this](const Error& error) {
        m_banner->tell(error, {"Reload", [this] {
                                   m_banner->hide();
                                   m_document.project.reload();
                               }});
    });
    connect(&m_document.account, &AccountLink::noticed, this,
            [this](const Diagnostics& findings) { m_banner->tell(findings); });
    connect(&m_document.account, &AccountLink::stateChanged, this, [this] {
        AccountLink& account = m_document.account;
        if (account.state() == AccountLink::State::Failed) {
            m_banner->tell(*account.error(), {"Sign in", [&account] { account.signIn(); }});
        } else if (account.state() == AccountLink::State::SigningIn) {
            m_banner->hide();
        }
    });
}

MainWindow::~MainWindow()
{
    // The pages refer to the document, which would otherwise go first.
    delete takeCentralWidget();
    m_document.account.disconnect(this);
    m_document.account.disconnectAccount();
}

void MainWindow::openProject(const QString& path, const QString& connection)
{
    confirmLeaving([this, path, connection] {
        load(path, snowflakeHome(), connection, [this] {
            m_demo.reset();
            m_welcome->rememberProject(m_document.project.current()->root);
        });
    });
}

void MainWindow::openDemo(const QString& path)
{
    confirmLeaving([this, path] {
        m_state->showLoading("Starting the demo…");
        m_document.account.disconnectAccount();
        m_demo = std::make_unique<DemoAccount>(m_sandboxProgram);
        connect(m_demo.get(), &DemoAccount::failed, this, &MainWindow::showFailure);
        connect(m_demo.get(), &DemoAccount::ready, this, [this, path] {
            load(path.isEmpty() ? m_demo->project() : path, m_demo->home(), "sandbox", [] {});
        });
        m_demo->start();
    });
}

void MainWindow::load(const QString& path, const QString& home, const QString& connection,
                      const std::function<void()>& opened)
{
    m_banner->hide();
    m_state->showLoading("Opening the project…");
    m_document.project.open(path, [this, home, connection, opened](const Status& status) {
        if (!status) {
            return showFailure(status.error());
        }
        const Project& project = *m_document.project.current();
        m_document.account.choose(home, connection, !connection.isEmpty());
        opened();
        setWindowTitle(project.name() + " – Snowdesk");
        m_projectView->showPage(project.app ? 0 : 1);
        m_screens->setCurrentWidget(m_projectView);
        m_state->showContent();
    });
}

void MainWindow::showFailure(const Error& error)
{
    m_state->showContent();
    m_banner->tell(error);
}

void MainWindow::browse()
{
    pickFolder(this, "Open a project", [this](const QString& folder) { openProject(folder); });
}

void MainWindow::confirmLeaving(const std::function<void()>& leave)
{
    if (m_document.changes.pushing()) {
        return m_banner->tell(Tone::Warning,
                              "A push is under way. Wait for it, or cancel it on the Changes page.");
    }
    if (!m_projectView->hasUnsavedWork()) {
        return leave();
    }
    confirm(this, "Unsaved text", "An editor holds text that you have not saved.", "Discard it", leave);
}

void MainWindow::closeEvent(QCloseEvent* event)
{
    QSettings().setValue("geometry", saveGeometry());
    if (!m_closeConfirmed &&
        (m_document.changes.pushing() || m_projectView->hasUnsavedWork() || m_document.project.busy())) {
        event->ignore();
        confirmLeaving([this] {
            m_document.project.afterEdits([this] {
                m_closeConfirmed = true;
                QMetaObject::invokeMethod(this, &QWidget::close, Qt::QueuedConnection);
            });
        });
    }
}

void MainWindow::addFileMenu()
{
    QMenu* menu = menuBar()->addMenu("&File");
    menu->addAction("&Open a project…", QKeySequence::Open, this, &MainWindow::browse);
    menu->addAction("Open the &demo", this, [this] { openDemo(); });
    menu->addSeparator();
    QAction* refresh =
        menu->addAction("&Refresh project and account", QKeySequence(Qt::Key_F5), this, [this] {
            m_document.project.reload();
            m_document.account.refresh();
        });
    refresh->setEnabled(false);
    connect(&m_document.project, &ProjectDocument::opened, refresh, [refresh] { refresh->setEnabled(true); });
    menu->addSeparator();
    menu->addAction("&Quit", QKeySequence(Qt::CTRL | Qt::Key_Q), this, &QWidget::close);
}

void MainWindow::addEditMenu()
{
    QMenu* menu = menuBar()->addMenu("&Edit");
    ProjectDocument* project = &m_document.project;
    QAction* undo = menu->addAction("&Undo", QKeySequence::Undo, project, &ProjectDocument::undo);
    QAction* redo = menu->addAction("&Redo", QKeySequence(Qt::CTRL | Qt::SHIFT | Qt::Key_Z), project,
                                    &ProjectDocument::redo);
    const auto describe = [project, undo, redo] {
        undo->setText("&Undo " + withoutMnemonics(project->history().undoText()));
        undo->setEnabled(project->history().canUndo());
        redo->setText("&Redo " + withoutMnemonics(project->history().redoText()));
        redo->setEnabled(project->history().canRedo());
    };
    connect(project, &ProjectDocument::changed, this, describe);
    describe();
}

void MainWindow::addViewMenu()
{
    QMenu* menu = menuBar()->addMenu("&View");
    auto* pages = new QActionGroup(this);
    for (int index = 0; index < pageEntries().size(); ++index) {
        pages->addAction(menu->addAction(pageEntries()[index].title,
                                         QKeySequence(Qt::CTRL | Qt::Key(Qt::Key_1 + index)), this,
                                         [this, index] { m_projectView->showPage(index); }));
    }
    pages->setEnabled(false);
    connect(&m_document.project, &ProjectDocument::opened, pages, [pages] { pages->setEnabled(true); });
    menu->addSeparator();

    auto* themes = new QActionGroup(this);
    const QStringList names = {"System", "Light", "Dark"};
    for (int mode = 0; mode < names.size(); ++mode) {
        QAction* action = themes->addAction(menu->addAction(
            names[mode] + " theme", this, [mode] { Theme::instance().setMode(ThemeMode(mode)); }));
        action->setObjectName("theme" + names[mode]);
        action->setCheckable(true);
        action->setChecked(Theme::instance().mode() == ThemeMode(mode));
    }
}

} // namespace snowdesk::ui
