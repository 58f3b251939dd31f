#include "core/workspace/ProjectMemo.h"

namespace snowdesk {

std::optional<ProjectFile> ProjectMemo::settings(const QByteArray& digest)
{
    const std::scoped_lock lock(m_mutex);
    const ProjectFile* known = m_settings.object(digest);
    return known ? std::optional(*known) : std::nullopt;
}

void ProjectMemo::keepSettings(const QByteArray& digest, const ProjectFile& settings)
{
    const std::scoped_lock lock(m_mutex);
    m_settings.insert(digest, new ProjectFile(settings));
}

std::shared_ptr<const WantedProcedures> ProjectMemo::wantedProcedures(const ProjectFile& settings,
                                                                      const Catalog& catalog,
                                                                      const Environment& environment)
{
    const std::scoped_lock lock(m_mutex);
    if (!m_wanted->isOf(settings, catalog, environment)) {
        m_wanted = std::make_shared<const WantedProcedures>(settings, catalog, environment, *m_wanted);
    }
    return m_wanted;
}

} // namespace snowdesk
