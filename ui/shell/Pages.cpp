#include "ui/shell/Pages.h"

#include "ui/changes/ChangesPage.h"
#include "ui/channels/ChannelsPage.h"
#include "ui/connector/ConnectorPage.h"
#include "ui/migration/MigrationPage.h"
#include "ui/overview/OverviewPage.h"
#include "ui/warehouses/WarehousesPage.h"

namespace snowdesk::ui {
namespace {

template <typename Kind>
Page* createPage(Document& document)
{
    return new Kind(document);
}

} // namespace

const QList<PageEntry>& pageEntries()
{
    static const QList<PageEntry> entries = {
        {"Overview", "speedometer2", createPage<OverviewPage>},
        {"Connector", "braces", createPage<ConnectorPage>},
        {"Warehouses", "hdd-stack", createPage<WarehousesPage>},
        {"Channels", "broadcast", createPage<ChannelsPage>, true},
        {"Migration", "arrow-left-right", createPage<MigrationPage>, true},
        {"Changes", "file-diff", createPage<ChangesPage>},
    };
    return entries;
}

int pageIndex(const QString& title)
{
    return int(std::ranges::find(pageEntries(), title, &PageEntry::title) - pageEntries().begin());
}

} // namespace snowdesk::ui
