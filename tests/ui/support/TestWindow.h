#pragma once

#include "tests/support/Test.h"
#include "ui/shell/MainWindow.h"

namespace snowdesk::test {

// The real window, driven as a user would. Every item model in it is watched by Qt's model tester. An
// action on a widget that never appears, or never becomes usable, fails the running test.
class TestWindow : public ui::MainWindow {
public:
    TestWindow();

    // The visible widget with this objectName, once there is one. Ends the program if none comes.
    template <typename Widget = QWidget>
    Widget* find(const QString& name)
    {
        auto* widget = qobject_cast<Widget*>(waitFor(name));
        if (!widget) {
            qFatal("The window shows no %s named %s", Widget::staticMetaObject.className(), qPrintable(name));
        }
        return widget;
    }

    bool shows(const QString& name) const { return visibleWidget(name) != nullptr; }
    void goTo(const QString& pageTitle);
    void click(const QString& name);
    // Replaces what a line edit or an editor holds.
    void type(const QString& name, const QString& text);
    // Picks the combo box item whose text starts with `item`.
    void choose(const QString& name, const QString& item);
    // Clicks the first row of a table or tree that has a cell starting with `text`.
    void clickRow(const QString& name, const QString& text, Qt::KeyboardModifiers modifiers = {});
    // Clicks the tab, or the item of the open menu, whose text starts with `text`.
    void clickTab(const QString& name, const QString& text);
    void clickMenuItem(const QString& name, const QString& text);
    // Answers the open file dialog.
    void pickFile(const QString& path);

    // What a label, button, editor, banner or state view says now; empty when it is not on screen.
    QString text(const QString& name) const;
    // Each row of a table or tree, as its cells' accessible texts with " | " between them.
    QStringList rows(const QString& name) const;

    // Once connected. It is remembered, so later windows of the same test watch too.
    void watchChannels();
    // Waits until edits are saved and the plan is current.
    void settle();
    // Saves NAME-light.png and NAME-dark.png in the folder that SNOWDESK_SCREENSHOTS names, if it is set.
    void photograph(const QString& name);

private:
    QWidget* visibleWidget(const QString& name) const;
    QWidget* waitFor(const QString& name);
};

} // namespace snowdesk::test

// Waits until `text`, evaluated again and again, contains `part`.
#define TRY_CONTAINS(text, part)                                                                             \
    QTRY_VERIFY2_WITH_TIMEOUT(QString(text).contains(part), qPrintable(QString(text).left(2000)), 30000)
