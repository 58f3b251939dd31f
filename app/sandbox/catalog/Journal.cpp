#include "app/sandbox/catalog/Journal.h"

#include "core/base/Json.h"

namespace snowdesk::sandbox {
namespace {

Json writeChange(const Change& change)
{
    const Object& object = change.object;
    Json entry = {{"kind", object.kind},
                  {"path", object.path},
                  {"created", object.created},
                  {"dropped", change.dropped}};
    for (const auto& [name, value] : object.properties.asKeyValueRange()) {
        entry["properties"][name.toStdString()] = value;
    }
    for (const Column& column : object.columns) {
        entry["columns"].push_back({column.name, column.type, column.nullable, column.defaultValue,
                                    column.expression, column.numbering, column.keySequence});
    }
    for (const Grant& grant : object.grants) {
        entry["grants"].push_back({grant.privilege, grant.granteeType, grant.grantee});
    }
    if (object.procedure) {
        entry["procedure"] = object.procedure->sql();
    }
    return entry;
}

Result<Change> readChange(Json& entry)
{
    Object object{.kind = entry["kind"], .path = entry["path"].get<Path>(), .created = entry["created"]};
    for (const auto& [name, value] : entry["properties"].items()) {
        object.properties.insert(QString::fromStdString(name), value.get<QString>());
    }
    for (const Json& column : entry["columns"]) {
        object.columns.append({column.at(0), column.at(1), column.at(2), column.at(3)});
        if (Column& read = object.columns.last(); column.size() > 4) {
            read.expression = column.at(4).get<QString>();
            read.numbering = column.at(5).get<QString>();
            read.keySequence = column.at(6);
        }
    }
    for (const Json& grant : entry["grants"]) {
        object.grants.append({grant.at(0), grant.at(1), grant.at(2)});
    }
    if (entry.contains("procedure")) {
        TRY_LET(procedure, sql::parseProcedure(textAt(entry, "procedure")));
        object.procedure = std::make_shared<sql::Procedure>(procedure);
    }
    return Change{object, entry["dropped"]};
}

Status readLine(const QByteArray& line, QList<Change>& changes)
{
    TRY_LET(entries, parseJson(line));
    try {
        for (Json& entry : entries) {
            TRY_LET(change, readChange(entry));
            changes.append(change);
        }
    } catch (const Json::exception& error) {
        return fail(error.what());
    }
    return {};
}

} // namespace

Result<QList<Change>> Journal::open(const QString& path)
{
    m_file.setFileName(path);
    if (!m_file.open(QIODevice::ReadWrite)) {
        return fail("The journal cannot be opened: " + m_file.errorString() + '.', {}, {path});
    }
    QList<Change> changes;
    qint64 intactBytes = 0;
    int number = 1;
    for (QByteArray line = m_file.readLine(); line.endsWith('\n'); line = m_file.readLine(), ++number) {
        if (!readLine(line, changes)) {
            return fail("The journal is damaged.", "Start the sandbox in an empty folder.", {path, number});
        }
        intactBytes += line.size();
    }
    m_file.resize(intactBytes);
    m_file.seek(intactBytes);
    return changes;
}

Status Journal::append(const QList<Change>& changes)
{
    Json entries;
    for (const Change& change : changes) {
        entries.push_back(writeChange(change));
    }
    if (m_file.write(toBytes(entries) + '\n') < 0 || !m_file.flush()) {
        return fail("The journal cannot be written: " + m_file.errorString() + '.', {}, {m_file.fileName()});
    }
    return {};
}

} // namespace snowdesk::sandbox
