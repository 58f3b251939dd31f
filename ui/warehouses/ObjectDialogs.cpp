#include "ui/warehouses/ObjectDialogs.h"

#include "core/account/CatalogReader.h"
#include "core/warehouse/assignment/WarehousePlan.h"
#include "ui/warehouses/ValueBox.h"
#include "ui/widgets/Banner.h"
#include "ui/widgets/Controls.h"
#include "ui/widgets/Dialog.h"

#include <QClipboard>
#include <QGuiApplication>
#include <QListView>
#include <QPlainTextEdit>
#include <QStandardItemModel>

namespace snowdesk::ui {
namespace {

void addDatabase(QStandardItemModel* list, const QString& name, Qt::CheckState state)
{
    if (list->findItems(name).isEmpty()) {
        auto* item = new QStandardItem(name);
        item->setEditable(false);
        item->setCheckable(true);
        item->setCheckState(state);
        list->appendRow(item);
    }
}

} // namespace

void chooseDatabases(Routing& routing, QWidget* parent)
{
    auto* dialog = new Dialog("databases", "Databases to read", "Save", parent);
    auto* list = new QStandardItemModel(dialog);
    auto* view = named(new QListView, "databaseList", "Databases");
    view->setSpacing(2);
    view->setModel(list);
    dialog->addNote(
        "Tick those that hold your tables and their sources. A database with assignments is always read. "
        "With none, Snowdesk reads the connection's database, or else all of them.");
    dialog->addWidget(view);
    for (const QString& name : routing.listing()->settings().databases) {
        addDatabase(list, name, Qt::Checked);
    }
    if (const auto connection = routing.document().account.connection()) {
        runAsync(
            dialog, [connection] { return readDatabases(*connection); },
            [dialog, list, environment = routing.listing()->environment](const Result<QStringList>& names) {
                if (!names) {
                    return dialog->banner()->tell(names.error());
                }
                for (const QString& name : *names) {
                    addDatabase(list, sql::quoteName(environment.projectDatabase(name)), Qt::Unchecked);
                }
            });
    } else {
        dialog->banner()->tell(Tone::Neutral, "Connect to see the account's other databases.");
    }
    dialog->ask([&routing, dialog, list] {
        QStringList names;
        for (int line = 0; line < list->rowCount(); ++line) {
            if (list->item(line)->checkState() == Qt::Checked) {
                names.append(list->item(line)->text());
            }
        }
        routing.change(
            "Choose databases",
            [names](ProjectFile& settings) {
                settings.databases = names;
                return Status();
            },
            dialog);
    });
}

void offerWarehouse(Routing& routing, const QString& name, QWidget* parent)
{
    auto* dialog = new Dialog("warehouse", "Create a warehouse", "Create suspended", parent);
    auto* typed = dialog->addField("warehouseName", "Name", new QLineEdit(name));
    auto* size = dialog->addField("warehouseSize", "Size", choiceBox(warehouseSizes));
    dialog->addNote(
        "It is created in the account now. It costs nothing until something runs on it, and suspends "
        "after 60 idle seconds. Each size costs twice the one before.");
    dialog->ask([&routing, &document = routing.document(), dialog, typed, size] {
        const auto step =
            creatingWarehouse(typed->text(), size->currentText(), routing.listing()->accountWarehouses());
        if (!step) {
            return dialog->finish(fail(step.error()));
        }
        document.changes.run({.steps = {*step}}, dialog,
                             [&document, dialog](const Result<QList<Outcome>>& outcomes) {
                                 if (!outcomes || !allDone(*outcomes)) {
                                     return dialog->finish(outcomes ? fail(outcomes->first().message)
                                                                    : fail(outcomes.error()));
                                 }
                                 document.account.refresh();
                                 dialog->finish({});
                             });
    });
}

void pasteAssignments(Routing& routing, QWidget* parent)
{
    constexpr qsizetype mostEditable = 50'000; // laying out more text would hold up the window
    const QString copied = QGuiApplication::clipboard()->text();
    auto* dialog = new Dialog("paste", "Paste assignments", "Apply", parent);
    auto* cells = new QPlainTextEdit(copied.size() > mostEditable ? copied.first(2000) + "\n…" : copied);
    cells->setObjectName("pastedCells");
    cells->setAccessibleName("Pasted cells");
    cells->setReadOnly(copied.size() > mostEditable);
    cells->setLineWrapMode(QPlainTextEdit::NoWrap);
    dialog->addNote(
        "Copy the cells with their header row: object and warehouse, plus any property. An empty cell "
        "removes the object's own value.");
    dialog->addWidget(cells);
    dialog->resize(640, 420);
    dialog->ask([&routing, dialog, cells, copied] {
        routing.importSheet([text = cells->isReadOnly() ? copied : cells->toPlainText()] { return text; },
                            "pasted cells", dialog);
    });
}

} // namespace snowdesk::ui
