#pragma once

#include "core/warehouse/generation/WantedProcedures.h"

#include <QCache>

#include <mutex>

namespace snowdesk {

// What was worked out for the latest versions of an open project, so that an edit costs what it changed. It
// saves time and never changes a result. Any thread may use it.
class ProjectMemo {
public:
    // By the digest of the file that holds them. Saving, undoing and redoing then parse nothing.
    std::optional<ProjectFile> settings(const QByteArray& digest);
    void keepSettings(const QByteArray& digest, const ProjectFile& settings);

    std::shared_ptr<const WantedProcedures>
    wantedProcedures(const ProjectFile& settings, const Catalog& catalog, const Environment& environment);

private:
    static constexpr int versionsKept = 4;

    std::mutex m_mutex;
    QCache<QByteArray, ProjectFile> m_settings{versionsKept};
    std::shared_ptr<const WantedProcedures> m_wanted = std::make_shared<const WantedProcedures>();
};

} // namespace snowdesk
