#include "ui/connector/ConnectorPage.h"

#include "core/base/Text.h"
#include "core/connector/SdkCatalog.h"
#include "ui/connector/ProcedureModel.h"
#include "ui/connector/ProcedurePane.h"
#include "ui/widgets/CellDelegate.h"
#include "ui/widgets/Controls.h"
#include "ui/widgets/StateView.h"

#include <QButtonGroup>
#include <QScrollBar>
#include <QSplitter>
#include <QTreeView>

namespace snowdesk::ui {
namespace {

// By chip. The first shows every state.
const QStringList stateFilters = {{}, "overridden", "custom", "default"};

QTreeView* procedureTree(ProcedureModel* model)
{
    auto* tree = new QTreeView;
    tree->setObjectName("procedureTree");
    tree->setAccessibleName("Procedures");
    tree->setModel(model);
    tree->setItemDelegate(new CellDelegate(tree));
    tree->setHeaderHidden(true);
    tree->setIndentation(14);
    return tree;
}

} // namespace

ConnectorPage::ConnectorPage(Document& document)
    : Page("connectorPage", "Connector"), m_project(document.project),
      m_search(searchField("procedureSearch", "Search procedures")), m_states(new QButtonGroup(this)),
      m_problems(new Banner("connectorProblems")), m_catalogNotice(new Banner("catalogNotice")),
      m_model(new ProcedureModel(this)), m_tree(procedureTree(m_model)),
      m_list(new StateView("procedureListState", m_tree)), m_pane(new ProcedurePane(m_project)),
      m_body(new StateView("connectorState",
                           splitter("connectorPanes", m_list, panel(row({m_pane}), "surface"), 47)))
{
    QBoxLayout* chips = row({}, 2);
    for (const QString title : {"All", "Overridden", "Custom", "Default"}) {
        QPushButton* filter = chip("show" + title, title);
        m_states->addButton(filter, int(m_states->buttons().size()));
        chips->addWidget(filter);
    }
    m_states->button(0)->setChecked(true);
    arrange({chips, m_search}, {m_problems, m_catalogNotice}, m_body);

    connect(&m_project, &ProjectDocument::opened, m_search, &QLineEdit::clear);
    connect(&m_project, &ProjectDocument::changed, this, &ConnectorPage::showProject);
    connect(m_search, &QLineEdit::textChanged, this, &ConnectorPage::relist);
    connect(m_states, &QButtonGroup::idClicked, this, &ConnectorPage::relist);
    connect(m_model, &ProcedureModel::modelReset, this, &ConnectorPage::restoreSelection);
    connect(m_tree->selectionModel(), &QItemSelectionModel::currentChanged, this,
            [this](const QModelIndex& current) {
                if (const AppProcedure* procedure = m_model->procedureAt(current)) {
                    m_pane->showProcedure(procedure->signature);
                }
            });
    showProject();
}

bool ConnectorPage::hasUnsavedWork() const
{
    return m_pane->hasDrafts();
}

void ConnectorPage::showProject()
{
    const Project& project = *m_project.current();
    m_catalogNotice->hide();
    m_problems->hide();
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
    } else if (const Status readable = firstError(problems); !readable) {
        m_body->showFailed("The app cannot be read", readable.error(), reload);
    } else {
        m_body->showEmpty("braces", "No procedures", "The setup script and its includes create none.");
    }
    if (script.usesCatalog) {
        m_catalogNotice->tell(Tone::Accent, SdkCatalog::bundled().standInNotice());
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
                          "The search covers signatures, handlers, grants and files.");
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
