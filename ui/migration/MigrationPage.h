#pragma once

#include "ui/document/PageDescription.h"

class QLineEdit;
class QPushButton;

namespace snowdesk::ui {

class Guide;
class LineTable;
class MigrationWatch;
class StateView;
class WorkBar;

// Takes tables from classic Snowpipe Streaming to the high-performance architecture, a gate at a time.
class MigrationPage : public Page {
    Q_OBJECT

public:
    static PageDescription describe();
    explicit MigrationPage(Document& document);

    // Selects a table, given by its full name in SQL form, as soon as it is listed.
    void reveal(const QString& table);

protected:
    void showEvent(QShowEvent* event) override;
    void hideEvent(QHideEvent* event) override;

private:
    void relist();
    void showState();
    void showProblem();
    void showAlarms();
    void showSelection();
    void exportReport(const QString& path);

    Document& m_document;
    MigrationWatch* m_watch;
    QLineEdit* m_search;
    QPushButton* m_report;
    Banner* m_problem;
    Banner* m_alarms;
    Banner* m_notice;
    LineTable* m_table;
    Guide* m_guide;
    StateView* m_detail;
    StateView* m_body;
    WorkBar* m_work;
    QString m_toReveal;
    QStringList m_toldAlarms;
};

} // namespace snowdesk::ui
