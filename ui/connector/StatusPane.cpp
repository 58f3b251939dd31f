#include "ui/connector/StatusPane.h"

#include "ui/widgets/Controls.h"
#include "ui/widgets/Dialog.h"
#include "ui/widgets/FactList.h"
#include "ui/widgets/Layout.h"
#include "ui/widgets/StateView.h"
#include "ui/widgets/TimeChart.h"

#include <QComboBox>

namespace snowdesk::ui {
namespace {

// LAST_SYNCED becomes "Last synced".
QString asWords(const QString& code)
{
    return code.left(1).toUpper() + code.mid(1).toLower().replace('_', ' ');
}

} // namespace

StatusPane::StatusPane(Document& document)
    : m_document(document), m_name(new ElidedLabel(Type::Heading)), m_report(new Banner("statusReport")),
      m_facts(new FactList("statusFacts")),
      m_chart(new TimeChart("ingestionChart", "Ingested", "rows an hour")),
      m_ingestion(new StateView("ingestionState", m_chart)),
      m_pause(button("pauseConnector", "Pause", "pause")),
      m_resume(button("resumeConnector", "Resume", "play")),
      m_warehouse(button("changeWarehouse", "Change warehouse…", "hdd-stack")),
      m_cancel(button("cancelStatus", "Cancel"))
{
    QPushButton* refresh = button("readStatusAgain", "Refresh", "arrow-clockwise");
    m_state = new StateView("statusState",
                            panel(column({m_facts,
                                          Space(),
                                          {m_ingestion, 1},
                                          row({m_pause, m_resume, m_warehouse, Stretch(), refresh})})));
    setLayout(padded(column({row({{m_name, 1}, m_cancel}), m_report, {m_state, 1}})));
    connect(m_cancel, &QPushButton::clicked, this, [this] {
        // Steps report what they did before they stopped, and still resume what they paused.
        m_calling ? m_document.changes.cancelWriting() : offerToRead();
    });
    m_cancel->hide();
    connect(refresh, &QPushButton::clicked, this, &StatusPane::read);
    connect(m_warehouse, &QPushButton::clicked, this, &StatusPane::askForWarehouse);
    connect(m_resume, &QPushButton::clicked, this, [this] { run(planResume(m_application), "Resumed."); });
    connect(m_pause, &QPushButton::clicked, this, [this] {
        const Plan pause = planPause(m_application);
        confirm(this, "Pause " + m_application + '?',
                "It ingests nothing until it is resumed.\n\n" + pause.steps.first().withText().sql, "Pause",
                [this, pause] { run(pause, "Paused."); });
    });
}

void StatusPane::showApplication(const QString& name)
{
    if (std::exchange(m_application, name) == name) {
        return;
    }
    m_name->setText(name);
    m_report->hide();
    offerToRead();
}

void StatusPane::showWaiting(const QString& title)
{
    m_state->showLoading(title);
    m_cancel->show();
}

void StatusPane::offerToRead()
{
    m_job.cancel();
    m_cancel->hide();
    m_state->showEmpty("activity", "Status and ingestion",
                       "A connector answers from a warehouse, so asking uses credits.",
                       {"Read the status", [this] { read(); }});
}

void StatusPane::read()
{
    using Reading = Result<std::pair<ConnectorState, ConnectorActivity>>;
    const auto connection = m_document.account.connection();
    if (!connection) {
        return offerToRead();
    }
    const bool queued = m_document.changes.writing() && connection->callsAtOnce() == 1;
    showWaiting(queued ? "Waiting for the push or run, then asking the connector…" : "Asking the connector…");
    m_job.start(
        [connection, application = m_application](const std::stop_token& stop) -> Reading {
            TRY_LET(state, ConnectorState::read(*connection, application, stop));
            TRY_LET(activity, ConnectorActivity::read(*connection, application, stop));
            return std::pair(state, activity);
        },
        [this](const Reading& reading) {
            m_cancel->hide();
            reading ? showStatus(reading->first, reading->second)
                    : m_state->showFailed("The status cannot be read", reading.error(),
                                          {"Retry", [this] { read(); }});
        });
}

void StatusPane::showStatus(const ConnectorState& state, const ConnectorActivity& activity)
{
    const auto timeText = [](const QDateTime& time) { return time.toString("yyyy-MM-dd HH:mm:ss"); };
    m_facts->setFacts({{"Status", asWords(state.status)},
                       {"Configuration", asWords(state.configurationStatus)},
                       {"Warehouse", activity.warehouse.value_or("Hidden")},
                       {"Sync", asWords(activity.sync.value_or("Hidden"))},
                       {"Last sync", timeText(activity.lastSync)},
                       {"Read at", timeText(QDateTime::currentDateTime())}});
    m_pause->setVisible(state.status == u"STARTED");
    m_resume->setVisible(state.status == u"PAUSED");
    m_warehouse->setVisible(state.status == u"STARTED" || state.status == u"PAUSED");
    showIngestion(activity.hourlyRows);
    m_state->showContent();
}

void StatusPane::showIngestion(const std::optional<HourlyRows>& hours)
{
    if (!hours) {
        return m_ingestion->showEmpty("lock", "Ingestion is hidden",
                                      "This role cannot see the statistics, or the connector keeps none.");
    }
    if (hours->isEmpty()) {
        return m_ingestion->showEmpty("activity", "No ingestion yet", "The connector has recorded no run.");
    }
    constexpr qint64 hour = 3'600'000;
    QList<TimeChart::Point> points;
    for (const auto& [start, rows] : *hours) {
        const qint64 at = start.toMSecsSinceEpoch();
        // An hour without a run has no row.
        if (!points.isEmpty() && at - points.last().at > hour) {
            points += {{points.last().at + hour, 0}, {at - hour, 0}};
        }
        points.append({at, double(rows)});
    }
    m_chart->setPoints(points, points.first().at,
                       std::max(points.last().at, QDateTime::currentMSecsSinceEpoch()));
    m_ingestion->showContent();
}

void StatusPane::askForWarehouse()
{
    auto* dialog = new Dialog("warehouseDialog", "Change the warehouse of " + m_application, "Change", this);
    dialog->addNote(
        "A running connector is paused for the change and resumed afterwards, even if the change fails. "
        "The application needs USAGE on the warehouse, or your role does if the connector uses a reference.");
    QComboBox* choice = dialog->addField("connectorWarehouse", "Warehouse", new QComboBox);
    choice->setEditable(true);
    if (const auto& catalog = m_document.account.catalog()) {
        for (const auto& warehouse : catalog->warehouses) {
            choice->addItem(sql::quoteName(warehouse.name));
        }
    }
    choice->setCurrentIndex(choice->findText(m_facts->value("Warehouse"), Qt::MatchFixedString));
    choice->setFocus();
    connect(dialog, &QDialog::rejected, this, [this] { m_planJob.cancel(); });
    dialog->ask(
        [this, dialog, choice, connection = m_document.account.connection(), application = m_application] {
            const QString warehouse = choice->currentText();
            dialog->banner()->tell(Tone::Accent, "Asking the connector whether it is running…");
            m_planJob.start(
                [=](const std::stop_token& stop) {
                    return planWarehouseChange(*connection, application, warehouse, stop);
                },
                [this, dialog, warehouse](const Result<Plan>& steps) {
                    dialog->finish(steps ? Status() : fail(steps.error()));
                    if (steps) {
                        run(*steps, "The connector now uses " + warehouse + '.');
                    }
                });
        });
}

void StatusPane::run(const Plan& steps, const QString& success)
{
    m_report->hide();
    showWaiting("Calling the connector…");
    m_calling = true;
    m_document.changes.run(
        steps, this, [this, success, application = m_application](const Result<QList<Outcome>>& outcomes) {
            m_calling = false;
            QStringList problems;
            for (const Outcome& outcome : outcomes.value_or(QList<Outcome>())) {
                problems.append(outcome.message);
            }
            problems.removeAll(QString());
            if (!outcomes) {
                m_report->tell(outcomes.error());
            } else if (allDone(*outcomes)) {
                m_report->tell(Tone::Success, application + ": " + success);
            } else {
                m_report->tell(Error{application + ": " + summarize(*outcomes) + ". " + problems.join(' ')});
            }
            if (application == m_application) {
                read();
            }
        });
}

} // namespace snowdesk::ui
