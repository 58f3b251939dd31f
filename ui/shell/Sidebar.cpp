#include "ui/shell/Sidebar.h"

#include "ui/shell/ConnectionCard.h"
#include "ui/shell/Pages.h"
#include "ui/widgets/CellDelegate.h"
#include "ui/widgets/Controls.h"
#include "ui/widgets/IconLabel.h"

#include <QButtonGroup>
#include <QPainter>

namespace snowdesk::ui {
namespace {

constexpr int sidebarWidth = 200;

class PageButton : public QPushButton {
public:
    explicit PageButton(const PageDescription& page) : QPushButton(ui::icon(page.icon), page.title)
    {
        setObjectName(page.objectName("goTo"));
        setProperty("look", "item");
        setCheckable(true);
        setFocusPolicy(Qt::TabFocus);
    }

    void setBadge(const Badge& badge)
    {
        setAccessibleDescription(badge.text);
        m_tone = badge.tone;
        update();
    }

protected:
    void paintEvent(QPaintEvent* event) override
    {
        QPushButton::paintEvent(event);
        if (!accessibleDescription().isEmpty()) {
            QPainter painter(this);
            paintPill(&painter, rect().adjusted(0, 0, -gap, 0), Qt::AlignRight, accessibleDescription(),
                      m_tone);
        }
    }

private:
    Tone m_tone = Tone::Neutral;
};

} // namespace

Sidebar::Sidebar(Document& document)
    : m_projectName(new ElidedLabel(Type::Small, Tone::Neutral)), m_pages(new QButtonGroup(this))
{
    setFixedWidth(sidebarWidth);
    QBoxLayout* pages = column({}, 2);
    for (const PageDescription& page : allPages()) {
        auto* item = new PageButton(page);
        m_pages->addButton(item, pages->count());
        pages->addWidget(item);
    }
    QBoxLayout* brand = row(
        {new IconLabel(26, productIcon()), {column({label("Snowdesk", Type::Heading), m_projectName}, 0), 1}},
        10);
    setLayout(
        padded(column({padded(brand, gap, gap), pages, Stretch(), new ConnectionCard(document)}), gap, gap));

    connect(m_pages, &QButtonGroup::idClicked, this, &Sidebar::pageChosen);
    connect(&document.project, &ProjectDocument::opened, this,
            [this, &document] { m_projectName->setText(document.project.current()->name()); });
}

void Sidebar::setCurrentPage(int page)
{
    m_pages->button(page)->setChecked(true);
}

void Sidebar::setBadge(int page, const Badge& badge)
{
    static_cast<PageButton*>(m_pages->button(page))->setBadge(badge);
}

} // namespace snowdesk::ui
