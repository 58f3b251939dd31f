#pragma once

#include "ui/document/Document.h"
#include "ui/overview/Attention.h"
#include "ui/widgets/Page.h"
#include "ui/widgets/RowModel.h"

namespace snowdesk::ui {

class StateView;

// The project at a glance, and what needs attention.
class OverviewPage : public Page {
    Q_OBJECT

public:
    explicit OverviewPage(Document& document);

signals:
    void pageRequested(const QString& title);

protected:
    void showEvent(QShowEvent* event) override;

private:
    QWidget* addTile(const QString& page, const QString& iconName);
    void setTile(const QString& page, const QString& figure, const QString& caption,
                 std::optional<Tone> tone = {});
    void showTiles();
    void refresh();

    Document& m_document;
    QHash<QString, std::pair<QLabel*, QLabel*>> m_tiles;
    RowModel<Attention>* m_model;
    StateView* m_list;
    std::shared_ptr<const Project> m_checkedProject;
    Diagnostics m_checked;
    LatestJob m_job{this};
};

} // namespace snowdesk::ui
