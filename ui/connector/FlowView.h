#pragma once

#include "core/connector/java/Flow.h"

#include <QScrollArea>

namespace snowdesk::ui {

// An entry point's slots, top to bottom in call order, each with what fills it.
class FlowView : public QScrollArea {
    Q_OBJECT

public:
    FlowView();

    void setSteps(const QList<FlowStep>& steps);

signals:
    void hookChosen(const QString& signature);
    void sourceChosen(const snowdesk::Place& place);

private:
    QWidget* cardFor(const FlowStep& step);
};

} // namespace snowdesk::ui
