#include "ui/widgets/TableView.h"

#include "tests/support/Test.h"
#include "ui/widgets/RowModel.h"

#include <rapidcheck.h>

using namespace snowdesk;

class TableViewTest : public QObject {
    Q_OBJECT

private slots:
    // Sizes on both sides of the one at which the view takes the selection over from Qt.
    void theSelectionFollowsItsRows()
    {
        QVERIFY(rc::check([] {
            using Model = ui::RowModel<int>;
            const auto text = [](int number) { return QString::number(number); };
            Model model(text,
                        {{"Number", 0, [text](int number) { return ui::Cell{text(number)}; },
                          Model::by([](int number) { return number % 7; })}},
                        nullptr);
            const ui::TableView table("table", "Numbers", &model);
            QList<int> numbers(2000); // the most that the model arranges at once
            std::iota(numbers.begin(), numbers.end(), 0);
            model.setRows(numbers);

            const int count = *rc::gen::resize(100, rc::gen::inRange(1, 2000));
            table.selectionModel()->select({model.index(0, 0), model.index(count - 1, 0)},
                                           QItemSelectionModel::Select);
            model.sort(0, Qt::DescendingOrder);
            model.setFilter([](int number) { return number % 3 != 0; });

            QList<int> kept;
            for (const int row : table.selectedRows()) {
                kept.append(model.at(row));
            }
            std::ranges::sort(kept);
            numbers.removeIf([count](int number) { return number >= count || number % 3 == 0; });
            RC_ASSERT(kept == numbers);
        }));
    }

    void selectingAllOfAFilteredTableTakesInNoOtherRows()
    {
        using Model = ui::RowModel<int>;
        const auto text = [](int number) { return QString::number(number); };
        Model model(
            text,
            QList<Model::Column>(6, {"Number", 0, [text](int number) { return ui::Cell{text(number)}; }}),
            nullptr);
        ui::TableView table("table", "Numbers", &model);
        table.setSelectionMode(QAbstractItemView::ExtendedSelection);
        QList<int> numbers(900);
        std::iota(numbers.begin(), numbers.end(), 0);
        model.setRows(numbers);
        for (const int count : {10, 166, 167, 200, 300}) {
            model.setFilter([count](int number) { return number % 3 == 0 && number < 3 * count; });
            table.selectAll();
            model.setFilter([](int) { return true; });
            QCOMPARE(table.selectedRows().size(), count);
        }
    }
};

SNOWDESK_TEST(TableViewTest);
#include "TableViewTest.moc"
