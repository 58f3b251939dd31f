#include "ui/document/ProductionGuard.h"

#include "core/workspace/Destination.h"
#include "ui/widgets/Controls.h"
#include "ui/widgets/Dialog.h"

namespace snowdesk::ui {

bool askOnProduction(QWidget* parent, const ProjectDocument& project, const Connection& connection,
                     const Plan& plan, const std::function<void()>& proceed,
                     const std::function<void()>& declined)
{
    const Destination destination = Destination::of(*project.current(), connection.profile());
    if (!destination.asksForName(plan)) {
        return false;
    }
    auto* dialog = new Dialog("production",
                              destination.presumed ? "This may change production" : "This changes production",
                              "Push to " + destination.name, parent);
    dialog->addWidget(
        paragraph(QString("%1, in the account %2 as %3. Snowflake cannot roll these back.")
                      .arg(plan.summary(), connection.identity().account, connection.identity().role)));
    auto* typed = dialog->addField("productionName", "Type " + destination.name, new QLineEdit);
    dialog->acceptButton()->setEnabled(false);
    QObject::connect(typed, &QLineEdit::textChanged, dialog,
                     [dialog, name = destination.name](const QString& text) {
                         dialog->acceptButton()->setEnabled(text.trimmed() == name);
                     });
    if (declined) {
        QObject::connect(dialog, &QDialog::rejected, declined);
    }
    dialog->ask([dialog, proceed] {
        dialog->finish({});
        proceed();
    });
    return true;
}

} // namespace snowdesk::ui
