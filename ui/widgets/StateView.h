#pragma once

#include "ui/widgets/Banner.h"

#include <QStackedWidget>

class QProgressBar;

namespace snowdesk::ui {

// Shows its content, or in its place why there is none: it is empty, loading, or failed to load.
class StateView : public QStackedWidget {
    Q_OBJECT

public:
    StateView(const QString& name, QWidget* content);

    void showContent();
    void showEmpty(const QString& iconName, const QString& title, const QString& explanation,
                   const Remedy& remedy = {}, Tone tone = Tone::Neutral);
    // Or else the content.
    void showEmptyIf(bool empty, const QString& iconName, const QString& title, const QString& explanation);
    void showLoading(const QString& title, const std::function<void()>& cancel = {});
    void showFailed(const QString& title, const Error& error, const Remedy& remedy = {});

    // What stands in for the content; empty while the content shows.
    QString message() const;

private:
    void createStandIn();

    IconLabel* m_icon = nullptr;
    QLabel* m_title = nullptr;
    QLabel* m_explanation = nullptr;
    QProgressBar* m_progress = nullptr;
    QPushButton* m_remedy = nullptr;
    QPushButton* m_showTrace = nullptr;
    QString m_trace;
    std::function<void()> m_act;
};

} // namespace snowdesk::ui
