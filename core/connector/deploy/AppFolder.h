#pragma once

#include "core/checkout/Repository.h"
#include "core/connector/NativeApp.h"
#include "core/connector/deploy/Claim.h"

#include <QDir>

namespace snowdesk {

// Tells the files that people write from those that a build makes. Paths are relative to the project.
class AppFolder {
public:
    // `git` is null outside git.
    AppFolder(const NativeApp& app, const Repository* git);

    QString relative(const QString& file) const { return m_root.relativeFilePath(file); }
    // A file that was committed in spite of the rules is not.
    bool isIgnored(const QString& path) const;
    bool isBuilt(const QString& path) const;

    // What the built ones among `files` may be made from.
    FileVersions sourcesOf(const AppFiles& files) const;
    // Whether `source` can change the app's file at `path`. Only for Gradle and Maven is that known.
    bool feeds(const QString& source, const QString& path) const;
    bool isOlderThanItsSources(const Deploy& own, const QString& path) const;

private:
    bool isCommitted(const QString& path) const;
    bool comesFromJavaBuild(const QString& path) const;
    void addSources(FileVersions& sources, const QString& folder, bool anyFile) const;

    const NativeApp& m_app;
    const Repository* m_git;
    QDir m_root;
    QStringList m_head; // empty without a commit
};

} // namespace snowdesk
