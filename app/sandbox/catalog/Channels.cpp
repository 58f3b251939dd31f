#include "app/sandbox/catalog/Channels.h"

#include "core/base/Json.h"
#include "core/sql/Names.h"

namespace snowdesk::sandbox {
namespace {

// Counts on in a token's last digits, and keeps its prefix and its leading zeros.
QString advanceOffset(const QString& offset, qint64 rows)
{
    constexpr qsizetype countingDigits = 18;
    qsizetype digits = 0;
    while (digits < std::min(offset.size(), countingDigits) && offset[offset.size() - digits - 1].isDigit()) {
        ++digits;
    }
    return offset.chopped(digits) +
           QString::number(offset.right(digits).toLongLong() + rows).rightJustified(digits, '0');
}

Result<Path> findParent(Catalog& catalog, Kind kind, const QString& name)
{
    TRY_LET(path, sql::parseName(name));
    if (catalog.find(kind == Kind::Channel ? Kind::Pipe : Kind::Table, path)) {
        return path;
    }
    const Path table = path.mid(0, 2) << path.last().section('-', 0, -2);
    if (kind != Kind::Channel || !catalog.find(Kind::Table, table) || defaultPipe(table).path != path) {
        return fail(QString("%1 does not exist.").arg(name));
    }
    catalog.put(defaultPipe(table));
    return path;
}

} // namespace

Properties channelAt(const Object& channel, qint64 time)
{
    Properties state = channel.properties;
    const auto add = [&](const QString& counter, qint64 amount) {
        state[counter] = QString::number(channel[counter].toLongLong() + amount);
    };
    const qint64 since = channel["since"].toLongLong();
    const qint64 interval = std::max(channel["commitMs"].toLongLong(), 1LL);
    const bool moving = channel["status"] == "SUCCESS" && channel["stopped"] != "true";
    const qint64 elapsed = moving ? std::max(time - since, 0LL) / interval * interval : 0;
    const auto count = [&](const QString& rate) {
        return qint64(channel[rate].toDouble() * double(elapsed) / 1000);
    };
    const qint64 inserted = count("rate");
    const qint64 rejected = count("rejectRate");
    add("rowsInserted", inserted);
    add("rowsRejected", rejected);
    add("clientSequencer", count("reopenRate"));
    if (inserted + rejected > 0 && channel.path.last() != "ELASTIC") {
        state["offset"] = advanceOffset(channel["offset"], inserted + rejected);
    }
    if (rejected > 0) {
        state["errorOffset"] = state["offset"];
        state["errorTime"] = QString::number(since + elapsed);
    }
    state["since"] = QString::number(time);
    return state;
}

Status changeChannels(Catalog& catalog, Properties request)
{
    static const QStringList settings = {"offset",          "status",    "rowsInserted", "rowsRejected",
                                         "clientSequencer", "rate",      "rejectRate",   "reopenRate",
                                         "commitMs",        "stopped",   "latencyMs",    "errorMessage",
                                         "errorOffset",     "errorTime", "createdOn"};
    const Kind kind = request.contains("table") ? Kind::ClassicChannel : Kind::Channel;
    TRY_LET(parent, findParent(catalog, kind, request.take(kind == Kind::Channel ? "pipe" : "table")));
    const QString name = request.take("name");
    if (!name.isEmpty()) {
        parent.append(name);
    }
    if (request.take("remove") == "true") {
        catalog.drop(kind, parent);
        return {};
    }
    for (const QString& setting : request.keys()) {
        if (!settings.contains(setting)) {
            return fail(QString("A channel has no setting %1.").arg(setting));
        }
    }
    if (!name.isEmpty() && !catalog.find(kind, parent)) {
        catalog.put({kind,
                     parent,
                     {{"status", "SUCCESS"},
                      {"commitMs", "1000"},
                      {"latencyMs", "900"},
                      {"since", QString::number(now())}}});
    }
    for (const Object* existing : catalog.under(kind, parent)) {
        Object channel = *existing;
        channel.properties = channelAt(channel, now());
        channel.created = request.value("createdOn", QString::number(channel.created)).toLongLong();
        catalog.update(channel, request);
    }
    return {};
}

Path targetOf(const Catalog& catalog, const Object& channel)
{
    const Path parent = channel.path.first(3);
    const Object* pipe = channel.kind == Kind::Channel ? catalog.find(Kind::Pipe, parent) : nullptr;
    return pipe ? *sql::parseName((*pipe)["table"]) : parent;
}

Properties propertiesOf(const Json& object)
{
    Properties properties;
    for (const auto& [name, value] : object.items()) {
        const QString text = value.is_string() ? value.get<QString>() : QString(toBytes(value));
        properties.insert(QString::fromStdString(name), value.is_null() ? QString() : text);
    }
    return properties;
}

Object defaultPipe(const Path& table)
{
    const QString name = sql::quoteName(table);
    return {Kind::Pipe,
            table.first(2) << table.last() + "-STREAMING",
            {{"table", name},
             {"is_snowflake_managed", "true"},
             {"definition",
              "COPY INTO " + name +
                  " FROM TABLE(DATA_SOURCE(TYPE => 'STREAMING')) MATCH_BY_COLUMN_NAME = CASE_INSENSITIVE"}}};
}

} // namespace snowdesk::sandbox
