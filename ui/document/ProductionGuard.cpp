#include "ui/document/ProductionGuard.h"

#include "core/base/Text.h"
#include "core/workspace/Destination.h"
#include "ui/widgets/Controls.h"
#include "ui/widgets/Dialog.h"

namespace snowdesk::ui {

void askBeforeWriting(QWidget* parent, const ProjectDocument& project, const Connection& connection,
                      const Plan& plan, const std::function<void(bool)>& proceed,
                      const std::function<void()>& declined)
{
    const Destination destination = Destination::of(*project.current(), connection.profile());
    if (!destination.asksForName(plan)) {
        const qsizetype drops = std::ranges::count(plan.steps, Action::Drop, &PlannedStep::action);
        return drops == 0 ? proceed(false)
                          : confirm(parent, "Drop " + counted(drops, "object") + '?',
                                    "Their grants go with them, and an undo cannot bring those back.", "Drop",
                                    [proceed] { proceed(false); });
    }
    auto* dialog = new Dialog("production",
                              destination.presumed ? "This may change production" : "This changes production",
                              "Push to " + destination.name, parent);
    dialog->addWidget(
        paragraph(QString("%1, in the account %2 as %3. Snowflake cannot roll these back.")
                      .arg(plan.summary(), connection.identity().account, connection.identity().role)));
    if (const qsizetype drifted = plan.countDrifted(); drifted > 0) {
        dialog->addWidget(paragraph(counted(drifted, "of them is", "of them are") +
                                    " drift. With Overwrite ticked, that replaces someone else's work."));
    }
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
        proceed(true);
    });
}

} // namespace snowdesk::ui
