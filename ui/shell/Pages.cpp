#include "ui/shell/Pages.h"

#include "ui/changes/ChangesPage.h"
#include "ui/channels/ChannelsPage.h"
#include "ui/connector/ConnectorPage.h"
#include "ui/migration/MigrationPage.h"
#include "ui/overview/OverviewPage.h"
#include "ui/warehouses/WarehousesPage.h"

namespace snowdesk::ui {

const QList<PageDescription>& allPages()
{
    static const QList<PageDescription> pages = {
        OverviewPage::describe(allPages), ConnectorPage::describe(), WarehousesPage::describe(),
        ChannelsPage::describe(),         MigrationPage::describe(), ChangesPage::describe(),
    };
    return pages;
}

int pageIndex(const QString& id)
{
    const auto found = std::ranges::find(allPages(), id, &PageDescription::id);
    return found == allPages().end() ? -1 : int(found - allPages().begin());
}

} // namespace snowdesk::ui
