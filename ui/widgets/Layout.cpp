#include "ui/widgets/Layout.h"

#include "ui/widgets/Controls.h"

#include <QScrollArea>
#include <QSettings>
#include <QTabWidget>

namespace snowdesk::ui {
namespace {

QBoxLayout* box(QBoxLayout::Direction direction, std::initializer_list<LayoutItem> items, int spacing)
{
    auto* layout = new QBoxLayout(direction);
    layout->setContentsMargins({});
    layout->setSpacing(spacing);
    for (const auto& [item, stretch] : items) {
        if (const auto* widget = std::get_if<QWidget*>(&item)) {
            layout->addWidget(*widget, stretch);
        } else if (const auto* inner = std::get_if<QLayout*>(&item)) {
            layout->addLayout(*inner, stretch);
        } else if (const auto* space = std::get_if<Space>(&item)) {
            layout->addSpacing(space->size);
        } else {
            layout->addStretch(1);
        }
    }
    return layout;
}

} // namespace

QBoxLayout* row(std::initializer_list<LayoutItem> items, int spacing)
{
    return box(QBoxLayout::LeftToRight, items, spacing);
}

QBoxLayout* column(std::initializer_list<LayoutItem> items, int spacing)
{
    return box(QBoxLayout::TopToBottom, items, spacing);
}

QBoxLayout* padded(QBoxLayout* layout, int horizontal, int vertical)
{
    layout->setContentsMargins(horizontal, vertical, horizontal, vertical);
    return layout;
}

QWidget* panel(QLayout* layout, const char* look)
{
    auto* frame = new QFrame;
    frame->setProperty("look", look);
    frame->setLayout(layout);
    return frame;
}

QWidget* rule(Qt::Orientation orientation)
{
    QWidget* line = panel(row({}), "rule");
    orientation == Qt::Horizontal ? line->setFixedHeight(1) : line->setFixedWidth(1);
    return line;
}

QScrollArea* scrolling(QWidget* content)
{
    auto* area = new QScrollArea;
    area->setWidget(content);
    area->setWidgetResizable(true);
    area->setFrameShape(QFrame::NoFrame);
    area->setFocusPolicy(Qt::NoFocus);
    return area;
}

QWidget* tabWidget(const QString& name, const QString& description,
                   std::initializer_list<std::pair<QString, QWidget*>> pages)
{
    auto* tabs = named(new QTabWidget, name, description);
    for (const auto& [title, page] : pages) {
        tabs->addTab(page, title);
    }
    return tabs;
}

QSplitter* splitter(const QString& name, QWidget* first, QWidget* second, int firstPercent,
                    Qt::Orientation orientation)
{
    auto* panes = named(new QSplitter(orientation), name);
    panes->setHandleWidth(1);
    panes->setChildrenCollapsible(false);
    panes->addWidget(first);
    panes->addWidget(second);
    panes->setSizes({firstPercent * 1000, (100 - firstPercent) * 1000});
    const QString key = "splitters/" + name;
    panes->restoreState(QSettings().value(key).toByteArray());
    QObject::connect(panes, &QSplitter::splitterMoved,
                     [panes, key] { QSettings().setValue(key, panes->saveState()); });
    return panes;
}

} // namespace snowdesk::ui
