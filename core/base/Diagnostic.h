#pragma once

#include "core/base/Result.h"

#include <QList>

namespace snowdesk {

enum class Severity { Note, Warning, Error };

// One finding about a project. Validation returns them all, where a Result stops at the first.
struct Diagnostic {
    QString code;
    Severity severity = Severity::Error;
    QString message;
    QString hint;
    Place place;
    QString object;

    static Diagnostic from(const QString& code, const Error& error);
    Error error() const { return {message, hint, place}; }
};

using Diagnostics = QList<Diagnostic>;

QString severityName(Severity severity);

bool hasErrors(const Diagnostics& diagnostics);
// Fails with the first finding that is an error.
Status requireNoErrors(const Diagnostics& diagnostics);

} // namespace snowdesk
