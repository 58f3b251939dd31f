#pragma once

#include "core/account/Connection.h"
#include "core/project/ProjectFile.h"

namespace snowdesk {

struct Checkup {
    enum class State { Passed, Warning, Failed, Skipped };

    QString name;
    State verdict = State::Passed;
    QString detail; // free of secrets
    QString trace;  // the driver's, of a failed sign-in

    QString verdictName() const;
};

// Tries each thing that Snowdesk relies on, writing nothing and waking no warehouse. Signs in unless
// `connection` already is.
QList<Checkup> runDoctor(const Profile& profile, const ProjectFile& project,
                         std::shared_ptr<Connection> connection = {}, const std::stop_token& stop = {});

bool anyFailed(const QList<Checkup>& checkups);
// The probe's name and what went wrong; empty when none failed.
QString firstFailure(const QList<Checkup>& checkups);
QString doctorReport(const QList<Checkup>& checkups);

} // namespace snowdesk
