#pragma once

#include "ui/document/Document.h"

#include <QWidget>

class QLabel;
class QPushButton;

namespace snowdesk::ui {

class IconLabel;

// Under every page: how far the account is from the project, and the way to review it.
class PendingBar : public QWidget {
    Q_OBJECT

public:
    explicit PendingBar(Document& document);

    void setReviewVisible(bool visible);

signals:
    void reviewRequested();

private:
    void showSummary();
    void showHistory();
    void discardEdits(int pushed);

    Document& m_document;
    IconLabel* m_icon;
    QLabel* m_summary;
    QPushButton* m_undo;
    QPushButton* m_redo;
    QPushButton* m_discard;
    QPushButton* m_review;
};

} // namespace snowdesk::ui
