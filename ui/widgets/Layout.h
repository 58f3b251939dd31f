#pragma once

#include <QBoxLayout>
#include <QSplitter>

#include <variant>

class QScrollArea;

// Lets a constructor have the shape of its screen: column({title, row({filter, Stretch(), button})}).
namespace snowdesk::ui {

constexpr int gap = 8;
constexpr int pageMargin = 16;

struct Stretch {};

struct Space {
    int size = gap;
};

struct LayoutItem {
    LayoutItem(QWidget* widget, int stretch = 0) : item(widget), stretch(stretch) {}
    LayoutItem(QLayout* layout, int stretch = 0) : item(layout), stretch(stretch) {}
    LayoutItem(Stretch spring) : item(spring) {}
    LayoutItem(Space space) : item(space) {}

    std::variant<QWidget*, QLayout*, Stretch, Space> item;
    int stretch = 0;
};

QBoxLayout* row(std::initializer_list<LayoutItem> items, int spacing = gap);
QBoxLayout* column(std::initializer_list<LayoutItem> items, int spacing = gap);
QBoxLayout* padded(QBoxLayout* layout, int horizontal = pageMargin, int vertical = pageMargin);

// A widget for a layout. `look` is "surface", "card", or empty for no background.
QWidget* panel(QLayout* layout, const char* look = "");

// A hairline.
QWidget* rule(Qt::Orientation orientation = Qt::Horizontal);

// Scrolls `content` when it lacks room. It follows the focus inside it, and takes none of its own.
QScrollArea* scrolling(QWidget* content);

// Each page with its title.
QWidget* tabWidget(const QString& name, const QString& description,
                   std::initializer_list<std::pair<QString, QWidget*>> pages);

// Two panes with a hairline between them, first divided in the given proportion. It remembers where the
// user leaves it under `name`.
QSplitter* splitter(const QString& name, QWidget* first, QWidget* second, int firstPercent,
                    Qt::Orientation orientation = Qt::Horizontal);

} // namespace snowdesk::ui
