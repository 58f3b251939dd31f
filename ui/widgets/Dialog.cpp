#include "ui/widgets/Dialog.h"

#include "ui/widgets/Banner.h"
#include "ui/widgets/Controls.h"
#include "ui/widgets/Layout.h"

#include <QEvent>
#include <QFileDialog>
#include <QFormLayout>

namespace snowdesk::ui {
namespace {

QFileDialog* filePicker(QWidget* parent, const QString& title, QFileDialog::FileMode mode,
                        const PathChosen& chosen)
{
    auto* picker = named(new QFileDialog(parent, title), "filePicker");
    picker->setAttribute(Qt::WA_DeleteOnClose);
    picker->setFileMode(mode);
    QObject::connect(picker, &QFileDialog::fileSelected, parent, chosen);
    return picker;
}

} // namespace

Dialog::Dialog(const QString& name, const QString& title, const QString& acceptText, QWidget* parent)
    : QDialog(parent), m_form(new QFormLayout), m_banner(new Banner(name + "Problem")),
      m_accept(primaryButton(name + "Accept", withoutMnemonics(acceptText))),
      m_cancel(button(name + "Cancel", "Cancel"))
{
    setObjectName(name);
    setWindowTitle(title);
    setAttribute(Qt::WA_DeleteOnClose);
    m_accept->setDefault(true);
    m_form->setHorizontalSpacing(pageMargin);
    m_form->setVerticalSpacing(gap);
    m_form->setLabelAlignment(Qt::AlignLeft | Qt::AlignVCenter);
    m_buttons = row({Stretch(), m_cancel, m_accept});
    auto* heading = new ElidedLabel(Type::Heading);
    heading->setText(title);
    QBoxLayout* layout = column({heading, {m_form, 1}, m_banner, m_buttons}, 12);
    layout->addStrut(480);
    setLayout(padded(layout, 20, 20));
    connect(m_cancel, &QPushButton::clicked, this, &QDialog::reject);
}

// Qt does not make a window taller for text that wraps, and squeezes its fields instead.
bool Dialog::event(QEvent* event)
{
    if (event->type() == QEvent::LayoutRequest && m_banner->isVisible()) {
        resize(width(), std::max(height(), heightForWidth(width())));
    }
    return QDialog::event(event);
}

void Dialog::addLabelled(const QString& name, const QString& caption, QWidget* field)
{
    QLabel* text = mutedLabel(caption);
    text->setMinimumHeight(std::min(rowHeight(), field->sizeHint().height()));
    m_form->addRow(text, named(field, name, caption));
}

void Dialog::addWidget(QWidget* widget)
{
    m_form->addRow(widget);
}

void Dialog::addNote(const QString& text)
{
    addWidget(paragraph(text, Tone::Neutral));
}

void Dialog::setFieldVisible(QWidget* field, bool visible)
{
    m_form->setRowVisible(field, visible);
}

void Dialog::addButton(QPushButton* extra)
{
    m_buttons->insertWidget(0, extra);
}

void Dialog::ask(const std::function<void()>& submit)
{
    connect(m_accept, &QPushButton::clicked, this, [this, submit] {
        m_accept->setEnabled(false);
        submit();
    });
    // The buttons were made first, so Cancel would take the focus.
    for (int index = 0; index < m_form->count() && !focusWidget(); ++index) {
        QWidget* field = m_form->itemAt(index)->widget();
        if (field && field->isEnabled() && field->isVisibleTo(this) &&
            (field->focusPolicy() & Qt::TabFocus) != 0) {
            field->setFocus();
        }
    }
    open();
}

void Dialog::finish(const Status& status)
{
    if (status) {
        return accept();
    }
    m_accept->setEnabled(true);
    m_banner->tell(status.error());
}

void confirm(QWidget* parent, const QString& title, const QString& explanation, const QString& acceptText,
             const std::function<void()>& confirmed)
{
    auto* dialog = new Dialog("confirm", title, acceptText, parent);
    dialog->addWidget(paragraph(explanation));
    dialog->acceptButton()->setDefault(false);
    dialog->ask([dialog, confirmed] {
        dialog->finish({});
        confirmed();
    });
}

void pickFileToOpen(QWidget* parent, const QString& title, const QString& filter, const PathChosen& chosen)
{
    QFileDialog* picker = filePicker(parent, title, QFileDialog::ExistingFile, chosen);
    picker->setNameFilters({filter, "All files (*)"});
    picker->open();
}

void pickFileToSave(QWidget* parent, const QString& title, const QString& suggestedPath,
                    const PathChosen& chosen)
{
    QFileDialog* picker = filePicker(parent, title, QFileDialog::AnyFile, chosen);
    picker->setAcceptMode(QFileDialog::AcceptSave);
    picker->selectFile(suggestedPath);
    picker->open();
}

void pickFolder(QWidget* parent, const QString& title, const PathChosen& chosen)
{
    filePicker(parent, title, QFileDialog::Directory, chosen)->open();
}

} // namespace snowdesk::ui
