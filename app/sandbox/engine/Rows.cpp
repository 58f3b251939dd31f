#include "app/sandbox/engine/Rows.h"

namespace snowdesk::sandbox {

Rows Rows::withColumns(const QString& description)
{
    static const QHash<QString, Type> types = {{"number", Type::Number},
                                               {"boolean", Type::Boolean},
                                               {"time", Type::Timestamp},
                                               {"variant", Type::Variant}};
    Rows result;
    for (const QString& column : description.split(' ')) {
        const QString head = column.section('=', 0, 0);
        Field field{head.section(':', 0, 0).replace('+', ' '),
                    {{}, types.value(head.section(':', 1), Type::Text)}};
        if (column.contains('=')) {
            field.unstated.text = column.section('=', 1).replace('+', ' ');
        }
        result.fields.append(field);
    }
    return result;
}

Rows Rows::single(const QString& name, const Value& value)
{
    return {{{name, {{}, value.type}}}, {{value}}};
}

Rows Rows::status(const QString& text)
{
    return single("status", {text});
}

void Rows::add(const Properties& properties)
{
    Row& row = rows.emplace_back();
    row.reserve(fields.size());
    for (const Field& field : std::as_const(fields)) {
        const auto found = properties.constFind(field.name);
        row.append(found == properties.cend() || found->isEmpty() ? field.unstated
                                                                  : Value{*found, field.unstated.type});
    }
}

qsizetype Rows::indexOf(const QString& name) const
{
    const auto found = std::ranges::find(fields, name, &Field::name);
    return found == fields.end() ? -1 : found - fields.begin();
}

} // namespace snowdesk::sandbox
