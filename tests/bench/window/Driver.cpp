#include "tests/bench/window/Driver.h"

#include <QAbstractItemView>
#include <QTest>

#include <cstdio>

namespace snowdesk::bench {

Driver::Driver()
{
    m_heartbeat.setTimerType(Qt::PreciseTimer);
    m_heartbeat.callOnTimeout([this] { beat(); });
}

void Driver::beat()
{
    m_longestBlock = std::max(m_longestBlock, m_sinceBeat.restart());
}

void Driver::click(const QString& name)
{
    QWidget* widget = find(name);
    waitUntil([&] { return widget->isEnabled(); });
    QTest::mouseClick(widget, Qt::LeftButton);
}

void Driver::type(const QString& name, const QString& text)
{
    QWidget* widget = find(name);
    for (const QChar key : text) {
        QTest::keyClicks(widget, key);
        QTest::qWait(5);
    }
}

void Driver::waitUntil(const std::function<bool()>& holds)
{
    const QDeadlineTimer patience(120000);
    QEventLoop loop;
    QTimer look;
    look.callOnTimeout([&] {
        if (patience.hasExpired()) {
            qFatal("The window did not get there in two minutes");
        }
        if (holds()) {
            loop.quit();
        }
    });
    look.setTimerType(Qt::PreciseTimer);
    look.start(1);
    loop.exec();
}

void Driver::waitForRows(const QString& view)
{
    const QAbstractItemModel* model = find<QAbstractItemView>(view)->model();
    waitUntil([model] { return model->rowCount() > 0; });
}

void Driver::measure(const char* action, const std::function<void()>& act)
{
    QElapsedTimer total;
    total.start();
    m_sinceBeat.start();
    m_longestBlock = 0;
    m_heartbeat.start(1);
    act();
    // A job's result can start the next job, so one quiet moment is not enough.
    int quietLooks = 0;
    qint64 finishedAt = 0;
    waitUntil([&] {
        const ui::Document& document = window.document();
        const bool busy =
            jobPool().activeThreadCount() > 0 || document.project.busy() || document.changes.planning();
        quietLooks = busy ? 0 : quietLooks + 1;
        finishedAt = quietLooks == 1 ? total.elapsed() : finishedAt;
        return quietLooks > 5;
    });
    beat();
    m_heartbeat.stop();
    std::printf("{\"action\": \"%s\", \"block\": %lld, \"seconds\": %.3f}\n", action, m_longestBlock,
                double(finishedAt) / 1000);
    std::fflush(stdout);
}

} // namespace snowdesk::bench
