#include "ui/widgets/Page.h"

#include "ui/widgets/Banner.h"
#include "ui/widgets/Controls.h"

#include <QShortcut>

namespace snowdesk::ui {

Page::Page(const QString& name, const QString& title)
    : m_title(label(title, Type::Title)),
      m_subtitle(named(new ElidedLabel(Type::Body, Tone::Neutral), name + "Subtitle"))
{
    setObjectName(name);
}

void Page::arrange(std::initializer_list<LayoutItem> actions, const QList<Banner*>& banners, QWidget* body)
{
    QBoxLayout* top = column({row({{column({m_title, m_subtitle}, 2), 1}, row(actions)}, pageMargin)});
    for (Banner* banner : banners) {
        top->addWidget(banner);
    }
    QWidget* header = panel(padded(top, pageMargin, 12), "surface");
    setLayout(column({header, rule(), {body, 1}}, 0));

    if (auto* filter = header->findChild<QLineEdit*>()) {
        connect(new QShortcut(QKeySequence::Find, this), &QShortcut::activated, filter, [filter] {
            filter->setFocus();
            filter->selectAll();
        });
    }
}

void Page::setSubtitle(const QString& text)
{
    m_subtitle->setText(text);
}

} // namespace snowdesk::ui
