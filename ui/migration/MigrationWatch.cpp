#include "ui/migration/MigrationWatch.h"

#include "core/streaming/Discovery.h"

namespace snowdesk::ui {

using migration::Phase;

MigrationWatch::MigrationWatch(Document& document, QObject* parent) : QObject(parent), m_document(document)
{
    m_timer.setSingleShot(true);
    m_timer.setTimerType(Qt::PreciseTimer); // a coarse one fires early, and fits a further look into a minute
    connect(&m_timer, &QTimer::timeout, this, &MigrationWatch::look);
    connect(&document.project, &ProjectDocument::changed, this, &MigrationWatch::relist);
    connect(&document.account, &AccountLink::stateChanged, this, &MigrationWatch::changed);
    connect(&document.channels, &ChannelWatch::refreshRequested, this, &MigrationWatch::rediscover);
    connect(&document.channels, &ChannelWatch::profileChanged, this, &MigrationWatch::look);
    connect(&document.channels, &ChannelWatch::changed, this, [this] {
        m_survey = {};
        rediscover();
    });
    relist();
}

void MigrationWatch::setInSight(bool inSight)
{
    m_inSight = inSight;
    if (inSight && (!m_survey.readsColumns || !m_timer.isActive())) {
        look();
    }
}

void MigrationWatch::rediscover()
{
    m_looking.cancel();
    m_timer.stop();
    m_discovered = false;
    m_cancelled = false;
    m_lookError.reset();
    look();
    relist();
}

void MigrationWatch::cancel()
{
    m_looking.cancel();
    m_cancelled = true;
    m_lookError = Error{"Reading the account was cancelled, so no channel is watched."};
    emit changed();
}

void MigrationWatch::relist()
{
    const auto work = [project = m_document.project.current(), survey = m_survey](const std::stop_token&) {
        const auto& progress = project->migrationProgress;
        return progress ? Listed{*progress, listTables(*progress, survey)}
                        : Listed{.error = progress.error()};
    };
    m_listing.start(work, [this](Listed listed) {
        const bool moved = listed.progress != m_listed.progress || (m_listed.error && !listed.error);
        m_listed = std::move(listed);
        saveAlarms();
        if (moved) {
            look();
        }
        emit changed();
    });
}

bool MigrationWatch::underWay() const
{
    return std::ranges::any_of(progress().tables, [](const migration::TableProgress& table) {
        return table.phase >= Phase::Stop && table.phase < Phase::Done;
    });
}

void MigrationWatch::look()
{
    m_lookAgain = m_looking.running();
    if (m_lookAgain || m_cancelled || !m_document.channels.connection() || !(m_inSight || underWay())) {
        return;
    }
    m_timer.stop();
    m_meter = m_discovered ? nullptr : std::make_shared<migration::Meter>();
    const auto work = [meter = m_meter, project = m_document.project.current(),
                       connection = m_document.channels.connection(), profile = m_document.channels.profile(),
                       earlier = m_survey, inSight = m_inSight,
                       discovered = m_discovered](const std::stop_token& stop) -> Result<migration::Survey> {
        TRY_LET(progress, migration::readProgress(*project));
        TRY_LET(survey, discovered ? Result<migration::Survey>(earlier)
                                   : discoverTables(*connection, progress, earlier, stop));
        QStringList names = survey.tables.keys() + progress.tables.keys();
        names.removeDuplicates();
        names.removeIf(
            [&](const QString& name) { return !inSight && progress.tables.value(name).phase < Phase::Stop; });
        survey.readsColumns = inSight;
        return lookAt(names, *connection, profile, progress, survey, stop, meter.get());
    };
    m_looking.start(work, [this](Result<migration::Survey> survey) { takeSurvey(std::move(survey)); });
}

void MigrationWatch::takeSurvey(Result<migration::Survey> survey)
{
    m_lookError = survey ? std::nullopt : std::optional(survey.error());
    if (survey) {
        m_discovered = true;
        m_survey = std::move(*survey);
    }
    relist();
    const streaming::Time wait = streaming::listingWait(ChannelWatch::listingInterval().count(),
                                                        m_survey.statements + (survey ? 0 : 1));
    m_timer.start(std::chrono::milliseconds(m_lookAgain ? 0 : wait));
}

void MigrationWatch::saveAlarms()
{
    if (std::ranges::any_of(tables(), &migration::TableState::hasUnsavedAlarm)) {
        m_document.project.record(
            [survey = m_survey](const Project& project) { return raiseAlarms(project, survey); });
    }
}

} // namespace snowdesk::ui
