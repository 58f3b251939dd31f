#include "tests/ui/support/TestWindow.h"

#include "ui/widgets/CodeView.h"
#include "ui/widgets/StateView.h"

#include <QAbstractItemModelTester>
#include <QAbstractItemView>
#include <QApplication>
#include <QComboBox>
#include <QFileDialog>
#include <QLabel>
#include <QLineEdit>
#include <QMenu>
#include <QPushButton>
#include <QTabBar>

namespace snowdesk::test {
namespace {

constexpr int patience = 30000;

// The first cell of each row, parents before their children.
QModelIndexList allRows(const QAbstractItemModel& model, const QModelIndex& parent = {})
{
    QModelIndexList found;
    for (int row = 0; row < model.rowCount(parent); ++row) {
        found.append(model.index(row, 0, parent));
        found += allRows(model, found.last());
    }
    return found;
}

QModelIndex cellStartingWith(const QAbstractItemModel& model, const QString& text)
{
    for (const QModelIndex& row : allRows(model)) {
        for (int column = 0; column < model.columnCount(row.parent()); ++column) {
            if (row.siblingAtColumn(column).data().toString().startsWith(text)) {
                return row.siblingAtColumn(column);
            }
        }
    }
    return {};
}

} // namespace

TestWindow::TestWindow() : MainWindow(SNOWDESK_BIN_DIR "/snowdesk-sandbox")
{
    resize(1280, 760);
    show();
    activateWindow();
}

QWidget* TestWindow::visibleWidget(const QString& name) const
{
    const QList<QWidget*> named = findChildren<QWidget*>(name);
    const auto found = std::ranges::find_if(named, &QWidget::isVisible);
    return found == named.end() ? nullptr : *found;
}

QWidget* TestWindow::waitFor(const QString& name)
{
    std::ignore = QTest::qWaitFor([&] { return shows(name); }, patience);
    for (const QAbstractItemView* view : findChildren<QAbstractItemView*>()) {
        QAbstractItemModel* model = view->model();
        if (model && !view->objectName().isEmpty() && !model->findChild<QAbstractItemModelTester*>()) {
            new QAbstractItemModelTester(model, model);
        }
    }
    return visibleWidget(name);
}

void TestWindow::goTo(const QString& pageTitle)
{
    click("goTo" + pageTitle);
}

void TestWindow::click(const QString& name)
{
    QWidget* widget = find(name);
    QTRY_VERIFY2_WITH_TIMEOUT(widget->isEnabled(), qPrintable(name + " is disabled"), patience);
    QTest::mouseClick(widget, Qt::LeftButton, {}, {std::min(8, widget->width() / 2), widget->height() / 2});
}

void TestWindow::type(const QString& name, const QString& text)
{
    QWidget* widget = find(name);
    widget->setFocus();
    QTest::keySequence(widget, QKeySequence::SelectAll);
    QTest::keyClick(widget, Qt::Key_Delete);
    // As an input method commits text, which unlike key clicks can carry any character.
    QInputMethodEvent typed;
    typed.setCommitString(text);
    QCoreApplication::sendEvent(widget, &typed);
}

void TestWindow::choose(const QString& name, const QString& item)
{
    auto* box = find<QComboBox>(name);
    QTRY_VERIFY2_WITH_TIMEOUT(box->findText(item, Qt::MatchStartsWith) >= 0, qPrintable("no item " + item),
                              patience);
    box->showPopup();
    box->view()->setCurrentIndex(box->model()->index(box->findText(item, Qt::MatchStartsWith), 0));
    QTest::keyClick(box->view(), Qt::Key_Enter);
}

void TestWindow::clickRow(const QString& name, const QString& text, Qt::KeyboardModifiers modifiers)
{
    auto* view = find<QAbstractItemView>(name);
    QTRY_VERIFY2_WITH_TIMEOUT(cellStartingWith(*view->model(), text).isValid(), qPrintable("no row " + text),
                              patience);
    const QModelIndex cell = cellStartingWith(*view->model(), text);
    view->scrollTo(cell);
    QTest::mouseClick(view->viewport(), Qt::LeftButton, modifiers, view->visualRect(cell).center());
}

void TestWindow::clickTab(const QString& name, const QString& text)
{
    auto* tabs = find<QTabBar>(name);
    for (int tab = 0; tab < tabs->count(); ++tab) {
        if (tabs->tabText(tab).startsWith(text)) {
            return QTest::mouseClick(tabs, Qt::LeftButton, {}, tabs->tabRect(tab).center());
        }
    }
    QFAIL(qPrintable("no tab " + text));
}

void TestWindow::clickMenuItem(const QString& name, const QString& text)
{
    auto* menu = find<QMenu>(name);
    for (QAction* action : menu->actions()) {
        if (action->text().startsWith(text)) {
            menu->setActiveAction(action);
            return QTest::keyClick(menu, Qt::Key_Enter);
        }
    }
    QFAIL(qPrintable("no item " + text));
}

void TestWindow::pickFile(const QString& path)
{
    auto* picker = find<QFileDialog>("filePicker");
    picker->setOption(QFileDialog::DontConfirmOverwrite);
    picker->findChild<QLineEdit*>("fileNameEdit")->setText(path);
    static_cast<QDialog*>(picker)->accept();
}

QString TestWindow::text(const QString& name) const
{
    const QWidget* widget = visibleWidget(name);
    if (const auto* banner = qobject_cast<const ui::Banner*>(widget)) {
        return banner->text();
    }
    if (const auto* state = qobject_cast<const ui::StateView*>(widget)) {
        return state->message();
    }
    if (const auto* editor = qobject_cast<const ui::CodeView*>(widget)) {
        return editor->code();
    }
    return widget ? widget->property("text").toString().trimmed() : QString();
}

QStringList TestWindow::rows(const QString& name) const
{
    const auto* view = qobject_cast<const QAbstractItemView*>(visibleWidget(name));
    QStringList texts;
    for (const QModelIndex& row : view ? allRows(*view->model()) : QModelIndexList()) {
        QStringList cells;
        for (int column = 0; column < view->model()->columnCount(row.parent()); ++column) {
            cells.append(row.siblingAtColumn(column).data(Qt::AccessibleTextRole).toString());
        }
        texts.append(cells.join(" | "));
    }
    return texts;
}

void TestWindow::watchChannels()
{
    QTRY_VERIFY(document().account.connection());
    document().channels.setWanted(true);
}

void TestWindow::settle()
{
    const ui::Document& state = document();
    QTRY_VERIFY_WITH_TIMEOUT(state.project.current() && !state.project.busy() && !state.changes.planning() &&
                                 !state.changes.pushing() &&
                                 state.account.state() != ui::AccountLink::State::SigningIn,
                             patience);
}

void TestWindow::photograph(const QString& name)
{
    const QString folder = qEnvironmentVariable("SNOWDESK_SCREENSHOTS");
    if (folder.isEmpty()) {
        return;
    }
    for (const ui::ThemeMode mode : {ui::ThemeMode::Dark, ui::ThemeMode::Light}) {
        ui::Theme::instance().setMode(mode);
        QTest::qWait(200);
        QWidget* dialog = QApplication::activeModalWidget();
        QVERIFY((dialog ? dialog : this)
                    ->grab()
                    .save(folder + '/' + name + (mode == ui::ThemeMode::Dark ? "-dark.png" : "-light.png")));
    }
}

} // namespace snowdesk::test
