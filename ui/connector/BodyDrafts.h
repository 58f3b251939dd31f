#pragma once

#include "ui/document/Drafts.h"

namespace snowdesk::ui {

// SQL bodies that are typed and not saved yet, by signature. Each remembers the body that it started from.
class BodyDrafts : public QObject {
    Q_OBJECT

public:
    explicit BodyDrafts(const ProjectDocument& project);

    bool contains(const QString& signature) const { return m_texts.contains(signature); }
    QString value(const QString& signature, const QString& otherwise = {}) const
    {
        return m_texts.value(signature, otherwise);
    }
    // That of a procedure which is gone waits for its return, and does not count.
    bool any() const;
    // Whether the saved body has changed since the draft was begun.
    bool isOvertaken(const QString& signature) const;

    void insert(const QString& signature, const QString& text);
    void remove(const QString& signature);
    // Takes over the draft that the procedure had before its arguments changed.
    void reclaim(const QString& signature);

signals:
    void restored();

private:
    const AppProcedure* procedure(const QString& signature) const;
    QString savedDigest(const QString& signature) const;

    const ProjectDocument& m_project;
    Drafts m_texts{m_project, "procedures"};
    Drafts m_bases{m_project, "procedure-bases"};
};

} // namespace snowdesk::ui
