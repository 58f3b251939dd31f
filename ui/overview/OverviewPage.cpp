#include "ui/overview/OverviewPage.h"

#include "core/base/Text.h"
#include "ui/document/AccountStates.h"
#include "ui/widgets/Controls.h"
#include "ui/widgets/IconLabel.h"
#include "ui/widgets/TableView.h"

#include <QHeaderView>

namespace snowdesk::ui {
namespace {

RowModel<Attention>* createAttentionModel(QObject* parent)
{
    static constexpr std::array words = {"note", "to do", "fine", "warning", "problem"};
    return new RowModel<Attention>(
        &Attention::text,
        {{"Kind", 9,
          [](const Attention& item) { return Cell::status(words.at(size_t(item.tone)), item.tone); }},
         {"What", 0, [](const Attention& item) { return Cell{.text = item.text, .detail = item.detail}; }},
         {"Page", 13, [](const Attention& item) { return Cell{item.page + " →", Tone::Accent}; }, {}, true}},
        parent);
}

} // namespace

OverviewPage::OverviewPage(Document& document)
    : Page("overviewPage", "Overview"), m_document(document), m_model(createAttentionModel(this))
{
    auto* table = new TableView("attentionTable", "What needs attention", m_model);
    table->horizontalHeader()->hide();
    table->useTwoLineRows();
    table->viewport()->setCursor(Qt::PointingHandCursor);
    m_list = new StateView("attentionState", table);
    QBoxLayout* tiles = row({{addTile("Connector", "braces"), 1},
                             {addTile("Warehouses", "hdd-stack"), 1},
                             {addTile("Channels", "broadcast"), 1},
                             {addTile("Changes", "file-diff"), 1}},
                            12);
    arrange({mutedLabel("Ctrl+K finds anything")}, {},
            panel(padded(column({tiles,
                                 Space{8},
                                 label("Needs attention", Type::Strong),
                                 {panel(padded(row({m_list}), 3, 3), "card"), 1}})),
                  "surface"));

    const auto open = [this](const QModelIndex& index) { emit pageRequested(m_model->at(index.row()).page); };
    connect(table, &TableView::clicked, this, open);
    connect(table, &TableView::activated, this, open);
    connect(&document.project, &ProjectDocument::changed, this, &OverviewPage::refresh);
    connect(&document.changes, &PendingChanges::changed, this, &OverviewPage::refresh);
    connect(&document.channels, &ChannelWatch::outlookChanged, this, &OverviewPage::refresh);
}

void OverviewPage::showEvent(QShowEvent* /*event*/)
{
    refresh();
}

QWidget* OverviewPage::addTile(const QString& page, const QString& iconName)
{
    const auto [figure, caption] =
        m_tiles[page] = {new ElidedLabel(Type::Title), new ElidedLabel(Type::Body, Tone::Neutral)};
    figure->setObjectName("figureOf" + page);
    QPushButton* tile = button("tileOf" + page, {});
    tile->setAccessibleName(page);
    tile->setCursor(Qt::PointingHandCursor);
    tile->setLayout(padded(
        column({row({new IconLabel(14, icon(iconName)), mutedLabel(page), Stretch()}), figure, caption}, 4),
        14, 12));
    connect(tile, &QPushButton::clicked, this, [this, page] { emit pageRequested(page); });
    return tile;
}

void OverviewPage::setTile(const QString& page, const QString& figure, const QString& caption,
                           std::optional<Tone> tone)
{
    const auto [figureLabel, captionLabel] = m_tiles.value(page);
    figureLabel->setText(figure);
    captionLabel->setText(caption);
    setTone(figureLabel, tone);
}

void OverviewPage::showTiles()
{
    const Project& project = *m_document.project.current();
    const auto& plan = m_document.changes.plan();
    setSubtitle(project.root);
    if (project.app) {
        const QList<AppProcedure>& procedures = project.app->script.procedures;
        setTile("Connector", counted(procedures.size(), "procedure"),
                grouped(std::ranges::count_if(procedures, &AppProcedure::overridden)) + " overridden");
    } else {
        setTile("Connector", "None", "No Native App here", Tone::Neutral);
    }
    const qsizetype loads = std::ranges::count_if(
        project.settings.objects, [](const ObjectSettings& settings) { return settings.load.has_value(); });
    setTile("Warehouses", counted(loads, "load"), counted(project.settings.rules.size(), "rule"));
    if (!m_document.account.connection()) {
        setTile("Channels", "Unknown", "Not connected", Tone::Neutral);
        setTile("Changes", "Unknown", "Not connected", Tone::Neutral);
        return;
    }
    if (const ChannelOutlook& outlook = m_document.channels.outlook(); outlook.alerts > 0) {
        setTile("Channels", counted(outlook.alerts, "alert"), "Not yet acknowledged", Tone::Danger);
    } else if (outlook.sight == ChannelOutlook::Sight::All) {
        setTile("Channels", "No alerts", counted(outlook.channels, "channel") + " watched");
    } else {
        setTile("Channels", "Unknown", blindSpotCaption(outlook.sight), Tone::Neutral);
    }
    if (m_document.changes.undoing() > 0) {
        setTile("Changes", "Undo", "Waiting for your review");
    } else if (plan) {
        setTile("Changes", grouped(plan->steps.size()) + " pending",
                grouped(plan->unchanged.size()) + " unchanged");
    } else {
        setTile("Changes", "Unknown", m_document.changes.planning() ? "Planning…" : "No plan could be made",
                Tone::Neutral);
    }
}

void OverviewPage::refresh()
{
    if (!isVisible()) {
        return;
    }
    showTiles();
    const auto project = m_document.project.current();
    const auto gather = [project,
                         plan = m_document.changes.undoing() > 0 ? nullptr : m_document.changes.plan(),
                         known = project == m_checkedProject ? std::optional(m_checked)
                                                             : std::nullopt](const std::stop_token&) {
        const Diagnostics checked =
            known ? *known : project->relative(checkProject(Listing::of(project, nullptr, {})));
        Plan shown = plan ? *plan : Plan();
        shown.diagnostics = project->relative(shown.diagnostics);
        return std::pair(checked, attentionFor(checked, shown));
    };
    m_job.start(gather, [this, project](std::pair<Diagnostics, QList<Attention>> gathered) {
        auto& [checked, items] = gathered;
        m_checkedProject = project;
        m_checked = checked;
        if (const auto& error = m_document.changes.error()) {
            items.prepend({Tone::Danger, "No plan could be made.", error->text(), "Changes"});
        }
        // While the plan is awaited, a note on the channels alone would pass for the whole list.
        const ChannelOutlook& outlook = m_document.channels.outlook();
        const bool awaitingPlan = items.isEmpty() && outlook.alerts == 0 && m_document.changes.planning();
        if (m_document.account.connection() && !awaitingPlan) {
            items = attentionFor(outlook) + items;
            std::ranges::stable_sort(items, std::greater(), &Attention::tone);
        }
        m_model->setRows(items);
        if (!items.isEmpty()) {
            m_list->showContent();
        } else if (m_document.changes.planning()) {
            m_list->showLoading("Comparing with the account…");
        } else if (!showUnlessConnected(
                       *m_list, m_document.account,
                       "compare it with the project. The project's own files show no problem")) {
            m_list->showEmpty("check-circle", "Nothing needs attention",
                              "The project has no findings, and the account matches it.", {}, Tone::Success);
        }
    });
}

} // namespace snowdesk::ui
