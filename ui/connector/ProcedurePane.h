#pragma once

#include "ui/document/ProjectDocument.h"

#include <QWidget>

class QLabel;
class QPushButton;
class QTimer;

namespace snowdesk::ui {

class Banner;
class FactList;
class SqlEditor;
class StateView;

// One procedure: what it is, and an editor for its SQL body. Typed text is kept for each procedure until
// it is saved or discarded.
class ProcedurePane : public QWidget {
    Q_OBJECT

public:
    explicit ProcedurePane(ProjectDocument& project);

    void showProcedure(const QString& signature);
    const QString& signature() const { return m_signature; }
    bool hasDrafts() const { return !m_drafts.isEmpty(); }

private:
    const AppProcedure* procedure() const;
    void load();
    void showFacts(const AppProcedure& shown);
    void takeTyping();
    void checkDraft();
    void updateButtons();
    void save();
    void resetToDefault();
    void finishEdit(const QString& signature, const Status& status, const QString& success);

    ProjectDocument& m_project;
    QString m_signature;
    QHash<QString, QString> m_drafts; // by signature
    bool m_loading = false;

    QLabel* m_name;
    FactList* m_facts;
    Banner* m_banner;
    SqlEditor* m_editor;
    StateView* m_body;
    QLabel* m_hint;
    QPushButton* m_reset;
    QPushButton* m_discard;
    QPushButton* m_save;
    QTimer* m_checkSoon;
};

} // namespace snowdesk::ui
