#include "ui/migration/MigrationContext.h"

#include "ui/widgets/Dialog.h"

#include <QPointer>

namespace snowdesk::ui {

void MigrationContext::edit(const ProjectDocument::MakeEdits& make, Dialog* dialog) const
{
    document.project.record(make,
                            [banner = QPointer(&notice), asking = QPointer(dialog)](const Status& saved) {
                                if (banner) {
                                    saved || asking ? banner->hide() : banner->tell(saved.error());
                                }
                                if (asking) {
                                    asking->finish(saved);
                                }
                            });
}

void MigrationContext::save(const std::function<Status()>& write, const QString& success) const
{
    runAsync(&notice, write,
             [banner = &notice, success](const Status& saved) { banner->tellOutcome(saved, success); });
}

} // namespace snowdesk::ui
