#pragma once

#include "core/base/Diagnostic.h"
#include "ui/theme/Theme.h"

#include <QFrame>

#include <functional>

class QLabel;
class QPushButton;

namespace snowdesk::ui {

class IconLabel;

// A button that a message offers.
struct Remedy {
    QString text;
    std::function<void()> act;
};

// An inline message. It is hidden until it has something to say.
class Banner : public QFrame {
    Q_OBJECT

public:
    explicit Banner(const QString& name);

    void tell(Tone tone, const QString& text, const Remedy& remedy = {});
    void tell(const Error& error, const Remedy& remedy = {});
    // The first few findings, worst first; Copy gives them all. Hides the banner when there are none.
    void tell(Diagnostics diagnostics, const Remedy& remedy = {});
    // `success`, or the error.
    void tellOutcome(const Status& status, const QString& success);
    // Does nothing while the text stays the same, so that a dismissed banner stays away. No text hides it.
    void tellIfNew(Tone tone, const QString& text, const Remedy& remedy = {});

    QString text() const;

private:
    void createParts();

    IconLabel* m_icon = nullptr;
    QLabel* m_text = nullptr;
    QPushButton* m_remedy = nullptr;
    QPushButton* m_showTrace = nullptr;
    QPushButton* m_copy = nullptr;
    std::function<void()> m_act;
    QString m_details;
    QString m_trace;
    QString m_lastNews;
};

} // namespace snowdesk::ui
