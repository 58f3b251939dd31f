#pragma once

#include "core/connector/deploy/Operations.h"
#include "ui/document/Document.h"

#include <QWidget>

class QLabel;
class QPushButton;

namespace snowdesk::ui {

class Banner;
class FactList;
class StateView;
class TimeChart;

// An installed connector's status and ingestion, and the buttons that control it. Reading them wakes a
// warehouse, so that waits for a click.
class StatusPane : public QWidget {
    Q_OBJECT

public:
    explicit StatusPane(Document& document);

    void showApplication(const QString& name);

private:
    void offerToRead();
    void showWaiting(const QString& title);
    void read();
    void showStatus(const ConnectorState& state, const ConnectorActivity& activity);
    void showIngestion(const std::optional<HourlyRows>& hours);
    void askForWarehouse();
    void run(const Plan& steps, const QString& success);

    Document& m_document;
    QString m_application;
    QLabel* m_name;
    Banner* m_report;
    FactList* m_facts;
    TimeChart* m_chart;
    StateView* m_ingestion;
    QPushButton* m_pause;
    QPushButton* m_resume;
    QPushButton* m_warehouse;
    QPushButton* m_cancel;
    StateView* m_state = nullptr;
    bool m_calling = false;
    LatestJob m_job{this};
    LatestJob m_planJob{this};
};

} // namespace snowdesk::ui
