#include "ui/shell/DriverNotice.h"

#include "core/account/ConnectionString.h"
#include "core/account/Profiles.h"
#include "core/base/Async.h"
#include "ui/widgets/Banner.h"

#include <QDesktopServices>

#include <algorithm>

namespace snowdesk::ui {
namespace {

bool anyDriverIsInstalled()
{
    const QList<Profile> known = Profiles::read(snowflakeHome()).value_or(Profiles()).all << Profile();
    return std::ranges::any_of(known,
                               [](const Profile& profile) { return findOdbcDriver(profile).has_value(); });
}

} // namespace

void explainMissingDriver(Banner* banner)
{
    runAsync(banner, anyDriverIsInstalled, [banner](bool installed) {
        if (installed) {
            return banner->hide();
        }
        banner->tell(Tone::Accent,
                     "A real account needs Snowflake's ODBC driver. Install its Linux package from\n" +
                         odbcDownloadPage().toString(),
                     {"Open", [] { QDesktopServices::openUrl(odbcDownloadPage()); }});
    });
}

} // namespace snowdesk::ui
