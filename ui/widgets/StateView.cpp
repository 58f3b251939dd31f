#include "ui/widgets/StateView.h"

#include "ui/widgets/Abridged.h"
#include "ui/widgets/Controls.h"
#include "ui/widgets/IconLabel.h"
#include "ui/widgets/Layout.h"
#include "ui/widgets/TraceDialog.h"

#include <QProgressBar>

namespace snowdesk::ui {

StateView::StateView(const QString& name, QWidget* content)
{
    setObjectName(name);
    addWidget(content);
}

void StateView::createStandIn()
{
    m_icon = new IconLabel(36);
    m_title = label({}, Type::Heading);
    m_explanation = paragraph({}, Tone::Neutral);
    m_progress = new QProgressBar;
    m_remedy = primaryButton(objectName() + "Remedy", {});
    m_showTrace = button(objectName() + "Details", "Details…");
    m_title->setAlignment(Qt::AlignCenter);
    m_title->setWordWrap(true);
    m_explanation->setAlignment(Qt::AlignCenter);
    m_progress->setFixedWidth(160);
    m_progress->setTextVisible(false);
    const auto centred = [](QWidget* widget) { return row({Stretch(), widget, Stretch()}); };
    QWidget* text = panel(column({m_title, m_explanation}));
    text->setMaximumWidth(480);

    addWidget(panel(padded(column({Stretch(), centred(m_icon), Space{4},
                                   row({Stretch(), {text, 100}, Stretch()}), Space{4}, centred(m_progress),
                                   row({Stretch(), m_remedy, m_showTrace, Stretch()}), Stretch()})),
                    "surface"));
    connect(m_showTrace, &QPushButton::clicked, this,
            [this] { showTrace(window(), m_explanation->accessibleDescription(), m_trace); });
    connect(m_remedy, &QPushButton::clicked, this,
            [this] { std::invoke(std::function(m_act)); }); // a copy: acting may replace it
}

void StateView::showContent()
{
    if (m_progress) {
        m_progress->setRange(0, 1); // stops its animation timer
    }
    setCurrentIndex(0);
}

void StateView::showEmpty(const QString& iconName, const QString& title, const QString& explanation,
                          const Remedy& remedy, Tone tone)
{
    if (!m_icon) {
        createStandIn();
    }
    m_icon->setIcon(icon(iconName, tone));
    m_title->setText(title);
    m_explanation->setText(abridged(explanation, 56));
    m_explanation->setAccessibleDescription(explanation);
    m_explanation->setVisible(!explanation.isEmpty());
    m_progress->setRange(0, 1);
    m_progress->hide();
    m_remedy->setText(withoutMnemonics(remedy.text));
    m_remedy->setVisible(!remedy.text.isEmpty());
    m_showTrace->hide();
    m_act = remedy.act;
    setCurrentIndex(1);
}

void StateView::showEmptyIf(bool empty, const QString& iconName, const QString& title,
                            const QString& explanation)
{
    empty ? showEmpty(iconName, title, explanation) : showContent();
}

void StateView::showLoading(const QString& title, const std::function<void()>& cancel)
{
    showEmpty("hourglass-split", title, {}, {cancel ? "Cancel" : "", cancel});
    m_progress->setRange(0, 0);
    m_progress->show();
}

void StateView::showFailed(const QString& title, const Error& error, const Remedy& remedy)
{
    showEmpty("exclamation-octagon", title, error.text(), remedy, Tone::Danger);
    m_trace = error.trace;
    m_showTrace->setVisible(!m_trace.isEmpty());
}

QString StateView::message() const
{
    return currentIndex() == 0 ? QString()
                               : QString(m_title->text() + '\n' + m_explanation->accessibleDescription());
}

} // namespace snowdesk::ui
