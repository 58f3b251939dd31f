#include "ui/widgets/TraceDialog.h"

#include "ui/widgets/Abridged.h"
#include "ui/widgets/CodeView.h"
#include "ui/widgets/Controls.h"
#include "ui/widgets/Dialog.h"

#include <QClipboard>
#include <QGuiApplication>

namespace snowdesk::ui {

void showTrace(QWidget* parent, const QString& message, const QString& trace)
{
    auto* dialog = new Dialog("trace", "The driver's trace", "Copy", parent);
    auto* text = new CodeView("traceText", "The driver's trace");
    text->setCode(trace);
    text->setLineWrapMode(QPlainTextEdit::WidgetWidth);
    text->setMinimumSize(680, 220);
    dialog->addWidget(paragraph(abridged(message, 90)));
    dialog->addWidget(text);
    dialog->cancelButton()->setText("Close");
    dialog->ask([dialog, report = message + '\n' + trace] {
        QGuiApplication::clipboard()->setText(report);
        dialog->finish({});
    });
}

} // namespace snowdesk::ui
