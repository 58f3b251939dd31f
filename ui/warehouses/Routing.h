#pragma once

#include "core/warehouse/generation/GeneratedFiles.h"
#include "core/workspace/Listing.h"
#include "ui/document/Document.h"

namespace snowdesk::ui {

class Dialog;

// What the tabs of the Warehouses page share: the current listing, and the way to change the settings.
class Routing : public QObject {
    Q_OBJECT

public:
    explicit Routing(Document& document);

    Document& document() const { return m_document; }
    const std::shared_ptr<const Listing>& listing() const { return m_listing; }
    bool listingNow() const { return m_job.running() || m_document.account.choosing(); }

    // The objects whose generated files are behind the project. It follows each listing after a moment.
    const QSet<QString>& outOfDate() const { return m_files.outOfDate; }
    // Reads every generated file again. An edit reads only those of the procedures that it changed.
    void rereadFiles();

    // Runs `act` once the listing reflects every edit asked for so far.
    void whenCurrent(const std::function<void()>& act);

    // Runs `show` now and at each new listing, for as long as `owner` lives.
    void follow(QObject* owner, const std::function<void()>& show) const;

    // One undoable edit. `change` runs off the GUI thread. A `dialog` closes when it is saved, or shows why
    // not.
    void change(const QString& title, const SettingsChange& change, Dialog* dialog = nullptr);
    // Empty text removes the objects' own value.
    void assign(const QStringList& objects, const QString& property, const QString& value);
    // Applies the sheet that `read` gives off the GUI thread. A `dialog` shows the errors in place of
    // imported().
    void importSheet(const std::function<Result<QString>()>& read, const QString& name,
                     Dialog* dialog = nullptr);

signals:
    void changed();
    void outOfDateChanged();
    void imported(const QString& name, const snowdesk::Status& status, const snowdesk::Diagnostics& findings);

private:
    void relist();
    void compareFiles();
    void releaseWaiting();

    Document& m_document;
    std::shared_ptr<const Listing> m_listing;
    std::tuple<const Project*, const Catalog*, QString> m_listed; // what the latest job was given
    FileComparison m_files;
    bool m_filesMayHaveChanged = false;
    QList<std::function<void()>> m_waiting;
    LatestJob m_job{this};
    LatestJob m_comparing{this};
};

// The name of one object, or else their count.
QString selectionTitle(const Listing& listing, const QStringList& objects);

} // namespace snowdesk::ui
