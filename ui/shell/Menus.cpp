#include "ui/shell/Menus.h"

#include "ui/shell/DoctorDialog.h"
#include "ui/shell/Locator.h"
#include "ui/shell/MainWindow.h"
#include "ui/shell/Pages.h"
#include "ui/shell/ProjectView.h"
#include "ui/widgets/Controls.h"

#include <QActionGroup>
#include <QMenuBar>

namespace snowdesk::ui {
namespace {

// Keeps an action enabled exactly while `holds` is true of the document.
QAction* onlyWhile(QAction* action, const Document& document, bool (*holds)(const Document&))
{
    const auto update = [action, &document, holds] { action->setEnabled(holds(document)); };
    QObject::connect(&document.project, &ProjectDocument::changed, action, update);
    QObject::connect(&document.changes, &PendingChanges::changed, action, update);
    update();
    return action;
}

bool hasProject(const Document& document)
{
    return document.project.current() != nullptr;
}

LocatorSource locateActions(const QMenuBar& menus)
{
    QList<LocatorEntry> entries;
    for (const QAction* title : menus.actions()) {
        for (QAction* action : title->menu()->actions()) {
            if (action->isEnabled() && !action->isSeparator()) {
                entries.append({action->iconText(), action->shortcut().toString(QKeySequence::NativeText),
                                "action", "lightning-charge", [action] { action->trigger(); }});
            }
        }
    }
    return [entries] { return entries; };
}

void addFileMenu(MainWindow& window)
{
    Document& document = window.document();
    QMenu* menu = window.menuBar()->addMenu("&File");
    menu->addAction("&New project…", QKeySequence::New, &window, &MainWindow::createProject);
    menu->addAction("&Open a project…", QKeySequence::Open, &window, &MainWindow::browse);
    menu->addAction("Open the &demo", &window, [&window] { window.openDemo(); });
    menu->addSeparator();
    const auto refresh = [&document] { document.readAgain(); };
    onlyWhile(menu->addAction("&Refresh project and account", QKeySequence(Qt::Key_F5), &window, refresh),
              document, hasProject);
    menu->addSeparator();
    menu->addAction("&Quit", QKeySequence(Qt::CTRL | Qt::Key_Q), &window, &QWidget::close);
}

void addEditMenu(MainWindow& window)
{
    QMenu* menu = window.menuBar()->addMenu("&Edit");
    ProjectDocument* project = &window.document().project;
    QAction* undo = menu->addAction("&Undo", QKeySequence::Undo, project, &ProjectDocument::undo);
    QAction* redo = menu->addAction("&Redo", QKeySequence(Qt::CTRL | Qt::SHIFT | Qt::Key_Z), project,
                                    &ProjectDocument::redo);
    const auto describe = [project, undo, redo] {
        undo->setText("&Undo " + withoutMnemonics(project->history().undoText()));
        undo->setEnabled(project->history().canUndo());
        redo->setText("&Redo " + withoutMnemonics(project->history().redoText()));
        redo->setEnabled(project->history().canRedo());
    };
    QObject::connect(project, &ProjectDocument::changed, menu, describe);
    describe();
}

void addViewMenu(MainWindow& window, ProjectView& view)
{
    QMenu* menu = window.menuBar()->addMenu("&View");
    QAction* find =
        menu->addAction("&Find anything…", QKeySequence(Qt::CTRL | Qt::Key_K), &window, [&window, &view] {
            const QList<LocatorSource> inProject =
                hasProject(window.document()) ? view.locatorSources() : QList<LocatorSource>();
            (new Locator(QList{locateActions(*window.menuBar())} + inProject, &window))->show();
        });
    find->setObjectName("findAnything");
    menu->addSeparator();
    for (int index = 0; index < allPages().size(); ++index) {
        onlyWhile(menu->addAction(allPages()[index].title,
                                  QKeySequence(Qt::CTRL | Qt::Key(Qt::Key_1 + index)), &view,
                                  [&view, index] { view.showPage(index); }),
                  window.document(), hasProject);
    }
    menu->addSeparator();

    auto* themes = new QActionGroup(menu);
    const QStringList names = {"System", "Light", "Dark"};
    for (int mode = 0; mode < names.size(); ++mode) {
        QAction* action = themes->addAction(menu->addAction(
            names[mode] + " theme", menu, [mode] { Theme::instance().setMode(ThemeMode(mode)); }));
        action->setObjectName("theme" + names[mode]);
        action->setCheckable(true);
        action->setChecked(Theme::instance().mode() == ThemeMode(mode));
    }
}

void addAccountMenu(MainWindow& window)
{
    Document& document = window.document();
    QMenu* menu = window.menuBar()->addMenu("&Account");
    onlyWhile(menu->addAction("&Connect", &document.account, &AccountLink::signIn), document,
              [](const Document& now) {
                  return hasProject(now) && !now.account.connection() &&
                         now.account.state() != AccountLink::State::SigningIn && !now.changes.writing();
              });
    onlyWhile(menu->addAction("&Disconnect", &document.account, &AccountLink::disconnectAccount), document,
              [](const Document& now) { return now.account.connection() && !now.changes.writing(); });
    menu->addSeparator();
    onlyWhile(menu->addAction("&Add a connection…", &window, &MainWindow::addConnection), document,
              [](const Document& now) { return !now.changes.writing(); });
    onlyWhile(menu->addAction("&Test this connection…", &window,
                              [&window] { showDoctor(window.document(), &window); }),
              document, [](const Document& now) { return now.account.profile().has_value(); });
}

} // namespace

void addMenus(MainWindow& window, ProjectView& view)
{
    addFileMenu(window);
    addEditMenu(window);
    addViewMenu(window, view);
    addAccountMenu(window);
}

} // namespace snowdesk::ui
