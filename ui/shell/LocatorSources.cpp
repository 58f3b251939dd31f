#include "ui/shell/LocatorSources.h"

#include "core/warehouse/assignment/ObjectList.h"
#include "core/workspace/Migrating.h"
#include "ui/channels/ChannelsPage.h"
#include "ui/connector/ConnectorPage.h"
#include "ui/migration/MigrationPage.h"
#include "ui/shell/ProjectView.h"
#include "ui/warehouses/WarehousesPage.h"

#include <QMenuBar>

namespace snowdesk::ui {
namespace {

LocatorSource procedureSource(ProjectView* view)
{
    return [view, app = view->document().project.current()->app] {
        QList<LocatorEntry> entries;
        for (const AppProcedure& procedure : app ? app->script.procedures : QList<AppProcedure>()) {
            const QString name =
                procedure.signature.mid(procedure.signature.section('(', 0, 0).lastIndexOf('.') + 1);
            entries.append({name, procedure.inEffect().procedure.name.first() + ", " + procedure.stateName(),
                            "procedure", "braces", [view, signature = procedure.signature] {
                                view->open<ConnectorPage>("Connector")->reveal(signature);
                            }});
        }
        return entries;
    };
}

LocatorSource objectSource(ProjectView* view)
{
    return
        [view, project = view->document().project.current(), catalog = view->document().account.catalog()] {
            QList<LocatorEntry> entries;
            for (const ObjectRow& object : listObjects(project->settings, catalog ? *catalog : Catalog())) {
                entries.append({object.object->name.name, object.object->name.schemaSql(),
                                typeName(object.object->type), "table", [view, name = object.fullName] {
                                    view->open<WarehousesPage>("Warehouses")->reveal(name);
                                }});
            }
            return entries;
        };
}

LocatorSource channelSource(ProjectView* view, const QList<streaming::ChannelState>& channels)
{
    return [view, channels] {
        QList<LocatorEntry> entries;
        for (const streaming::ChannelState& channel : channels) {
            entries.append({channel.name, channel.pipe, "channel", "broadcast",
                            [view, pipe = channel.pipe, name = channel.name] {
                                view->open<ChannelsPage>("Channels")->reveal(pipe, name);
                            }});
        }
        return entries;
    };
}

// The Migration page asks the account only once it is shown, but the monitor knows every classic channel.
LocatorSource migrationSource(ProjectView* view, const QList<streaming::ChannelState>& channels)
{
    return [view, channels, project = view->document().project.current()] {
        migration::Progress progress = migration::readProgress(*project).value_or(migration::Progress());
        for (const streaming::ChannelState& channel : channels) {
            if (channel.parent.classic && channel.verdict.health != streaming::Health::Gone) {
                progress.of(channel.parent.name);
            }
        }
        QList<LocatorEntry> entries;
        for (const migration::TableProgress& table : std::as_const(progress.tables)) {
            entries.append({table.table.name, table.table.schemaSql() + ", " + phaseTitle(table.phase),
                            "migration", "arrow-left-right", [view, name = table.table.sql()] {
                                view->open<MigrationPage>("Migration")->reveal(name);
                            }});
        }
        return entries;
    };
}

} // namespace

LocatorSource actionSource(const QMenuBar& menus)
{
    QList<LocatorEntry> entries;
    for (const QAction* title : menus.actions()) {
        for (QAction* action : title->menu()->actions()) {
            if (action->isEnabled() && !action->isSeparator()) {
                entries.append({action->iconText(), action->shortcut().toString(QKeySequence::NativeText),
                                "action", "lightning-charge", [action] { action->trigger(); }});
            }
        }
    }
    return [entries] { return entries; };
}

QList<LocatorSource> projectSources(ProjectView& view)
{
    const auto* monitor = view.findChild<ChannelsPage*>();
    const QList<streaming::ChannelState> channels =
        monitor ? monitor->channels() : QList<streaming::ChannelState>();
    return {procedureSource(&view), objectSource(&view), migrationSource(&view, channels),
            channelSource(&view, channels)};
}

} // namespace snowdesk::ui
