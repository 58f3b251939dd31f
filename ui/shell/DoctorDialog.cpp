#include "ui/shell/DoctorDialog.h"

#include "core/account/ChannelsSignIn.h"
#include "core/workspace/Doctor.h"
#include "ui/widgets/Dialog.h"
#include "ui/widgets/Layout.h"
#include "ui/widgets/RowModel.h"
#include "ui/widgets/StateView.h"
#include "ui/widgets/TableView.h"

#include <QClipboard>
#include <QGuiApplication>

namespace snowdesk::ui {
namespace {

// Closing the dialog stops the probes.
void probe(const Document& document, QDialog* dialog, const std::function<void(const QList<Checkup>&)>& done)
{
    const std::stop_source stop;
    QObject::connect(dialog, &QDialog::finished, dialog, [stop] { requestStopAsync(stop); });
    const auto connection = document.account.connection();
    completeFromKeychain(
        connection ? document.channels.profile() : *document.account.profile(), dialog,
        [=, project = document.project.current()](const Profile& profile) {
            runAsync(
                dialog, [=] { return runDoctor(profile, project->settings, connection, stop.get_token()); },
                done);
        });
}

} // namespace

void showDoctor(const Document& document, QWidget* parent)
{
    static constexpr std::array tones = {Tone::Success, Tone::Warning, Tone::Danger, Tone::Neutral};
    auto* dialog = new Dialog("doctor", "Test the connection " + document.account.profileName(),
                              "Copy the report", parent);
    auto* model = new RowModel<Checkup>(
        &Checkup::name,
        {{"Outcome", 8,
          [](const Checkup& checkup) {
              return Cell::status(checkup.verdictName(), tones.at(size_t(checkup.verdict)));
          }},
         {"Probe", 20, [](const Checkup& checkup) { return Cell{checkup.name}; }},
         {"Detail", 0, [](const Checkup& checkup) { return Cell::muted(checkup.detail); }}},
        dialog);
    auto* state = new StateView("doctorState", new TableView("doctorTable", "Probes", model));
    state->setMinimumSize(760, 460);
    state->showLoading("Probing. Nothing is written.");
    dialog->addWidget(panel(padded(row({state}), 3, 3), "card"));
    dialog->cancelButton()->setText("Close");
    dialog->acceptButton()->setEnabled(false);
    dialog->ask([dialog, model] {
        QGuiApplication::clipboard()->setText(doctorReport(model->allRows()));
        dialog->finish({});
    });

    probe(document, dialog, [dialog, model, state](const QList<Checkup>& checkups) {
        model->setRows(checkups);
        state->showContent();
        dialog->acceptButton()->setEnabled(true);
        if (anyFailed(checkups)) {
            dialog->banner()->tell(Tone::Danger, firstFailure(checkups));
        }
    });
}

} // namespace snowdesk::ui
