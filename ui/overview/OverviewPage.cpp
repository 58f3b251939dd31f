#include "ui/overview/OverviewPage.h"

#include "ui/document/AccountStates.h"
#include "ui/widgets/Controls.h"
#include "ui/widgets/IconLabel.h"
#include "ui/widgets/TableView.h"

#include <QSet>

namespace snowdesk::ui {
namespace {

RowModel<OverviewRow>* createAttentionModel(QObject* parent)
{
    static constexpr std::array words = {"note", "to do", "fine", "warning", "problem"};
    return new RowModel<OverviewRow>(
        &OverviewRow::text,
        {{"Kind", 9,
          [](const OverviewRow& item) { return Cell::status(words.at(size_t(item.tone)), item.tone); }},
         {"What", 0, [](const OverviewRow& item) { return Cell{.text = item.text, .detail = item.detail}; }},
         {"Page",
          13,
          [](const OverviewRow& item) { return Cell{item.page->title + " →", Tone::Accent}; },
          {},
          true}},
        parent);
}

// Each once, and no notes.
QList<OverviewRow> findingRows(const Diagnostics& findings, const QList<PageDescription>& pages)
{
    QList<OverviewRow> rows;
    QSet<QString> said;
    for (const Diagnostic& finding : findings) {
        if (finding.severity != Severity::Note && !said.contains(finding.message)) {
            said.insert(finding.message);
            const auto page =
                std::find_if(pages.rbegin(), pages.rend(), [&](const PageDescription& candidate) {
                    return candidate.handlesFile && candidate.handlesFile(finding.place.file);
                });
            rows.append({{finding.severity == Severity::Error ? Tone::Danger : Tone::Warning, finding.message,
                          QString(finding.place.text() + "  " + finding.hint).trimmed()},
                         page == pages.rend() ? &pages.first() : &*page});
        }
    }
    return rows;
}

} // namespace

PageDescription OverviewPage::describe(const QList<PageDescription>& (*pages)())
{
    return {"overview", "Overview", "speedometer2",
            [pages](Document& document) { return new OverviewPage(document, pages()); }};
}

OverviewPage::OverviewPage(Document& document, const QList<PageDescription>& pages)
    : Page("overviewPage", "Overview"), m_document(document), m_pages(pages),
      m_model(createAttentionModel(this))
{
    auto* table = new TableView("attentionTable", "What needs attention", m_model);
    table->showAsList();
    table->viewport()->setCursor(Qt::PointingHandCursor);
    m_list = new StateView("attentionState", table);
    QBoxLayout* tiles = row({}, 12);
    for (const PageDescription& page : pages) {
        if (page.tile) {
            tiles->addWidget(createTile(page), 1);
        }
    }
    arrange({mutedLabel("Ctrl+K finds anything")}, {},
            panel(padded(column({tiles,
                                 Space{8},
                                 label("Needs attention", Type::Strong),
                                 {panel(padded(row({m_list}), 3, 3), "card"), 1}})),
                  "surface"));

    const auto open = [this](const QModelIndex& index) {
        emit pageRequested(m_model->at(index.row()).page->id);
    };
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

QWidget* OverviewPage::createTile(const PageDescription& page)
{
    const auto [figure, caption] =
        m_tiles[page.id] = {new ElidedLabel(Type::Title), new ElidedLabel(Type::Body, Tone::Neutral)};
    figure->setObjectName(page.objectName("figureOf"));
    QPushButton* tile = button(page.objectName("tileOf"), {});
    tile->setAccessibleName(page.title);
    tile->setCursor(Qt::PointingHandCursor);
    tile->setLayout(
        padded(column({row({new IconLabel(14, icon(page.icon)), mutedLabel(page.title), Stretch()}), figure,
                       caption},
                      4),
               14, 12));
    connect(tile, &QPushButton::clicked, this, [this, id = page.id] { emit pageRequested(id); });
    return tile;
}

void OverviewPage::showTiles()
{
    for (const PageDescription& page : m_pages) {
        if (page.tile) {
            const OverviewTile tile = page.tile(m_document);
            const auto [figure, caption] = m_tiles.value(page.id);
            figure->setText(tile.figure);
            caption->setText(tile.caption);
            setTone(figure, tile.tone);
        }
    }
}

void OverviewPage::refresh()
{
    if (!isVisible()) {
        return;
    }
    const auto project = m_document.project.current();
    setSubtitle(project->root);
    showTiles();
    QList<std::pair<AttentionSource, const PageDescription*>> sources;
    for (const PageDescription& page : m_pages) {
        if (page.attention) {
            sources.append({page.attention(m_document), &page});
        }
    }
    const auto gather = [project, sources, &pages = m_pages,
                         plan = m_document.changes.undoing() > 0 ? nullptr : m_document.changes.plan(),
                         catalog = m_document.account.catalog(),
                         connection = m_document.account.profileName()](const std::stop_token& stop) {
        QList<OverviewRow> items;
        for (const auto& [source, page] : sources) {
            for (const Attention& item : source()) {
                items.append({item, page});
            }
        }
        const Diagnostics checked =
            stop.stop_requested() ? Diagnostics() : checkProject(Listing::of(project, catalog, connection));
        items += findingRows(project->relative(checked + (plan ? plan->diagnostics : Diagnostics())), pages);
        std::ranges::stable_sort(items, std::greater(), &OverviewRow::tone);
        return items;
    };
    m_job.start(gather, [this](QList<OverviewRow> items) {
        // While the plan is awaited, a blind spot alone would pass for the whole list.
        if (m_document.changes.planning() && std::ranges::all_of(items, &OverviewRow::blindSpot)) {
            items.clear();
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
