#pragma once

#include "core/project/ProjectFile.h"

#include <memory>

namespace snowdesk {

// Renders load definitions through their Mustache templates, parsing each template once. For one thread.
class LoadTemplates {
public:
    LoadTemplates();
    ~LoadTemplates();

    // The statements that fill `target`, indented to stand inside a procedure.
    Result<QString> render(const QString& target, const LoadDefinition& load);

private:
    struct Parsed;
    std::unique_ptr<Parsed> m_parsed;
};

} // namespace snowdesk
