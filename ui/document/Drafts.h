#pragma once

#include "ui/document/ProjectDocument.h"

#include <QSet>
#include <QTimer>

namespace snowdesk::ui {

// Text typed into editors and not saved yet. It is kept in the user's data folder, so that it outlives a
// crash, a reload, and closing the project.
class Drafts : public QObject {
    Q_OBJECT

public:
    // `kind` keeps one editor's drafts apart from another's.
    Drafts(const ProjectDocument& project, const QString& kind);
    ~Drafts() override;

    bool contains(const QString& key) const { return m_texts.contains(key); }
    QString value(const QString& key, const QString& otherwise = {}) const
    {
        return m_texts.value(key, otherwise);
    }
    const QMap<QString, QString>& all() const { return m_texts; }
    void insert(const QString& key, const QString& text);
    void remove(const QString& key);

signals:
    void restored();

private:
    void restore(const QString& root, const QString& kind);
    void storeSoon(const QString& key);
    void store();

    std::shared_ptr<QString> m_path; // only the disk thread looks inside
    QMap<QString, QString> m_texts;
    QSet<QString> m_changed; // since the last store
    QTimer m_storeSoon;
    QThreadPool m_disk; // one thread, so that an older write never lands after a newer one
};

} // namespace snowdesk::ui
