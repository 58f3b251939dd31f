#include "ui/shell/MainWindow.h"

#include "core/account/LocalStore.h"
#include "ui/shell/ConnectionCard.h"
#include "ui/shell/ConnectionDialog.h"
#include "ui/shell/DemoAccount.h"
#include "ui/shell/Menus.h"
#include "ui/shell/ProjectView.h"
#include "ui/shell/WelcomePage.h"
#include "ui/widgets/Controls.h"
#include "ui/widgets/Dialog.h"
#include "ui/widgets/StateView.h"

#include <QCloseEvent>
#include <QPointer>
#include <QScreen>
#include <QSettings>

namespace snowdesk::ui {
namespace {

// Apart from the window's notices, which a sign-in in the background must not replace.
Banner* accountBanner(AccountLink& account)
{
    auto* banner = new Banner("accountBanner");
    banner->setProperty("look", "strip");
    QObject::connect(&account, &AccountLink::stateChanged, banner, [banner, &account] {
        if (account.state() == AccountLink::State::Failed) {
            banner->tell(*account.error(), {"Sign in", [&account] { account.signIn(); }});
        } else {
            banner->hide();
        }
    });
    return banner;
}

// It has a banner of its own because it is told only once.
Banner* damageBanner()
{
    auto* banner = new Banner("damageBanner");
    banner->setProperty("look", "strip");
    LocalStore::onSetAside([banner](const Diagnostic& finding) {
        QMetaObject::invokeMethod(
            banner,
            [banner, finding] {
                banner->tell(Tone::Warning,
                             QString(banner->text() + '\n' + finding.error().text()).trimmed());
            },
            Qt::QueuedConnection);
    });
    return banner;
}

} // namespace

MainWindow::MainWindow(QString sandboxProgram)
    : m_sandboxProgram(std::move(sandboxProgram)), m_banner(new Banner("windowBanner")),
      m_welcome(new WelcomePage), m_projectView(new ProjectView(m_document)), m_screens(new QStackedWidget),
      m_state(new StateView("windowState", m_screens))
{
    m_screens->addWidget(m_welcome);
    m_screens->addWidget(m_projectView);
    setCentralWidget(
        panel(column({accountBanner(m_document.account), damageBanner(), m_banner, {m_state, 1}}, 0)));
    m_banner->setProperty("look", "strip");
    setWindowTitle("Snowdesk");
    setWindowIcon(productIcon());
    resize(QSize(1280, 800).boundedTo(screen()->availableSize()));
    restoreGeometry(QSettings().value("geometry").toByteArray());
    addMenus(*this, *m_projectView);

    connect(m_welcome, &WelcomePage::browseRequested, this, &MainWindow::browse);
    connect(m_welcome, &WelcomePage::newProjectRequested, this, &MainWindow::createProject);
    connect(m_welcome, &WelcomePage::connectionRequested, this, &MainWindow::addConnection);
    connect(m_projectView->findChild<ConnectionCard*>(), &ConnectionCard::addRequested, this,
            &MainWindow::addConnection);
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
}

MainWindow::~MainWindow()
{
    LocalStore::onSetAside({});
    // The pages refer to the document, which would otherwise go first.
    delete takeCentralWidget();
    m_document.account.disconnect(this);
    m_document.account.disconnectAccount();
}

void MainWindow::openProject(const QString& path, const QString& connection)
{
    confirmLeaving([this, path, connection] {
        // Whichever was asked for last opens: this project, or a demo that is still starting.
        if (m_demo) {
            disconnect(m_demo.get(), &DemoAccount::ready, this, nullptr);
        }
        load(path, snowflakeHome(), connection, [this, earlierDemo = QPointer(m_demo.get())] {
            if (earlierDemo) {
                m_demo.reset();
            }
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
        m_projectView->showRememberedPage();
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

void MainWindow::createProject()
{
    pickFolder(this, "Choose a folder for the new project", [this](const QString& folder) {
        runAsync(
            this, [folder] { return Project::create(folder); },
            [this, folder](const Status& created) {
                created ? openProject(folder) : showFailure(created.error());
            });
    });
}

void MainWindow::addConnection()
{
    // Never the demo's folder, which is deleted with the demo.
    const QString home = snowflakeHome();
    connect(new ConnectionDialog(home, this), &ConnectionDialog::added, this,
            [this, home](const Profile& profile) {
                if (m_document.project.current() && m_document.account.profiles().folder == home) {
                    m_document.account.choose(home, profile.name, true, profile.values);
                } else {
                    m_banner->tell(Tone::Success, "Added the connection " + profile.name +
                                                      ". Open a project or start one to use it.");
                    keepTypedSecret(profile, m_banner);
                }
            });
}

void MainWindow::confirmLeaving(const std::function<void()>& leave)
{
    if (m_document.changes.writing()) {
        return m_banner->tell(Tone::Warning,
                              "A push or a call to the account is under way. Wait for it, or cancel it.",
                              {"Cancel it", [this] {
                                   m_banner->hide();
                                   m_document.changes.cancelWriting();
                               }});
    }
    if (!m_projectView->hasUnsavedWork()) {
        return leave();
    }
    confirm(this, "Unsaved text",
            "An editor holds text that is not in the project yet. It will be there when you come back.",
            "Leave it for now", leave);
}

void MainWindow::closeEvent(QCloseEvent* event)
{
    QSettings().setValue("geometry", saveGeometry());
    if (!m_closeConfirmed &&
        (m_document.changes.writing() || m_projectView->hasUnsavedWork() || m_document.project.busy())) {
        event->ignore();
        confirmLeaving([this] {
            m_document.project.afterEdits([this] {
                m_closeConfirmed = true;
                QMetaObject::invokeMethod(this, &QWidget::close, Qt::QueuedConnection);
            });
        });
    }
}

} // namespace snowdesk::ui
