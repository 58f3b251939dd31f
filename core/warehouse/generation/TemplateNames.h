#pragma once

#include "core/warehouse/assignment/Assignment.h"

#include <functional>
#include <variant>

namespace snowdesk {

// One table's load, as a template sees it.
struct TemplateSubject {
    const ProjectFile& project;
    const Environment& environment;
    const CatalogObject& table;
    const LoadDefinition& load;
    const QStringList columns = load.columns.list();
    const QStringList keys = load.keys.list();
};

// The column that a template's section is at.
struct ColumnPosition {
    QString name;
    bool first = true;
    bool last = true;
};

// Something that a template can use. Values come as SQL: names quoted as names, and text as literals.
struct TemplateName {
    // An empty optional means that the load lacks the setting.
    using Value = std::function<std::optional<QString>(const TemplateSubject&, const ColumnPosition&)>;
    using Condition = std::function<bool(const TemplateSubject&, const ColumnPosition&)>;
    using Columns = std::function<std::optional<QStringList>(const TemplateSubject&)>;

    QString name;
    QString meaning;
    std::variant<Value, Condition, Columns> read;
    bool ofColumn = false; // it stands only inside a section over columns

    bool isSection() const { return !std::holds_alternative<Value>(read); }
};

// The fixed names, then those of the project's properties and parameters.
QList<TemplateName> templateNames(const ProjectFile& project);

} // namespace snowdesk
