#pragma once

#include <QString>

namespace snowdesk::streaming {

struct CodeExplanation {
    QString meaning;
    QString advice;
};

// For any code but the healthy one.
CodeExplanation explainCode(const QString& code);

} // namespace snowdesk::streaming
