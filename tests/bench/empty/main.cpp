#include <QApplication>
#include <QDateTime>
#include <QTableWidget>

#include <cstdio>

namespace {

// The yardstick for start-up: prints when it was first painted, and ends.
class EmptyTable : public QTableWidget {
protected:
    void paintEvent(QPaintEvent* event) override
    {
        QTableWidget::paintEvent(event);
        std::printf("%lld\n", QDateTime::currentMSecsSinceEpoch());
        std::fflush(stdout);
        std::_Exit(0);
    }
};

} // namespace

int main(int argc, char** argv)
{
    const QApplication application(argc, argv);
    EmptyTable table;
    table.resize(1280, 800);
    table.show();
    return QApplication::exec();
}
