#pragma once

#include "core/workspace/Migrating.h"
#include "ui/document/Document.h"

#include <QTimer>

namespace snowdesk::ui {

// Keeps each table's progress and evidence current, and saves alarms as they arise. It asks the account only
// while channels are watched, and out of sight only while a table is between Stop and Done.
class MigrationWatch : public QObject {
    Q_OBJECT

public:
    MigrationWatch(Document& document, QObject* parent);

    void setInSight(bool inSight);
    // Lists the account's tables again.
    void rediscover();
    // Stops asking until the next rediscover().
    void cancel();

    const migration::Progress& progress() const { return m_listed.progress; }
    const QList<migration::TableState>& tables() const { return m_listed.tables; }
    const migration::Survey& survey() const { return m_survey; }
    // Whether any table is between its Stop step and its end, and so has to be watched.
    bool underWay() const;
    bool discovered() const { return m_discovered; }
    bool loading() const { return m_listing.running() || m_looking.running(); }
    // Null unless the account's tables are being listed and read for the first time.
    std::shared_ptr<const migration::Meter> discovery() const
    {
        return m_looking.running() ? m_meter : nullptr;
    }
    const std::optional<Error>& fileError() const { return m_listed.error; }
    const std::optional<Error>& lookError() const { return m_lookError; }

signals:
    void changed();

private:
    struct Listed {
        migration::Progress progress;
        QList<migration::TableState> tables;
        std::optional<Error> error;
    };

    void relist();
    void look();
    void takeSurvey(Result<migration::Survey> survey);
    void saveAlarms();

    Document& m_document;
    Listed m_listed;
    migration::Survey m_survey;
    std::optional<Error> m_lookError;
    bool m_inSight = false;
    bool m_discovered = false;
    bool m_lookAgain = false;
    bool m_cancelled = false;
    std::shared_ptr<migration::Meter> m_meter;
    QTimer m_timer;
    LatestJob m_listing{this};
    LatestJob m_looking{this};
};

} // namespace snowdesk::ui
