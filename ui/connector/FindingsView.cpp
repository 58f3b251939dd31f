#include "ui/connector/FindingsView.h"

#include "ui/connector/EditDialog.h"
#include "ui/widgets/Controls.h"
#include "ui/widgets/Layout.h"
#include "ui/widgets/StateView.h"
#include "ui/widgets/TableView.h"

#include <QRegularExpression>

namespace snowdesk::ui {
namespace {

RowModel<AppFinding>* findingModel(QObject* parent)
{
    using Model = RowModel<AppFinding>;
    const auto severity = [](const AppFinding& finding) {
        const Tone mild = finding.severity == Severity::Warning ? Tone::Warning : Tone::Neutral;
        return Cell::status(severityName(finding.severity),
                            finding.severity == Severity::Error ? Tone::Danger : mild);
    };
    const auto place = [](const AppFinding& finding) {
        return Cell{.text = Place{finding.place.file.section('/', -1), finding.place.line}.text(),
                    .detail = finding.code,
                    .toolTip = finding.place.text()};
    };
    return new Model([](const AppFinding& finding) { return finding.error().text(); },
                     {{"Severity", 9, severity, Model::by(&AppFinding::severity)},
                      {"Problem", 0,
                       [](const AppFinding& finding) {
                           return Cell{.text = finding.message,
                                       .detail = finding.object.isEmpty() ? finding.hint : finding.object};
                       }},
                      {"Place", 28, place, Model::by([](const AppFinding& finding) {
                           return std::pair(finding.place.file, finding.place.line);
                       })}},
                     parent);
}

} // namespace

AppFindings problemsOf(const Project& project)
{
    if (!project.app) {
        return {};
    }
    const AppDefinition& definition = project.app->definition;
    Diagnostics others = project.app->diagnostics;
    // An error without a place only says that there is no snowflake.yml, which browsing does not need.
    if (!definition.target && !definition.target.error().place.file.isEmpty()) {
        others.append(Diagnostic::from("no-target", definition.target.error()));
    }
    AppFindings problems = project.app->findings;
    for (const Diagnostic& other : others + definition.deployNotes) {
        problems.append(AppFinding{other});
    }
    std::ranges::stable_sort(problems, std::greater(), &AppFinding::severity);
    return problems;
}

QString withShortNames(QString text)
{
    static const QRegularExpression longName(R"(([^\s/]{16})[^\s/]{48,}([^\s/]{16}))");
    return text.replace(longName, R"(\1…\2)");
}

FindingsView::FindingsView(ProjectDocument& project)
    : m_project(project), m_model(findingModel(this)),
      m_table(new TableView("findingTable", "Problems", m_model)),
      m_detail(named(paragraph(), "findingDetail")), m_failure(new Banner("fixProblem")),
      m_show(button("showFinding", "Show the procedure")), m_open(button("openFinding", "Edit the file…")),
      m_fix(primaryButton("fixFinding", "Fix")),
      m_state(new StateView(
          "findingState",
          panel(column({{m_table, 1},
                        rule(),
                        padded(column({m_failure, row({{m_detail, 1}, m_show, m_open, m_fix})}))},
                       0))))
{
    m_table->useTwoLineRows();
    setLayout(row({m_state}));
    connect(&project, &ProjectDocument::changed, this, &FindingsView::list);
    connect(m_table, &TableView::updated, this, &FindingsView::showChosen);
    connect(m_fix, &QPushButton::clicked, this, &FindingsView::fixChosen);
    connect(m_show, &QPushButton::clicked, this,
            [this] { emit procedureWanted(m_model->at(m_table->selectedRow()).object); });
    connect(m_open, &QPushButton::clicked, this,
            [this] { emit sourceWanted(m_model->at(m_table->selectedRow()).place); });
    list();
}

void FindingsView::list()
{
    const Project& project = *m_project.current();
    AppFindings rows = problemsOf(project);
    for (AppFinding& finding : rows) {
        finding.place = project.relative(finding.place);
        if (finding.fix.make) {
            finding.fix.make = fixing(project.app, finding.fix);
        }
    }
    m_failure->hide();
    if (rows.isEmpty()) {
        m_state->showEmpty("check-circle", "No problems",
                           "Overrides, grants, handlers and the build are checked after every edit.", {},
                           Tone::Success);
    } else {
        m_state->showContent();
    }
    m_model->setRows(rows);
}

void FindingsView::showChosen()
{
    if (m_table->selectedRow() < 0 && m_model->rowCount() > 0) {
        return m_table->selectRow(0);
    }
    const AppFinding chosen = m_table->selectedRow() < 0 ? AppFinding() : m_model->at(m_table->selectedRow());
    const auto& app = m_project.current()->app;
    m_detail->setText(withShortNames(chosen.error().text()));
    m_detail->setToolTip(plainToolTip(chosen.error().text()));
    m_open->setVisible(chosen.place.line > 0 && chosen.code != u"stale-build");
    m_show->setVisible(app && app->script.exactly(chosen.object));
    m_fix->setVisible(bool(chosen.fix.make));
    m_fix->setText(withoutMnemonics(chosen.fix.title));
}

void FindingsView::fixChosen()
{
    const Fix& fix = m_model->at(m_table->selectedRow()).fix;
    editApp(m_project, this, fix.title, fix.make, [this](const Status& status) {
        if (!status) {
            m_failure->tell(status.error());
        }
    });
}

} // namespace snowdesk::ui
