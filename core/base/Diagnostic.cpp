#include "core/base/Diagnostic.h"

namespace snowdesk {

Diagnostic Diagnostic::from(const QString& code, const Error& error)
{
    return {code, Severity::Error, error.message, error.hint, error.place};
}

QString severityName(Severity severity)
{
    switch (severity) {
    case Severity::Note:
        return "note";
    case Severity::Warning:
        return "warning";
    case Severity::Error:
        break;
    }
    return "error";
}

bool hasErrors(const Diagnostics& diagnostics)
{
    return !requireNoErrors(diagnostics);
}

Status requireNoErrors(const Diagnostics& diagnostics)
{
    for (const Diagnostic& diagnostic : diagnostics) {
        if (diagnostic.severity == Severity::Error) {
            return fail(diagnostic.error());
        }
    }
    return {};
}

} // namespace snowdesk
