#pragma once

#include "ui/migration/MigrationContext.h"

namespace snowdesk::ui {

class WorkBar;

// Says why a step's gate is open or closed for the selected tables, and takes them through it or back to it.
class GateBar : public QWidget {
public:
    explicit GateBar(const MigrationContext& context);

    void present(const QList<migration::TableState>& tables, migration::Phase phase);

private:
    void say(const QString& iconName, Tone tone, const QString& title, const QString& text);
    void describe(const QList<migration::TableState>& tables);
    void pass(const migration::Passing& passing, Dialog* dialog);
    void cancelPassing();
    void askForReason();
    void askToGoBack();

    MigrationContext m_context;
    migration::Phase m_phase = migration::Phase::Assess;
    QStringList m_open;
    QStringList m_closed;
    QStringList m_past;
    IconLabel* m_icon;
    QLabel* m_title;
    QLabel* m_text;
    QPushButton* m_back;
    QPushButton* m_force;
    QPushButton* m_pass;
    WorkBar* m_work;
    LatestJob m_looking{this};
};

} // namespace snowdesk::ui
