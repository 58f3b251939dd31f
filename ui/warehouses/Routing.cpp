#include "ui/warehouses/Routing.h"

#include "core/base/Text.h"
#include "core/warehouse/assignment/AssignmentSheet.h"
#include "core/warehouse/assignment/SettingsEdits.h"
#include "core/workspace/Regenerating.h"
#include "ui/widgets/Dialog.h"

#include <QPointer>

namespace snowdesk::ui {

Routing::Routing(Document& document)
    : m_document(document), m_listing(std::make_shared<const Listing>(Listing{document.project.current()}))
{
    connect(&document.project, &ProjectDocument::changed, this, &Routing::relist);
    connect(&document.account, &AccountLink::stateChanged, this, &Routing::relist);
    connect(&document.account, &AccountLink::catalogChanged, this, &Routing::relist);
    connect(&document.project, &ProjectDocument::reloaded, this, [this] { m_filesMayHaveChanged = true; });
    connect(&document.watcher, &ProjectWatcher::userReturned, this, &Routing::rereadFiles);
    relist();
}

void Routing::relist()
{
    const AccountLink& account = m_document.account;
    const std::tuple inputs(m_document.project.current().get(), account.catalog().get(),
                            account.profileName());
    if (account.choosing() || std::exchange(m_listed, inputs) == inputs) {
        return releaseWaiting();
    }
    m_comparing.cancel();
    const auto work = [project = m_document.project.current(), catalog = account.catalog(),
                       profile = account.profile()](const std::stop_token&) {
        Listing listing = Listing::of(project, catalog, profile ? profile->name : QString());
        listing.outOfScope = catalog && profile && catalog->scope != catalogScope(*project, *profile);
        return std::make_shared<const Listing>(std::move(listing));
    };
    m_job.start(work, [this](std::shared_ptr<const Listing> listing) {
        m_listing = std::move(listing);
        if (m_listing->outOfScope && !m_document.account.refreshing()) {
            m_document.account.refresh();
        }
        emit changed();
        compareFiles();
        releaseWaiting();
    });
}

void Routing::releaseWaiting()
{
    while (!listingNow() && !m_waiting.isEmpty()) {
        m_waiting.takeFirst()();
    }
}

void Routing::rereadFiles()
{
    m_filesMayHaveChanged = true;
    if (!listingNow()) {
        compareFiles();
    }
}

void Routing::compareFiles()
{
    const auto compare = [listing = m_listing, earlier = m_filesMayHaveChanged ? FileComparison() : m_files](
                             const std::stop_token& stop) {
        if (!listing->wanted || !listing->canGenerate()) {
            return FileComparison();
        }
        const QString folder = generatedFolder(*listing->project, listing->environment);
        return compareGeneratedFiles(listing->wanted, folder, earlier, stop).value_or(FileComparison());
    };
    m_comparing.start(compare, [this](FileComparison files) {
        m_files = std::move(files);
        m_filesMayHaveChanged = false;
        emit outOfDateChanged();
    });
}

void Routing::whenCurrent(const std::function<void()>& act)
{
    m_document.project.afterEdits([self = QPointer(this), act] {
        if (self) {
            self->listingNow() ? self->m_waiting.append(act) : act();
        }
    });
}

void Routing::follow(QObject* owner, const std::function<void()>& show) const
{
    connect(this, &Routing::changed, owner, show);
    show();
}

void Routing::change(const QString& title, const SettingsChange& change, Dialog* dialog)
{
    const auto finish = [guarded = QPointer(dialog)](const Status& status) {
        if (guarded) {
            guarded->finish(status);
        }
    };
    m_document.project.edit(
        title,
        [change, listing = m_listing](const Project& project) {
            return changeSettings(project, change, listing->rows);
        },
        dialog ? ProjectDocument::Done(finish) : nullptr);
}

void Routing::assign(const QStringList& objects, const QString& property, const QString& value)
{
    const QString what = selectionTitle(*m_listing, objects);
    const QString routing = value.isEmpty() ? "Unassign " + what : "Assign " + what + " to " + value;
    change(property == warehouseProperty ? routing : "Set " + property + " of " + what,
           [=, listing = m_listing](ProjectFile& settings) {
               return setOwnValue(settings, listing->named(objects), property, value,
                                  listing->accountWarehouses());
           });
}

void Routing::importSheet(const std::function<Result<QString>()>& read, const QString& name, Dialog* dialog)
{
    const auto findings = std::make_shared<Diagnostics>();
    const auto import = [=, listing = m_listing](const Project& project) {
        return changeSettings(
            project,
            [&](ProjectFile& settings) -> Status {
                TRY_LET(text, read());
                *findings =
                    importAssignments(settings, listing->rows, text, name, listing->accountWarehouses());
                return allErrors(*findings);
            },
            listing->rows);
    };
    m_document.project.edit("Import assignments", import,
                            [=, self = QPointer(this), guarded = QPointer(dialog)](const Status& status) {
                                if (guarded) {
                                    guarded->finish(status);
                                }
                                if (self && (status || !guarded)) {
                                    emit self->imported(name, status, *findings);
                                }
                            });
}

QString selectionTitle(const Listing& listing, const QStringList& objects)
{
    const ObjectRow* only = objects.size() == 1 ? listing.row(objects.first()) : nullptr;
    return only ? only->object->name.name : counted(objects.size(), "object");
}

} // namespace snowdesk::ui
