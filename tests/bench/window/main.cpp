#include "core/base/Files.h"
#include "tests/bench/window/Driver.h"
#include "ui/theme/Theme.h"

#include <QAbstractItemView>
#include <QApplication>
#include <QSettings>

#include <cstdio>

using namespace snowdesk;

namespace {

// Prints the time once the object table has been painted with rows in it, and ends the program.
class FirstRows : public QObject {
protected:
    bool eventFilter(QObject* watched, QEvent* event) override
    {
        const auto* table =
            event->type() == QEvent::Paint ? qobject_cast<QAbstractItemView*>(watched->parent()) : nullptr;
        if (table && table->objectName() == u"objectTable" && table->model()->rowCount() > 0) {
            QTimer::singleShot(0, [] {
                std::printf("%lld\n", QDateTime::currentMSecsSinceEpoch());
                std::fflush(stdout);
                std::_Exit(0);
            });
        }
        return false;
    }
};

// As the program starts for someone who left this project on the Warehouses page.
void timeStart(const QString& root)
{
    QSettings().setValue("pages/" + projectKey(root), "warehouses");
    FirstRows watcher;
    qApp->installEventFilter(&watcher);
    ui::MainWindow window({});
    window.openProject(root);
    window.show();
    QApplication::exec();
}

} // namespace

// Usage: bench-window start|actions|edits|sweep|fault PROJECT
int main(int argc, char** argv)
{
    const QStringList arguments(argv, argv + argc);
    const QString mode = arguments.value(1);
    const QString project = arguments.value(2);
    const QApplication application(argc, argv);
    QApplication::setOrganizationName("snowdesk");
    ui::Theme::instance();
    if (mode == u"start") {
        timeStart(project);
    } else if (mode == u"actions") {
        bench::timeActions(project);
    } else if (mode == u"edits") {
        bench::timeEdits(project);
    } else if (mode == u"sweep") {
        bench::timeSweep();
    } else if (mode == u"fault") {
        bench::timeFault(project);
    } else {
        return 2;
    }
    return 0;
}
