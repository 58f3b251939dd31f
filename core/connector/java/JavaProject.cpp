#include "core/connector/java/JavaProject.h"

#include "core/base/Files.h"
#include "core/base/Text.h"
#include "core/java/Source.h"

#include <QDirIterator>
#include <QStringConverter>

namespace snowdesk {
namespace {

constexpr qsizetype mostJavaFiles = 20000;
constexpr qint64 largestJavaFile = 4 * megabyte;
constexpr qint64 mostJavaText = 100 * megabyte;

Status addJavaFile(JavaProject& project, const QString& path)
{
    TRY_LET(bytes, readFile(path, largestJavaFile));
    TRY_LET(text, decodeText(bytes, path));
    if (QStringConverter::encodingForData(bytes).value_or(QStringConverter::Utf8) != QStringConverter::Utf8) {
        return fail("Java sources are read only as UTF-8.", "Save the file as UTF-8.", {path, 1});
    }
    const SourceFile& file = *project.files.insert(path, {path, bytes, text});
    for (const java::Class& declared : java::declaredClasses(java::tokenize(file.text))) {
        project.namesakes.insert(project.classes.insert(declared.name, {declared, file})->simpleName(),
                                 declared.name);
    }
    return {};
}

} // namespace

JavaProject JavaProject::read(const QString& root)
{
    JavaProject project{root + "/src/main/java"};
    const auto leaveOut = [&](const Error& error) {
        project.unread.emplace_back(Diagnostic::from("unreadable-file", error)).severity = Severity::Warning;
    };
    qint64 bytesRead = 0;
    for (QDirIterator walk(project.folder, {"*.java"}, QDir::Files, QDirIterator::Subdirectories);
         walk.hasNext();) {
        const QFileInfo entry = walk.nextFileInfo();
        if (entry.lastModified() > project.newestTime) {
            project.newestFile = entry.filePath();
            project.newestTime = entry.lastModified();
        }
        bytesRead += entry.size() > largestJavaFile ? 0 : entry.size();
        if (project.files.size() >= mostJavaFiles || bytesRead > mostJavaText) {
            leaveOut({QString("Only the first %1 Java files, or %2 MB of them, are read.")
                          .arg(grouped(mostJavaFiles), grouped(mostJavaText / megabyte)),
                      {},
                      {project.folder}});
            break;
        }
        if (const Status added = addJavaFile(project, entry.filePath()); !added) {
            leaveOut(added.error());
        }
    }
    return project;
}

const JavaClass* JavaProject::classOf(const QString& handler) const
{
    for (const QString& name : handlerClassNames(handler)) {
        if (const auto found = classes.find(name); found != classes.end()) {
            return &*found;
        }
    }
    return nullptr;
}

QStringList handlerClassNames(const QString& handler)
{
    QString name = handler.section('.', 0, -2);
    QStringList names = {name};
    while (name.contains('.') && names.size() < 4) {
        names.append(name.replace(name.lastIndexOf('.'), 1, '$'));
    }
    return names;
}

} // namespace snowdesk
