#pragma once

#include "core/base/Result.h"

#include <QSet>

namespace snowdesk {

// A template's SQL with its partials in place, its sections' tags left out, and a marker for each value.
struct TemplateOutline {
    QString sql;
    QList<Place> lines = {{}}; // where each of its lines came from

    static QString marker(qsizetype tag) { return "SNOWDESK_TAG_" + QString::number(tag) + '_'; }
};

// What the procedure around a template must allow for.
struct TemplateTraits {
    bool terminated = false;    // it ends in a semicolon
    bool transaction = false;   // it opens one
    bool handlesErrors = false; // it has an EXCEPTION clause
    bool spansLines = false;    // a string or a name holds a line break, so it cannot be indented
    QSet<qsizetype> tagsInComments;
};

// Refuses what would defeat the procedure's promises: a RETURN or USE, which would leave the caller on
// another warehouse, a table whose name depends on the caller's schema, and a value inside quotes.
Result<TemplateTraits> inspectTemplate(const TemplateOutline& outline);

} // namespace snowdesk
