#include "ui/connector/FlowView.h"

#include "ui/widgets/Controls.h"
#include "ui/widgets/Layout.h"

#include <QPainter>

namespace snowdesk::ui {
namespace {

Tone fillingTone(Filling filling)
{
    switch (filling) {
    case Filling::Java:
        return Tone::Accent;
    case Filling::Hook:
        return Tone::Success;
    case Filling::MissingHook:
        return Tone::Warning;
    default:
        return Tone::Neutral;
    }
}

QString whatRuns(const FlowStep& step)
{
    switch (step.filling) {
    case Filling::Sdk:
        return "The SDK's own";
    case Filling::Bypassed:
        return "Nothing";
    case Filling::Unknown:
        return "The sources do not show how its builder is filled";
    default:
        return step.filledBy;
    }
}

// A step's stretch of the line that joins them, with its number.
class FlowRail : public QWidget {
public:
    FlowRail(int number, bool last, Filling filling) : m_number(number), m_last(last), m_filling(filling)
    {
        setFixedWidth(24);
    }

protected:
    void paintEvent(QPaintEvent* /*event*/) override
    {
        QPainter painter(this);
        painter.setRenderHint(QPainter::Antialiasing);
        const QRectF node(1, 11, 22, 22);
        painter.setPen(QPen(colors().border, 2));
        painter.drawLine(QPointF(12, m_number == 1 ? node.top() : 0),
                         QPointF(12, m_last ? node.top() : height()));
        painter.setPen(colors().of(fillingTone(m_filling)));
        painter.setBrush(colors().fill(fillingTone(m_filling)));
        painter.drawEllipse(node);
        painter.setFont(ui::font(Type::Small));
        painter.drawText(node, Qt::AlignCenter, QString::number(m_number));
    }

private:
    int m_number;
    bool m_last;
    Filling m_filling;
};

} // namespace

FlowView::FlowView()
{
    setObjectName("flow");
    setAccessibleName("Slots in call order");
    setWidgetResizable(true);
    setFrameShape(NoFrame);
}

void FlowView::setSteps(const QList<FlowStep>& steps)
{
    QBoxLayout* rows = column({}, 0);
    for (int index = 0; index < steps.size(); ++index) {
        rows->addLayout(row({new FlowRail(index + 1, index + 1 == steps.size(), steps[index].filling),
                             {cardFor(steps[index]), 1}}));
    }
    rows->addStretch();
    // Later, since one of its buttons may be what led here.
    if (QWidget* earlier = takeWidget()) {
        earlier->deleteLater();
    }
    setWidget(panel(rows, "surface"));
    // New widgets join the end of the window's tab order.
    QWidget* previous = this;
    for (QPushButton* open : widget()->findChildren<QPushButton*>()) {
        setTabOrder(std::exchange(previous, open), open);
    }
}

QWidget* FlowView::cardFor(const FlowStep& step)
{
    const SdkSlot& slot = *step.slot;
    auto* runs = new ElidedLabel(step.filledBy.isEmpty() ? Type::Body : Type::Code);
    runs->setObjectName(slot.method + "Runs");
    runs->setText(whatRuns(step));
    QBoxLayout* lines =
        column({row({label(slot.title(), Type::Strong),
                     label(fillingName(step.filling), Type::Small, fillingTone(step.filling)), Stretch()}),
                runs},
               2);
    if (!slot.hook.isEmpty() && !step.unreached.isEmpty()) {
        QLabel* unreached =
            paragraph(slot.hook.section('(', 0, 0).section('.', -1) + " is not reached: " + step.unreached,
                      Tone::Neutral);
        unreached->setObjectName(slot.method + "Unreached");
        unreached->setFont(ui::font(Type::Small));
        lines->addWidget(unreached);
    }
    QBoxLayout* card = row({{lines, 1}});
    if (step.filling == Filling::Hook) {
        QPushButton* open = button(slot.method + "Hook", "Edit SQL");
        open->setAccessibleName("Edit the SQL of " + slot.title());
        connect(open, &QPushButton::clicked, this, [this, hook = slot.hook] { emit hookChosen(hook); });
        card->addWidget(open, 0, Qt::AlignTop);
    } else if (step.filling == Filling::Java) {
        QPushButton* open = button(slot.method + "Java", "Edit Java…");
        open->setAccessibleName("Edit the Java of " + slot.title());
        connect(open, &QPushButton::clicked, this, [this, place = step.place] { emit sourceChosen(place); });
        card->addWidget(open, 0, Qt::AlignTop);
    }
    return panel(padded(card, 4, 10));
}

} // namespace snowdesk::ui
