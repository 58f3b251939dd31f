#include "core/workspace/Project.h"

#include "core/base/Files.h"
#include "core/warehouse/lineage/HeldVersions.h"
#include "core/workspace/Migrating.h"
#include "core/workspace/ProjectMemo.h"

#include <QDir>

#include <future>

namespace snowdesk {
namespace {

Result<ProjectFile> readSettingsFile(Project& project)
{
    project.settingsDigest.clear();
    if (!QFile::exists(project.settingsPath())) {
        return ProjectFile();
    }
    TRY_LET(bytes, readFile(project.settingsPath(), 256 * megabyte));
    project.arrivedDigest = project.settingsDigest = digestOf(bytes);
    if (auto known = project.memo->settings(project.settingsDigest)) {
        return std::move(*known);
    }
    TRY_LET(settings, ProjectFile::parse(std::move(bytes), project.settingsPath()));
    project.memo->keepSettings(project.settingsDigest, settings);
    return std::move(settings);
}

void readSettings(Project& project)
{
    const Result<ProjectFile> settings = readSettingsFile(project);
    project.settings = settings.value_or(ProjectFile());
    project.settingsError = settings ? std::nullopt : std::optional(settings.error());
}

void readApp(Project& project)
{
    std::optional<NativeApp> app =
        NativeApp::read(project.root, project.app ? project.app->files : AppFiles());
    project.app = app ? std::make_shared<const NativeApp>(std::move(*app)) : nullptr;
}

} // namespace

Result<QString> Project::rootOf(const QString& path)
{
    const QFileInfo given(path);
    if (!given.exists()) {
        return fail("There is no such folder.", "Choose a folder that holds snowflake.yml or snowdesk.json.",
                    {given.absoluteFilePath()});
    }
    return given.isDir() ? given.canonicalFilePath() : given.canonicalPath();
}

Result<Project> Project::open(const QString& path)
{
    TRY_LET(root, rootOf(path));
    return Project{.root = root, .memo = std::make_shared<ProjectMemo>()}.reopen();
}

Result<Project> Project::reopen() const
{
    Project project = *this;
    readApp(project);
    readSettings(project);
    project.migrationProgress = migration::readProgress(project);
    if (!project.app && project.settingsDigest.isEmpty() && !project.settingsError) {
        return fail("This folder holds no project.",
                    "Choose one with a Native App's snowflake.yml, or a snowdesk.json.", {project.root});
    }
    return project;
}

Status Project::create(const QString& folder)
{
    const QString path = folder + '/' + ProjectFile::fileName;
    return QFile::exists(path) ? Status() : writeFile(path, ProjectFile().serialize());
}

QString Project::name() const
{
    return QFileInfo(root).fileName();
}

Diagnostics Project::diagnostics() const
{
    Diagnostics all = app ? app->diagnostics : Diagnostics();
    if (settingsError) {
        all.append(Diagnostic::from("project-file", *settingsError));
    }
    return all;
}

Result<const NativeApp*> Project::requireApp() const
{
    if (!app) {
        return fail("This project holds no Native App.", "Open a folder that has a snowflake.yml.", {root});
    }
    return app.get();
}

std::shared_ptr<const WantedProcedures> Project::wantedProcedures(const Catalog& catalog,
                                                                  const Environment& environment) const
{
    return memo->wantedProcedures(settings, catalog, environment);
}

Result<FileEdits> Project::editSettings(const std::function<Status(ProjectFile&)>& change) const
{
    if (settingsError) {
        return fail(*settingsError);
    }
    auto reading = std::async(std::launch::async, readUnchanged, settingsPath(), settingsDigest);
    ProjectFile changed = settings;
    TRY(change(changed));
    const auto edited = changed.objectsEditedSince(settings);
    const auto isSame = [&](const QString& name) { return changed.objects[name] == settings.objects[name]; };
    if (edited ? std::ranges::all_of(*edited, isSame) : changed == settings) {
        return FileEdits();
    }
    TRY_LET(before, reading.get());
    const FileEdit edit(settingsPath(), before, settingsDigest,
                        changed.serializeEdit(settings, before.value_or(QByteArray())));
    // This frees the oldest version, which takes as long as the records below.
    const auto keeping =
        std::async(std::launch::async, [&] { memo->keepSettings(edit.digestAfter(), changed); });
    // Without them an edit is still right. A push may then ask before it overwrites.
    if (auto checkout = Checkout::open(root)) {
        std::ignore = HeldVersions::hold(*checkout, settings, settingsDigest);
        std::ignore = HeldVersions::holdWritten(*checkout, edit.digestAfter());
    }
    keeping.wait();
    return FileEdits{edit};
}

Result<Project> Project::applied(const FileEdits& edits) const
{
    TRY(applyEdits(edits));
    return rereadAfter(edits);
}

Project Project::rereadAfter(const FileEdits& edits) const
{
    Project changed = *this;
    bool appChanged = false;
    for (const FileEdit& edit : edits) {
        if (const auto known = memo->settings(edit.digestAfter()); known && edit.path() == settingsPath()) {
            std::tie(changed.settings, changed.settingsDigest) = std::tie(*known, edit.digestAfter());
            changed.settingsError.reset();
        } else if (edit.path() == settingsPath()) {
            readSettings(changed);
        } else if (edit.path() == root + '/' + migration::Progress::fileName) {
            changed.migrationProgress = migration::readProgress(changed);
        } else {
            appChanged = true;
        }
    }
    if (appChanged) {
        readApp(changed);
    }
    return changed;
}

Place Project::relative(Place place) const
{
    if (place.file.startsWith(root + '/')) {
        place.file.remove(0, root.size() + 1);
    }
    return place;
}

Diagnostics Project::relative(Diagnostics diagnostics) const
{
    for (Diagnostic& diagnostic : diagnostics) {
        diagnostic.place = relative(diagnostic.place);
    }
    return diagnostics;
}

} // namespace snowdesk
