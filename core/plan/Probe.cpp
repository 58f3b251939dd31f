#include "core/plan/Probe.h"

#include "core/account/AccountErrors.h"

namespace snowdesk {

QString Probe::definition(const QStringList& values) const
{
    QString text;
    for (qsizetype index = 0; index < fields.size(); ++index) {
        const QString value = values.value(index).trimmed();
        text += fields[index] + (value.contains('\n') ? ":\n" : ": ") + value + '\n';
    }
    return text;
}

Result<Definition> Probe::read(Connection& connection, const std::stop_token& stop) const
{
    TRY_LET(result, unlessMissing(connection.read(sql, stop)));
    const std::optional<qsizetype> shown = result && !row.isEmpty() ? result->rowNamed(row) : std::nullopt;
    if (!result || (!row.isEmpty() && !shown)) {
        return Definition();
    }
    QStringList values;
    for (const QString& field : fields) {
        values.append(shown ? result->value(*shown, field) : result->property(field));
    }
    return Definition(definition(values));
}

} // namespace snowdesk
