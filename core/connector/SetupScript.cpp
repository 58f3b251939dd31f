#include "core/connector/SetupScript.h"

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

QString AppProcedure::stateName() const
{
    if (inEffect().origin != Origin::Project) {
        return "default";
    }
    return overridden() ? "overridden" : "custom";
}

Result<const AppProcedure*> SetupScript::find(const QString& signature) const
{
    sql::Cursor cursor(signature);
    const QString canonical = sql::Cursor(signature).signature().value_or(QString());
    const QStringList name = cursor.name();
    const bool typesGiven = !cursor.atEnd();

    QList<const AppProcedure*> matches;
    QStringList namesakes;
    for (const AppProcedure& candidate : procedures) {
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

Place SetupScript::placeOf(const ProcedureVersion& version) const
{
    const auto file = files.find(version.span.file);
    return {file == files.end() ? version.span.file : file->path, version.line};
}

} // namespace snowdesk
