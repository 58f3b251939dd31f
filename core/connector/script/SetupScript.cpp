#include "core/connector/script/SetupScript.h"

#include "core/sql/Cursor.h"

namespace snowdesk {

QStringList ProcedureVersion::roles() const
{
    QStringList names;
    for (const Grant& grant : grants) {
        names.append(grant.role);
    }
    names.removeDuplicates();
    return names;
}

const ProcedureVersion& AppProcedure::byDefault() const
{
    const auto sdks = std::find_if(versions.rbegin(), versions.rend(), [](const ProcedureVersion& version) {
        return version.origin != Author::Project;
    });
    return sdks == versions.rend() ? versions.first() : *sdks;
}

QString AppProcedure::stateName() const
{
    if (inEffect().origin != Author::Project) {
        return "default";
    }
    return overridden() ? "overridden" : "custom";
}

Result<const AppProcedure*> SetupScript::find(const QString& signature, RoutineKind kind) const
{
    sql::Cursor cursor(signature);
    const QString canonical = sql::Cursor(signature).signature().value_or(QString());
    const QStringList name = cursor.name();
    const bool typesGiven = !cursor.atEnd();

    QList<const AppProcedure*> matches;
    QStringList namesakes;
    for (const AppProcedure& candidate : procedures) {
        if (candidate.kind != kind) {
            continue;
        }
        if (candidate.signature == canonical) {
            return &candidate;
        }
        const QStringList& fullName = candidate.inEffect().procedure.name;
        if (!name.isEmpty() && (fullName == name || QStringList{fullName.last()} == name)) {
            namesakes.append(candidate.signature);
            if (!typesGiven || candidate.signature.endsWith('.' + canonical)) {
                matches.append(&candidate);
            }
        }
    }
    if (matches.size() == 1) {
        return matches.first();
    }
    return fail(matches.isEmpty() ? "The app defines no procedure " + signature + '.'
                                  : signature + " could mean more than one procedure.",
                namesakes.isEmpty() ? QString() : "It has " + namesakes.join(" and ") + '.');
}

const AppProcedure* SetupScript::exactly(const QString& signature, RoutineKind kind) const
{
    const auto found = std::ranges::find_if(procedures, [&](const AppProcedure& routine) {
        return routine.kind == kind && routine.signature == signature;
    });
    return found == procedures.end() ? nullptr : &*found;
}

QStringView SetupScript::textOf(const Span& span) const
{
    return QStringView(files.find(span.file)->text).first(span.textEnd).sliced(span.begin);
}

Place SetupScript::placeOf(const Span& span, int line) const
{
    const auto file = files.find(span.file);
    return {file == files.end() ? span.file : file->path, line};
}

} // namespace snowdesk
