#pragma once

#include "core/base/Result.h"

#include <QList>

#include <optional>

namespace snowdesk::sql {

// From a statement's first token to its last, without the semicolon. A view into the script.
struct Statement {
    QStringView text;
    qsizetype offset = 0;
    qsizetype end = 0; // past the semicolon, where there is one
    int line = 1;

    bool terminated() const { return end > offset + text.size(); }
};

struct SplitScript {
    QList<Statement> statements; // on a problem, those before it
    std::optional<Error> problem;
};

// Splits at semicolons outside strings, comments and bare BEGIN ... END blocks.
SplitScript split(QStringView script, const QString& path = {}, int firstLine = 1);

} // namespace snowdesk::sql
