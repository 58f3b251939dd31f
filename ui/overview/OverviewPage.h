#pragma once

#include "ui/document/PageDescription.h"
#include "ui/widgets/RowModel.h"

namespace snowdesk::ui {

class StateView;

struct OverviewRow : Attention {
    const PageDescription* page = nullptr; // where it is dealt with
};

// The project at a glance, and what needs attention.
class OverviewPage : public Page {
    Q_OBJECT

public:
    // `pages` gives a list that lasts as long as the program, and holds this description too.
    static PageDescription describe(const QList<PageDescription>& (*pages)());
    OverviewPage(Document& document, const QList<PageDescription>& pages);

protected:
    void showEvent(QShowEvent* event) override;

private:
    QWidget* createTile(const PageDescription& page);
    void showTiles();
    void refresh();

    Document& m_document;
    const QList<PageDescription>& m_pages;
    QHash<QString, std::pair<QLabel*, QLabel*>> m_tiles; // figure and caption, by page id
    RowModel<OverviewRow>* m_model;
    StateView* m_list;
    LatestJob m_job{this};
};

} // namespace snowdesk::ui
