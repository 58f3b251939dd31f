#include "core/sql/ProcedureJson.h"

#include "core/base/Json.h"

namespace snowdesk::sql {

Procedure procedureFromJson(const Json& entry)
{
    Procedure procedure{.name = textAt(entry, "name").split('.'),
                        .returns = textAt(entry, "returns"),
                        .language = textAt(entry, "language"),
                        .runtimeVersion = textAt(entry, "runtime"),
                        .packages = entry.value("packages", QStringList()),
                        .imports = entry.value("imports", QStringList()),
                        .handler = textAt(entry, "handler"),
                        .executeAs = textAt(entry, "executeAs")};
    for (const Json& argument : entry.at("arguments")) {
        const auto parts = argument.get<QStringList>();
        procedure.arguments.append({parts[0], parts[1], parts.value(2)});
    }
    return procedure;
}

} // namespace snowdesk::sql
