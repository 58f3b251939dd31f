#include "ui/warehouses/WarehousesPage.h"

#include "core/account/AccountErrors.h"
#include "core/base/Text.h"
#include "core/warehouse/assignment/SettingsEdits.h"
#include "core/warehouse/generation/LoadTemplates.h"
#include "core/workspace/Regenerating.h"
#include "ui/warehouses/AssignmentPane.h"
#include "ui/warehouses/ObjectDialogs.h"
#include "ui/warehouses/ObjectsTab.h"
#include "ui/warehouses/SettingsTabs.h"
#include "ui/warehouses/TemplatesTab.h"
#include "ui/warehouses/VerifyTab.h"
#include "ui/widgets/Controls.h"
#include "ui/widgets/Dialog.h"
#include "ui/widgets/Lazy.h"
#include "ui/widgets/StateView.h"
#include "ui/widgets/WorkBar.h"

#include <QTabBar>

namespace snowdesk::ui {
namespace {

OverviewTile warehousesTile(const Document& document)
{
    const ProjectFile& settings = document.project.current()->settings;
    const qsizetype loads = std::ranges::count_if(
        settings.objects, [](const ObjectSettings& object) { return object.load.has_value(); });
    return {counted(loads, "load"), counted(settings.rules.size(), "rule")};
}

bool holdsSettingsOrTemplate(const QString& file)
{
    return file.endsWith("snowdesk.json") || file.startsWith(templatePlace({}));
}

LocatorSource locateObjects(const Document& document, const OpenPage& open)
{
    return [open, project = document.project.current(), catalog = document.account.catalog()] {
        QList<LocatorEntry> entries;
        for (const ObjectRow& object : listObjects(project->settings, catalog ? *catalog : Catalog())) {
            entries.append({object.object->name.name, object.object->name.schemaSql(),
                            typeName(object.object->type), "table", [open, name = object.fullName] {
                                static_cast<WarehousesPage*>(open())->reveal(name);
                            }});
        }
        return entries;
    };
}

} // namespace

PageDescription WarehousesPage::describe()
{
    return {.id = "warehouses",
            .title = "Warehouses",
            .icon = "hdd-stack",
            .create = [](Document& document) { return new WarehousesPage(document); },
            .tile = warehousesTile,
            .handlesFile = holdsSettingsOrTemplate,
            .locatorSource = locateObjects};
}

WarehousesPage::WarehousesPage(Document& document)
    : Page("warehousesPage", "Warehouses"), m_routing(document),
      m_search(searchField("objectSearch", "Filter, such as H_*")),
      m_regenerate(primaryButton("regenerate", "Regenerate", "arrow-repeat")),
      m_work(new WorkBar("regenerateWork", [this] { m_stopRegenerating.request_stop(); })),
      m_problem(new Banner("warehousesProblem")), m_report(new Banner("regenerateReport")),
      m_tabBar(named(new QTabBar, "warehouseTabs")), m_tabs(new QStackedWidget),
      m_objects(new ObjectsTab(m_routing, m_search, m_report)), m_templates(new TemplatesTab(m_routing))
{
    auto* verify = new VerifyTab(m_routing);
    m_tabBar->setExpanding(false);
    addTab("Objects", m_objects);
    addTab("Rules", lazy([this] { return createRulesTab(m_routing); }));
    addTab("Templates", m_templates);
    addTab("Properties", lazy([this] { return createPropertiesTab(m_routing); }));
    addTab("Environments", lazy([this] { return createEnvironmentsTab(m_routing); }));
    addTab("Verify", verify);
    QWidget* tabRow = panel(padded(row({m_tabBar, Stretch(), createTools()}), pageMargin, 0), "surface");
    m_body = new StateView("warehousesBody", panel(column({tabRow, rule(), {m_tabs, 1}}, 0)));
    m_regenerate->setToolTip("Write every procedure that is out of date to the project's generated folder");
    arrange({m_work, m_search, m_regenerate}, {m_problem, m_report}, m_body);

    connect(m_tabBar, &QTabBar::currentChanged, m_tabs, &QStackedWidget::setCurrentIndex);
    connect(m_search, &QLineEdit::textEdited, this, [this] { showTab(m_objects); });
    connect(&m_routing, &Routing::changed, this, &WarehousesPage::showState);
    connect(&document.account, &AccountLink::catalogChanged, this, &WarehousesPage::showState);
    connect(&document.project, &ProjectDocument::opened, m_report, &QWidget::hide);
    connect(&document.project, &ProjectDocument::edited, m_report, &QWidget::hide);
    connect(&m_routing, &Routing::outOfDateChanged, this, [this] {
        const qsizetype count = m_routing.outOfDate().size();
        m_regenerate->setText(count == 0 ? "Regenerate" : "Regenerate " + grouped(count));
    });
    connect(m_regenerate, &QPushButton::clicked, this, [this] { regenerateFiles({}); });
    connect(m_objects->pane(), &AssignmentPane::regenerateAsked, this, &WarehousesPage::regenerateFiles);
    connect(m_objects->pane(), &AssignmentPane::runAsked, this, [this, verify](const QStringList& objects) {
        showTab(verify);
        verify->run(objects);
    });
    showState();
}

void WarehousesPage::reveal(const QString& fullName)
{
    showTab(m_objects);
    m_objects->reveal(fullName);
}

bool WarehousesPage::hasUnsavedWork() const
{
    return m_templates->hasDrafts();
}

void WarehousesPage::addTab(const QString& title, QWidget* tab)
{
    m_tabBar->addTab(title);
    m_tabs->addWidget(tab);
}

void WarehousesPage::showTab(QWidget* tab)
{
    m_tabBar->setCurrentIndex(m_tabs->indexOf(tab));
}

QLayout* WarehousesPage::createTools()
{
    const auto tool = [this](const QString& name, const QString& text, const QString& icon,
                             const std::function<void()>& act) {
        QPushButton* made = button(name, text, icon);
        made->setProperty("look", "quiet");
        connect(made, &QPushButton::clicked, this, act);
        return made;
    };
    const auto import = [this] {
        pickFileToOpen(this, "Import assignments", "Spreadsheets (*.csv *.tsv *.txt)",
                       [this](const QString& path) { m_objects->importFile(path); });
    };
    const auto save = [this] {
        pickFileToSave(this, "Export assignments", m_routing.listing()->project->root + "/assignments.csv",
                       [this](const QString& path) { m_objects->exportFile(path); });
    };
    return row(
        {tool("chooseDatabases", "Databases", "database", [this] { chooseDatabases(m_routing, this); }),
         tool("importAssignments", "Import", "upload", import),
         tool("pasteAssignments", "Paste", "clipboard", [this] { pasteAssignments(m_routing, this); }),
         tool("exportAssignments", "Export", "download", save)},
        0);
}

void WarehousesPage::showState()
{
    const Listing& listing = *m_routing.listing();
    const QString age = listing.catalog
                            ? "read " + listing.catalog->readAt.toLocalTime().toString("d MMM, HH:mm")
                            : "the account has not been read";
    setSubtitle(counted(listing.rows.size(), "object") +
                (listing.environment.name.isEmpty() ? "" : " in " + listing.environment.name) + ", " +
                (m_routing.document().account.refreshing() ? "reading the account…" : age));
    if (std::optional<Error> error = listing.project->settingsError) {
        error->place = listing.project->relative(error->place);
        m_body->showFailed("The project file cannot be read", *error,
                           {"Reload", [this] { m_routing.document().project.reload(); }});
    } else {
        m_body->showContent();
    }
    showProblem();
}

void WarehousesPage::showProblem()
{
    const Listing& listing = *m_routing.listing();
    AccountLink& account = m_routing.document().account;
    const auto missing = std::ranges::find_if(
        listing.warehouses, [](const WarehouseShare& share) { return !share.live && share.objects > 0; });
    if (account.connection() && account.error() && !listing.rows.isEmpty()) {
        m_problem->tell(*account.error(), {"Try again", [&account] { account.refresh(); }});
    } else if (listing.catalog && !listing.catalog->gaps.isEmpty()) {
        m_problem->tell(Tone::Warning, listing.catalog->gaps.join('\n'));
    } else if (listing.catalog && missing != listing.warehouses.end()) {
        showMissing(*missing);
    } else {
        m_problem->hide();
    }
}

void WarehousesPage::showMissing(const WarehouseShare& missing)
{
    const QString problem = QString("The account lacks %1, so %2 cannot be pushed.")
                                .arg(missing.nameInAccount, counted(missing.objects, "object"));
    const QStringList namesakes =
        namesakesOf(missing.nameInAccount, m_routing.listing()->accountWarehouses());
    if (namesakes.isEmpty()) {
        return m_problem->tell(Tone::Warning, problem,
                               {"Create it suspended…",
                                [this, missing] { offerWarehouse(m_routing, missing.nameInAccount, this); }});
    }
    const QString text =
        problem + " It has " + namesakes.join(" and ") + ", and case matters in a quoted name.";
    // With several the choice is the user's, and a mapped name is mended in its environment.
    if (namesakes.size() > 1 || missing.name != missing.nameInAccount) {
        return m_problem->tell(Tone::Warning, text);
    }
    const QString title = "Use " + namesakes.first();
    const auto use = [from = missing.name, to = namesakes.first()](ProjectFile& settings) {
        replaceWarehouse(settings, from, to);
        return Status();
    };
    m_problem->tell(Tone::Warning, text, {title, [this, title, use] { m_routing.change(title, use); }});
}

void WarehousesPage::regenerateFiles(const std::optional<QStringList>& objects)
{
    if (!m_regenerate->isEnabled()) {
        return; // two at once would read each other's half-written files
    }
    const auto write = [objects](const Listing& listing,
                                 const std::stop_token& stop) -> Result<RegenerateReport> {
        if (!listing.canGenerate()) {
            return fail("Size rules and wrappers depend on the account, which has not been read.",
                        "Connect first.");
        }
        return regenerate(listing, {objects ? std::optional(listing.named(*objects)) : std::nullopt}, stop);
    };
    const auto tell = [this](const Result<RegenerateReport>& report) {
        m_regenerate->setEnabled(true);
        m_work->end();
        m_routing.rereadFiles();
        if (!report && isCancelled(report.error())) {
            m_report->tell(Tone::Warning, "Cancelled. The files that were already written stay.");
        } else if (!report) {
            m_report->tell(report.error());
        } else if (!report->diagnostics.isEmpty()) {
            m_report->tell(m_routing.listing()->project->relative(report->diagnostics));
        } else {
            m_report->tell(Tone::Success, report->summary() + " They are in the project's generated folder.");
        }
    };
    m_stopRegenerating = {};
    m_regenerate->setEnabled(false);
    m_report->hide();
    m_work->begin("Regenerating…");
    m_routing.whenCurrent([=, this, stop = m_stopRegenerating.get_token()] {
        runAsync(this, [write, listing = m_routing.listing(), stop] { return write(*listing, stop); }, tell);
    });
}

} // namespace snowdesk::ui
