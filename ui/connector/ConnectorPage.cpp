#include "ui/connector/ConnectorPage.h"

#include "core/base/Text.h"
#include "core/connector/java/Slots.h"
#include "ui/connector/BuildDialog.h"
#include "ui/connector/EditForms.h"
#include "ui/connector/FindingsView.h"
#include "ui/connector/InstalledView.h"
#include "ui/connector/ProcedureModel.h"
#include "ui/connector/ProcedurePane.h"
#include "ui/connector/SourceDialog.h"
#include "ui/widgets/CellDelegate.h"
#include "ui/widgets/Controls.h"
#include "ui/widgets/Lazy.h"
#include "ui/widgets/StateView.h"

#include <QButtonGroup>
#include <QScrollBar>
#include <QTabWidget>
#include <QTreeView>

namespace snowdesk::ui {
namespace {

enum View { ProceduresView, ProblemsView };

// By chip. The first shows every state.
const QStringList stateFilters = {{}, "overridden", "custom", "default"};

QTreeView* procedureTree(ProcedureModel* model)
{
    auto* tree = named(new QTreeView, "procedureTree", "Procedures");
    tree->setModel(model);
    tree->setItemDelegate(new CellDelegate(tree));
    tree->setHeaderHidden(true);
    tree->setIndentation(14);
    return tree;
}

OverviewTile connectorTile(const Document& document)
{
    const auto& app = document.project.current()->app;
    if (!app) {
        return {"None", "No Native App here", Tone::Neutral};
    }
    const QList<AppProcedure>& procedures = app->script.procedures;
    return {counted(procedures.size(), "procedure"),
            grouped(std::ranges::count_if(procedures, &AppProcedure::overridden)) + " overridden"};
}

LocatorSource locateProcedures(const Document& document, const OpenPage& open)
{
    return [open, app = document.project.current()->app] {
        QList<LocatorEntry> entries;
        for (const AppProcedure& procedure : app ? app->script.procedures : QList<AppProcedure>()) {
            const QString name =
                procedure.signature.mid(procedure.signature.section('(', 0, 0).lastIndexOf('.') + 1);
            entries.append({name, procedure.inEffect().procedure.name.first() + ", " + procedure.stateName(),
                            "procedure", "braces", [open, signature = procedure.signature] {
                                static_cast<ConnectorPage*>(open())->reveal(signature);
                            }});
        }
        return entries;
    };
}

} // namespace

PageDescription ConnectorPage::describe()
{
    return {.id = "connector",
            .title = "Connector",
            .icon = "braces",
            .create = [](Document& document) { return new ConnectorPage(document); },
            .tile = connectorTile,
            .handlesFile = [](const QString& file) { return !file.isEmpty(); },
            .locatorSource = locateProcedures};
}

ConnectorPage::ConnectorPage(Document& document)
    : Page("connectorPage", "Connector"), m_project(document.project),
      m_search(searchField("procedureSearch", "Search procedures")), m_states(new QButtonGroup(this)),
      m_components(button("editComponents", "Components…")),
      m_regenerate(button("regenerateConnector", "Regenerate", "arrow-repeat")),
      m_build(button("buildConnector", "Build…", "play")), m_report(new Banner("connectorReport")),
      m_problems(new Banner("connectorProblems")), m_catalogNotice(new Banner("catalogNotice")),
      m_model(new ProcedureModel(this)), m_tree(procedureTree(m_model)),
      m_list(new StateView("procedureListState", m_tree)), m_pane(new ProcedurePane(m_project)),
      m_findings(new FindingsView(m_project)), m_tabs(named(new QTabWidget, "connectorTabs"))
{
    QBoxLayout* chips = chipRow(m_states, "show", {"All", "Overridden", "Custom", "Default"});
    QWidget* browser = panel(column({padded(chips, gap, gap), {m_list, 1}}, 0), "surface");
    m_body = new StateView("connectorState",
                           splitter("connectorPanes", browser, panel(row({m_pane}), "surface"), 47));
    m_tabs->setProperty("tabIndent", pageMargin);
    m_regenerate->setToolTip("Write the generated Java again, and restore its missing files");
    m_tabs->addTab(m_body, "Procedures");
    m_tabs->addTab(m_findings, "Problems");
    m_tabs->addTab(lazy([&document] { return new InstalledView(document); }), "Installed");
    arrange({m_search, m_components, m_regenerate, m_build}, {m_report, m_problems, m_catalogNotice},
            panel(row({m_tabs}), "surface"));

    connect(m_components, &QPushButton::clicked, this, [this] { askForComponents(this, m_project); });
    connect(m_regenerate, &QPushButton::clicked, this, &ConnectorPage::regenerate);
    connect(m_build, &QPushButton::clicked, this, &ConnectorPage::offerBuild);
    connect(m_pane, &ProcedurePane::procedureWanted, this, &ConnectorPage::reveal);
    connect(m_findings, &FindingsView::procedureWanted, this, &ConnectorPage::reveal);
    connect(m_pane, &ProcedurePane::sourceWanted, this, &ConnectorPage::editSource);
    connect(m_findings, &FindingsView::sourceWanted, this, &ConnectorPage::editSource);
    connect(m_search, &QLineEdit::returnPressed, m_tree, qOverload<>(&QWidget::setFocus));
    connect(m_search, &QLineEdit::textEdited, this, [this] { m_tabs->setCurrentIndex(ProceduresView); });
    connect(&m_project, &ProjectDocument::opened, m_search, &QLineEdit::clear);
    connect(&m_project, &ProjectDocument::changed, this, &ConnectorPage::showProject);
    connect(m_search, &QLineEdit::textChanged, this, &ConnectorPage::relist);
    connect(m_states, &QButtonGroup::idToggled, this, &ConnectorPage::relist); // arrow keys do not click
    connect(m_model, &ProcedureModel::modelReset, this, &ConnectorPage::restoreSelection);
    connect(m_tree->selectionModel(), &QItemSelectionModel::currentChanged, this,
            [this](const QModelIndex& current) {
                if (const AppProcedure* procedure = m_model->procedureAt(current)) {
                    m_pane->showProcedure(procedure->signature);
                }
            });
    showProject();
    // Again once the sidebar listens for the badge.
    QMetaObject::invokeMethod(this, &ConnectorPage::showFindings, Qt::QueuedConnection);
}

bool ConnectorPage::hasUnsavedWork() const
{
    return m_pane->hasDrafts() || !m_sourceDrafts.all().isEmpty();
}

void ConnectorPage::reveal(const QString& signature)
{
    const auto& app = m_project.current()->app;
    if (!app || !app->script.exactly(signature)) {
        return;
    }
    m_tabs->setCurrentIndex(ProceduresView);
    m_pane->showProcedure(signature);
    m_states->button(0)->setChecked(true);
    m_search->clear();
    relist();
    m_tree->setFocus();
}

void ConnectorPage::offerBuild()
{
    new BuildDialog(m_project, this);
}

void ConnectorPage::editSource(const Place& place)
{
    new SourceDialog(place, m_project, m_sourceDrafts, this);
}

void ConnectorPage::regenerate()
{
    const auto written = std::make_shared<qsizetype>();
    const auto make = [written](const NativeApp& app) {
        Result<FileEdits> edits = regenerateConnector(app);
        *written = edits ? edits->size() : 0;
        return edits;
    };
    editApp(m_project, this, "Regenerate the connector", make, [this, written](const Status& status) {
        m_report->tellOutcome(status, *written == 0 ? "The generated Java and its SQL are up to date."
                                                    : "Regenerated " + counted(*written, "file") + '.');
    });
}

void ConnectorPage::showFindings()
{
    const auto& app = m_project.current()->app;
    const AppFindings all = problemsOf(*m_project.current());
    m_tabs->setTabText(ProblemsView, all.isEmpty() ? "Problems" : "Problems (" + grouped(all.size()) + ')');
    emit badgeChanged(std::ranges::count(all, Severity::Error, &Diagnostic::severity), Tone::Danger);
    if (const auto stale = std::ranges::find(all, "stale-build", &Diagnostic::code);
        stale != all.end() && stale->severity == Severity::Error && !app->build.command.isEmpty()) {
        m_report->tell(Tone::Warning, "The Java has changed. Build the connector before you push it.",
                       {"Build…", [this] { offerBuild(); }});
    }
}

void ConnectorPage::showProject()
{
    const Project& project = *m_project.current();
    m_catalogNotice->hide();
    m_problems->hide();
    m_report->hide();
    const bool usesSdk = project.app && project.app->script.usesSdk();
    m_components->setVisible(usesSdk);
    m_regenerate->setVisible(usesSdk);
    m_build->setVisible(project.app && !project.app->build.command.isEmpty());
    showFindings();
    relist();
    if (!project.app) {
        setSubtitle("No Native App");
        m_body->showEmpty(
            "braces", "This project has no connector",
            "Open a folder with a snowflake.yml to browse a Native App's procedures and override them.");
        return;
    }

    const SetupScript& script = project.app->script;
    const qsizetype overridden = std::ranges::count_if(script.procedures, &AppProcedure::overridden);
    setSubtitle(counted(script.procedures.size(), "procedure") + ", " + grouped(overridden) + " overridden");
    const Diagnostics problems = project.relative(project.app->diagnostics);
    const Remedy reload{"Reload", [this] { m_project.reload(); }};
    if (!script.procedures.isEmpty()) {
        m_body->showContent();
        m_problems->tell(problems, reload);
    } else if (const Status readable = requireNoErrors(problems); !readable) {
        m_body->showFailed("The app cannot be read", readable.error(), reload);
    } else {
        m_body->showEmpty("braces", "No procedures", "The setup script and its includes create none.");
    }
    if (script.usesCatalog) {
        m_catalogNotice->tell(
            Tone::Accent, script.catalog->standInNotice() + " Build before you push.",
            project.app->build.command.isEmpty() ? Remedy() : Remedy{"Build…", [this] { offerBuild(); }});
    }
}

void ConnectorPage::relist()
{
    m_model->list(m_project.current(), m_search->text(), stateFilters.value(m_states->checkedId()));
}

void ConnectorPage::restoreSelection()
{
    if (m_model->rowCount() == 0) {
        m_list->showEmpty("search", "No procedure matches",
                          "The search covers signatures, handlers, slots, grants and files.");
        return;
    }
    m_list->showContent();
    const int scrolled = m_tree->verticalScrollBar()->value();
    m_tree->expandAll();
    m_tree->verticalScrollBar()->setValue(scrolled);
    const QModelIndex kept = m_model->indexOf(m_pane->signature());
    m_tree->setCurrentIndex(kept.isValid() ? kept : m_model->index(0, 0, m_model->index(0, 0)));
}

} // namespace snowdesk::ui
