#include "core/workspace/Project.h"

#include "core/base/Files.h"

#include <QDir>

#include <algorithm>

namespace snowdesk {
namespace {

Status readSettingsFile(Project& project, const ObjectMap& earlier)
{
    if (QFile::exists(project.settingsPath())) {
        TRY_LET(bytes, readFile(project.settingsPath(), 256 * megabyte));
        project.settingsDigest = digestOf(bytes);
        TRY_LET(settings, ProjectFile::parse(std::move(bytes), project.settingsPath(), earlier));
        project.settings = std::move(settings);
    }
    return {};
}

void readSettings(Project& project)
{
    const ObjectMap earlier = std::exchange(project.settings, {}).objects;
    project.settingsDigest.clear();
    const Status status = readSettingsFile(project, earlier);
    project.settingsError = status ? std::nullopt : std::optional(status.error());
}

void readApp(Project& project)
{
    std::optional<NativeApp> app = NativeApp::read(project.root);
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
    Project project{root};
    readApp(project);
    readSettings(project);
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

Result<FileEdits> Project::editSettings(ProjectFile changed) const
{
    if (settingsError) {
        return fail(*settingsError);
    }
    if (changed == settings) {
        return FileEdits();
    }
    const QByteArray after = std::exchange(changed, {}).serialize();
    TRY_LET(before, readUnchanged(settingsPath(), settingsDigest));
    return FileEdits{{settingsPath(), before, after}};
}

Result<Project> Project::applied(const FileEdits& edits) const
{
    TRY(applyEdits(edits));
    return rereadAfter(edits);
}

Project Project::rereadAfter(const FileEdits& edits) const
{
    const qsizetype toSettings = std::ranges::count(edits, settingsPath(), &FileEdit::path);
    Project changed = *this;
    if (toSettings > 0) {
        readSettings(changed);
    }
    if (toSettings < edits.size()) {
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
