#include "core/base/Files.h"
#include "core/base/Json.h"
#include "core/base/Text.h"
#include "core/migration/Progress.h"

#include <QSet>

#include <set>

namespace snowdesk::migration {
namespace {

using OrderedJson = nlohmann::ordered_json;

constexpr int deepestNesting = 8;
constexpr qint64 mostValues = 5'000'000;

// Thrown while reading. `trail` holds the keys that lead to the fault.
struct BadProgress {
    QString message;
    QStringList trail;
};

// The one description of the file. `field` either reads or writes each member.
void describe(auto& field, Column& column)
{
    field("name", column.name);
    field("type", column.type);
}

void describe(auto& field, PipeChoice& pipe)
{
    field("kind", pipe.kind, pipeKindNames);
    field("name", pipe.name);
    field("clusters", pipe.clusters);
    field("role", pipe.role);
    field("columns", pipe.columns);
}

void describe(auto& field, HandedOver& channel)
{
    field("classicName", channel.classicName);
    field("newName", channel.newName);
    field("offset", channel.offset);
    field("rowSequencer", channel.rowSequencer);
    field("rejectedBefore", channel.rejectedBefore);
    field("resumedAt", channel.resumedAt);
}

void describe(auto& field, KafkaConnector& kafka)
{
    field("name", kafka.name);
    field("prefixed", kafka.prefixed);
}

void describe(auto& field, ScanSummary& scan)
{
    field("folder", scan.folder);
    field("files", scan.files);
    field("findings", scan.findings);
}

void describe(auto& field, Event& event)
{
    field("at", event.at);
    field("event", event.kind, eventKindNames);
    field("step", event.phase, phaseNames);
    field("detail", event.detail);
    field("reason", event.reason);
    field("subject", event.subject);
}

void describe(auto& field, TableProgress& table)
{
    field("step", table.phase, phaseNames);
    field("account", table.account);
    field("pipe", table.pipe);
    field("kafkaConnector", table.kafka);
    field("channels", table.channels);
    field("clientOffsets", table.clientOffsets);
    field("scan", table.scan);
    field("log", table.log);
}

void describe(auto& field, Costs& costs)
{
    field("gigabytes", costs.gigabytes);
    field("creditsPerGigabyte", costs.creditsPerGigabyte);
    field("classicClients", costs.classicClients);
    field("classicCompute", costs.classicCompute);
}

void describe(auto& field, Progress& progress)
{
    int format = Progress::format;
    field("format", format);
    field("settleSeconds", progress.settleSeconds);
    field("costs", progress.costs);
    field("tables", progress.tables);
}

template <typename Value>
constexpr bool isScalar = std::is_arithmetic_v<Value> || std::is_same_v<Value, QString>;

class FieldWriter {
public:
    // Leaves out what is empty. Numbers stay, since theirs need not be the default.
    template <typename Value>
    void operator()(const char* key, Value& value)
    {
        if (std::is_arithmetic_v<Value> || std::is_same_v<Value, Costs> || value != Value()) {
            m_object[key] = write(value);
        }
    }

    void operator()(const char* key, auto value, const QStringList& names)
    {
        m_object[key] = names[int(value)];
    }

    template <typename Value>
    static OrderedJson write(Value& value)
    {
        if constexpr (isScalar<Value>) {
            return value;
        } else {
            FieldWriter fields;
            describe(fields, value);
            return std::move(fields.m_object);
        }
    }

    static OrderedJson write(QDateTime& time) { return time.toUTC().toString(Qt::ISODateWithMs); }
    static OrderedJson write(std::optional<PipeChoice>& pipe) { return write(*pipe); }

    template <typename Item>
    static OrderedJson write(QList<Item>& items)
    {
        OrderedJson list = OrderedJson::array();
        for (Item& item : items) {
            list.push_back(write(item));
        }
        return list;
    }

    template <typename Item>
    static OrderedJson write(QMap<QString, Item>& items)
    {
        OrderedJson::object_t object;
        for (auto item = items.begin(); item != items.end(); ++item) {
            object.emplace_back(item.key().toStdString(), write(item.value()));
        }
        return object;
    }

private:
    OrderedJson m_object = OrderedJson::object();
};

class FieldReader {
public:
    void operator()(const char* key, auto& value)
    {
        m_known.insert(key);
        if (m_object.contains(key)) {
            readAt(key, m_object[key], value);
        }
    }

    template <typename Enum>
    void operator()(const char* key, Enum& value, const QStringList& names)
    {
        QString name = names[int(value)];
        (*this)(key, name);
        if (!names.contains(name)) {
            throw BadProgress{"must be one of: " + names.join(", "), {key}};
        }
        value = Enum(names.indexOf(name));
    }

    template <typename Value>
    static void read(const Json& json, Value& value)
    {
        if constexpr (std::is_same_v<Value, QString>) {
            require(json.is_string(), "must be text in quotes");
        } else if constexpr (std::is_same_v<Value, bool>) {
            require(json.is_boolean(), "must be true or false");
        } else if constexpr (std::is_arithmetic_v<Value>) {
            require(json.is_number() && json >= 0 && json <= std::numeric_limits<Value>::max(),
                    "must be a number, 0 or more");
            require(!std::is_integral_v<Value> || json == json.get<Value>(), "must be a whole number");
        } else {
            require(json.is_object(), "must be in braces");
            FieldReader fields(json);
            describe(fields, value);
            fields.refuseOthers();
        }
        if constexpr (isScalar<Value>) {
            value = json.get<Value>();
        }
    }

private:
    explicit FieldReader(const Json& object) : m_object(object) {}

    static void require(bool holds, const char* otherwise)
    {
        if (!holds) {
            throw BadProgress{otherwise};
        }
    }

    static void read(const Json& json, QDateTime& time)
    {
        QString text;
        read(json, text);
        time = QDateTime::fromString(text, Qt::ISODate);
        require(time.isValid(), "must be a time such as 2030-01-31T09:00:00Z");
    }

    static void read(const Json& json, std::optional<PipeChoice>& pipe) { read(json, pipe.emplace()); }

    template <typename Item>
    static void read(const Json& json, QList<Item>& items)
    {
        require(json.is_array(), "must be a list");
        for (const Json& item : json) {
            read(item, items.emplace_back());
        }
    }

    template <typename Item>
    static void read(const Json& json, QMap<QString, Item>& items)
    {
        require(json.is_object(), "must be in braces");
        for (const auto& [key, item] : json.items()) {
            readAt(key.c_str(), item, items[QString::fromStdString(key)]);
        }
    }

    static void readAt(const char* key, const Json& json, auto& value)
    {
        try {
            read(json, value);
        } catch (BadProgress& fault) {
            fault.trail.prepend(key);
            throw;
        }
    }

    // The next save would drop a key that is not understood.
    void refuseOthers() const
    {
        for (const auto& [key, value] : m_object.items()) {
            if (!m_known.contains(key)) {
                throw BadProgress{"is not a known setting", {key.c_str()}};
            }
        }
    }

    const Json& m_object;
    std::set<std::string> m_known;
};

// A first pass that keeps nothing, so that a file past a limit is refused in little memory. Keeping values
// through a filter would also take time that grows with the square of a list's length.
class Inspection {
public:
    bool operator()(int depth, Json::parse_event_t event, const Json& parsed)
    {
        using enum Json::parse_event_t;
        if (depth > deepestNesting) {
            throw BadProgress{QString("nests deeper than %1 levels").arg(deepestNesting)};
        }
        if (event == key) {
            return takeKey(depth, parsed.get<QString>());
        }
        const bool opens = event == object_start || event == array_start;
        if ((opens || event == value) && ++m_values > mostValues) {
            throw BadProgress{"holds more than " + grouped(mostValues) + " values"};
        }
        if (opens) {
            m_levels.resize(depth);
            m_levels.emplace_back();
        }
        return opens;
    }

private:
    struct Level {
        QSet<QString> keys;
        QString latest;
    };

    // The parser would keep the last of two, as a careless merge leaves them, and lose the other.
    bool takeKey(int depth, const QString& key)
    {
        m_levels.resize(depth);
        Level& level = m_levels.last();
        level.latest = key;
        if (level.keys.contains(key)) {
            QStringList trail;
            for (const Level& outer : std::as_const(m_levels)) {
                trail.append(outer.latest);
            }
            trail.removeAll(QString());
            throw BadProgress{"is given twice", trail};
        }
        level.keys.insert(key);
        return true;
    }

    qint64 m_values = 0;
    QList<Level> m_levels;
};

Progress progressFrom(const Json& root)
{
    if (!root.contains("format") || !root["format"].is_number_unsigned() || root["format"] == 0) {
        throw BadProgress{"must be given, as a whole number", {"format"}};
    }
    if (root["format"] > Progress::format) {
        throw BadProgress{QString("is %1, from a newer Snowdesk. This one reads format %2")
                              .arg(QString(toBytes(root["format"])), QString::number(Progress::format)),
                          {"format"}};
    }
    Progress progress;
    FieldReader::read(root, progress);
    if (progress.settleSeconds < 1 || progress.settleSeconds > Progress::longestSettling) {
        throw BadProgress{"must be from 1 to " + QString::number(Progress::longestSettling),
                          {"settleSeconds"}};
    }
    const auto written = std::exchange(progress.tables, {});
    for (auto [key, table] : written.asKeyValueRange()) {
        const auto name = sql::ObjectName::parse(key);
        if (!name || progress.tables.contains(name->sql())) {
            throw BadProgress{"must be DATABASE.SCHEMA.TABLE, and given once", {"tables", key}};
        }
        progress.tables.insert(name->sql(), table)->table = *name;
    }
    return progress;
}

int lineAlong(const QByteArray& bytes, const QStringList& trail)
{
    qsizetype position = 0;
    for (const QString& key : trail) {
        position = std::max(position, bytes.indexOf(toBytes(Json(key)), position));
    }
    return int(bytes.first(position).count('\n')) + 1;
}

} // namespace

Result<Progress> Progress::parse(const QByteArray& bytes, const QString& path)
{
    TRY_LET(utf8, toUtf8(bytes, path));
    try {
        TRY(parseJson(utf8, path, Inspection()));
        TRY_LET(root, parseJson(utf8, path));
        return progressFrom(root);
    } catch (const BadProgress& fault) {
        const QString subject = fault.trail.isEmpty() ? "The file" : '"' + fault.trail.last() + '"';
        return fail(subject + ' ' + fault.message + '.', {}, {path, lineAlong(utf8, fault.trail)});
    }
}

QByteArray Progress::serialize() const
{
    Progress copy = *this;
    return QByteArray::fromStdString(FieldWriter::write(copy).dump(2)) + '\n';
}

} // namespace snowdesk::migration
