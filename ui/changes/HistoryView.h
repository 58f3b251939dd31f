#pragma once

#include "core/plan/History.h"
#include "ui/document/Document.h"
#include "ui/widgets/RowModel.h"

#include <QWidget>

class QButtonGroup;
class QPushButton;

namespace snowdesk::ui {

class StateView;
class StepList;
class TableView;

// Who pushed what and when, from this machine, and apart from that who ran what.
class HistoryView : public QWidget {
    Q_OBJECT

public:
    explicit HistoryView(Document& document);

signals:
    void undoRequested(qint64 push);

protected:
    void showEvent(QShowEvent* event) override;
    void hideEvent(QHideEvent* event) override;

private:
    void relist();
    void showSelection();

    Document& m_document;
    RowModel<PushSummary>* m_model;
    TableView* m_table;
    QButtonGroup* m_kinds;
    QPushButton* m_undo;
    StepList* m_steps;
    StateView* m_state;
    LatestJob m_listing{this};
    LatestJob m_loading{this};
};

} // namespace snowdesk::ui
