#pragma once

#include "core/project/WrittenNames.h"
#include "core/warehouse/generation/TemplateNames.h"

#include <map>
#include <memory>

namespace snowdesk {

inline const QStringList shippedTemplates = {"hub", "link", "satellite", "merge", "append", "replace"};

// The shipped ones, then the project's own.
QStringList allTemplates(const ProjectFile& project);
Result<QString> templateText(const ProjectFile& project, const QString& name);

// How an error names a template as its place.
inline QString templatePlace(const QString& name)
{
    return "template " + name;
}

struct RenderedLoad {
    QString statements; // indented to stand inside a procedure
    bool transaction = false;
    WrittenNames names; // the databases that the project's own template text brought in
};

// Renders loads through their Mustache templates, checking and parsing each template once. For one thread.
class LoadTemplates {
public:
    explicit LoadTemplates(const ProjectFile& project);
    ~LoadTemplates();

    // Finds the mistakes that do not depend on any one load.
    Status check(const QString& name) const;
    Result<RenderedLoad> render(const TemplateSubject& subject);

private:
    struct Compiled;
    Result<std::shared_ptr<Compiled>> compile(const QString& name) const;

    const ProjectFile& m_project;
    const QList<TemplateName> m_names;
    std::map<QString, Result<std::shared_ptr<Compiled>>> m_compiled;
};

} // namespace snowdesk
