#pragma once

#include "core/base/Result.h"

#include <QDialog>

#include <functional>

class QBoxLayout;
class QFormLayout;
class QPushButton;

// Nothing here waits in a nested event loop: each dialog opens, and calls back if the user goes ahead.
namespace snowdesk::ui {

class Banner;

// A form with Cancel and one primary button, named NAME + "Cancel" and NAME + "Accept". It deletes itself
// when closed.
class Dialog : public QDialog {
    Q_OBJECT

public:
    Dialog(const QString& name, const QString& title, const QString& acceptText, QWidget* parent);

    // Returns `field`, with its objectName and accessible name set.
    template <typename Field>
    Field* addField(const QString& name, const QString& caption, Field* field)
    {
        addLabelled(name, caption, field);
        return field;
    }
    // Across the whole width.
    void addWidget(QWidget* widget);
    // A muted paragraph.
    void addNote(const QString& text);
    void setFieldVisible(QWidget* field, bool visible);
    // Beside Cancel, at the far end.
    void addButton(QPushButton* extra);

    // Opens it. The primary button calls `submit`, which is to call finish() now or later.
    void ask(const std::function<void()>& submit);
    // Closes it, or shows the error and lets the user try again.
    void finish(const Status& status);

    QPushButton* acceptButton() const { return m_accept; }
    QPushButton* cancelButton() const { return m_cancel; }
    Banner* banner() const { return m_banner; }

protected:
    bool event(QEvent* event) override;

private:
    void addLabelled(const QString& name, const QString& caption, QWidget* field);

    QFormLayout* m_form;
    QBoxLayout* m_buttons;
    Banner* m_banner;
    QPushButton* m_accept;
    QPushButton* m_cancel;
};

// A dialog named "confirm".
void confirm(QWidget* parent, const QString& title, const QString& explanation, const QString& acceptText,
             const std::function<void()>& confirmed);

// File dialogs named "filePicker". `filter` is as in "CSV files (*.csv)".
using PathChosen = std::function<void(const QString& path)>;
void pickFileToOpen(QWidget* parent, const QString& title, const QString& filter, const PathChosen& chosen);
void pickFileToSave(QWidget* parent, const QString& title, const QString& suggestedPath,
                    const PathChosen& chosen);
void pickFolder(QWidget* parent, const QString& title, const PathChosen& chosen);

} // namespace snowdesk::ui
