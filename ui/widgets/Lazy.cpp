#include "ui/widgets/Lazy.h"

#include "ui/widgets/Layout.h"

namespace snowdesk::ui {
namespace {

class LazyWidget : public QWidget {
public:
    explicit LazyWidget(std::function<QWidget*()> create) : m_create(std::move(create)) {}

    void setVisible(bool visible) override
    {
        if (visible && !layout()) {
            setLayout(row({m_create()}));
        }
        QWidget::setVisible(visible);
    }

private:
    std::function<QWidget*()> m_create;
};

} // namespace

QWidget* lazy(std::function<QWidget*()> create)
{
    return new LazyWidget(std::move(create));
}

} // namespace snowdesk::ui
