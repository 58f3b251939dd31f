#pragma once

#include "core/base/FileEdit.h"
#include "core/connector/NativeApp.h"
#include "core/migration/Progress.h"
#include "core/warehouse/generation/WantedProcedures.h"

#include <memory>

namespace snowdesk {

class ProjectMemo;

// A project's files as they were when read. It never changes, so any thread may hold a copy.
struct Project {
    QString root;                         // canonical
    std::shared_ptr<const NativeApp> app; // null when the folder has none
    ProjectFile settings;                 // empty when snowdesk.json is absent or cannot be read
    QByteArray settingsDigest;
    QByteArray arrivedDigest; // of the latest version that was read from disk, and not made by an edit
    std::optional<Error> settingsError;
    Result<migration::Progress> migrationProgress;
    std::shared_ptr<ProjectMemo> memo; // shared with the versions before and after this one

    // Reads only. Fails when `path` is neither a project's folder nor one of its top files; any other
    // fault is in diagnostics(), beside whatever could still be read.
    static Result<Project> open(const QString& path);
    // As open(root), without working out again what has not changed.
    Result<Project> reopen() const;
    // The folder that open() would read.
    static Result<QString> rootOf(const QString& path);

    // Gives a folder an empty snowdesk.json, unless it has one.
    static Status create(const QString& folder);

    QString name() const;
    QString settingsPath() const { return root + '/' + ProjectFile::fileName; }
    Diagnostics diagnostics() const;

    Result<const NativeApp*> requireApp() const;

    std::shared_ptr<const WantedProcedures> wantedProcedures(const Catalog& catalog,
                                                             const Environment& environment) const;

    // The edit that makes snowdesk.json hold what `change` makes of the settings.
    Result<FileEdits> editSettings(const std::function<Status(ProjectFile&)>& change) const;

    // Saves the edits, and returns the project with the parts that they touched read again.
    Result<Project> applied(const FileEdits& edits) const;
    // The second half of that, for edits that are already saved.
    Project rereadAfter(const FileEdits& edits) const;

    // For showing to the user: files inside the project lose its folder.
    Place relative(Place place) const;
    Diagnostics relative(Diagnostics diagnostics) const;
};

} // namespace snowdesk
