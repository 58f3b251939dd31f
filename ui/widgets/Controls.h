#pragma once

#include "ui/theme/Icons.h"

#include <QLabel>
#include <QLineEdit>
#include <QPushButton>

#include <optional>

class QBoxLayout;
class QButtonGroup;

// Ordinary controls in the program's look. `name` is the objectName that tests find them by.
namespace snowdesk::ui {

// Gives `widget` back with its objectName set, and any accessible name.
template <typename Widget>
Widget* named(Widget* widget, const QString& name, const QString& description = {})
{
    widget->setObjectName(name);
    widget->setAccessibleName(description);
    return widget;
}

// Labels never read their text as markup: it often comes from a file or an account.
QLabel* label(const QString& text = {}, Type type = Type::Body, std::optional<Tone> tone = {});
QLabel* mutedLabel(const QString& text = {}, Type type = Type::Body);
// Wraps, and can be selected and copied.
QLabel* paragraph(const QString& text = {}, std::optional<Tone> tone = {});
void setTone(QWidget* widget, std::optional<Tone> tone);

// One line that shortens in the middle rather than widen its pane, with the whole text as its tool tip.
class ElidedLabel : public QLabel {
    Q_OBJECT

public:
    explicit ElidedLabel(Type type = Type::Body, std::optional<Tone> tone = {});

protected:
    void paintEvent(QPaintEvent* event) override;
    bool event(QEvent* event) override;
};

QPushButton* button(const QString& name, const QString& text, const QString& iconName = {});
QPushButton* primaryButton(const QString& name, const QString& text, const QString& iconName = {});
QPushButton* iconButton(const QString& name, const QString& description, const QString& iconName);
// One of several filters, of which one is on at a time.
QPushButton* chip(const QString& name, const QString& text);
// A chip named `prefix` + title for each title. They join `group` with their indexes as ids, and the first is
// on.
QBoxLayout* chipRow(QButtonGroup* group, const QString& prefix, const QStringList& titles, int spacing = 2);

QLineEdit* lineEdit(const QString& placeholder, const QString& text = {});
QLineEdit* searchField(const QString& name, const QString& placeholder);

// Users' text, made safe for places where Qt would read it as markup or as a mnemonic.
QString plainToolTip(const QString& text);
QString withoutMnemonics(QString text);

} // namespace snowdesk::ui
