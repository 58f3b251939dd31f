#include "core/streaming/ChannelStore.h"

#include "core/account/LocalStore.h"

#include <QDataStream>
#include <QIODevice>
#include <QtEndian>

namespace snowdesk::streaming {
namespace {

// Raise this when Archive or a stored enum changes. Records of another layout are dropped.
constexpr int recordLayout = 1;
// Longer than a dormant channel lives.
constexpr Time keptFor = 35 * oneDay;

// Reads or writes a Record, from one list of its fields.
class Archive {
public:
    Archive(QByteArray& bytes, QIODevice::OpenMode mode)
        : m_stream(&bytes, mode), m_reading(mode == QIODevice::ReadOnly)
    {
        m_stream.setVersion(QDataStream::Qt_6_0);
    }

    bool intact() const { return m_stream.status() == QDataStream::Ok; }

    void operator()(auto&... values) { (pass(values), ...); }

private:
    void pass(Record& r)
    {
        (*this)(r.parent.name, r.parent.classic, r.listed, r.track, r.events, r.alert, r.health, r.urgency);
        for (QList<Series::Point>& level : r.series.levels) {
            pass(level);
        }
        pass(r.track.moving);
    }
    void pass(Track& t)
    {
        (*this)(t.sampledAt, t.step, t.status, t.sequencer, t.goneAt, t.silentSince, t.progressSeen, t.rhythm,
                t.rejectedAt, t.invalidations, t.reopens, t.rewoundAt, t.rewoundFrom, t.fallsInARow);
    }
    void pass(sql::ObjectName& n) { (*this)(n.database, n.schema, n.name); }
    void pass(ListedChannel& c) { (*this)(c.name, c.table, c.offset, c.sequencer, c.createdAt); }
    void pass(ChannelStatus& s)
    {
        (*this)(s.code, s.offset, s.rowsInserted, s.rowsRejected, s.latencyMs, s.lastError);
    }
    void pass(RowError& e) { (*this)(e.message, e.offset, e.at); }
    void pass(Rhythm& r) { (*this)(r.gaps, r.steadyFor, r.pauses); }
    void pass(Event& e) { (*this)(e.at, e.urgency, e.text); }
    void pass(Alert& a) { (*this)(a.urgency, a.told, a.worsenedAt, a.troubledAt); }

    template <typename Value>
    void pass(std::optional<Value>& optional)
    {
        bool present = optional.has_value();
        Value value = optional.value_or(Value());
        (*this)(present, value);
        optional = present ? std::optional(value) : std::nullopt;
    }

    template <typename Item>
    void pass(QList<Item>& items)
    {
        passSize(items);
        for (Item& item : items) {
            pass(item);
        }
    }

    void pass(auto& plain) { m_reading ? m_stream >> plain : m_stream << plain; }

    // Points are most of a record, and through the stream they would take seconds for a large account. So
    // they are packed into one block, little-endian, which is also what 0.2.0 stored.
    void pass(QList<Series::Point>& points)
    {
        passSize(points);
        QByteArray block(points.size() * qsizetype(sizeof(qint64) + 4 * sizeof(float)), '\0');
        char* next = block.data();
        if (m_reading && m_stream.readRawData(next, int(block.size())) != block.size()) {
            m_stream.setStatus(QDataStream::ReadPastEnd);
        }
        const auto passField = [&]<typename Number>(Number& field) {
            char* const bytes = std::exchange(next, next + sizeof(Number));
            m_reading ? void(field = qFromLittleEndian<Number>(bytes)) : qToLittleEndian(field, bytes);
        };
        for (Series::Point& point : points) {
            passField(point.at);
            for (float* field : {&point.seconds, &point.inserted, &point.rejected, &point.latencyMs}) {
                passField(*field);
            }
        }
        if (!m_reading) {
            m_stream.writeRawData(block.constData(), int(block.size()));
        }
    }

    void passSize(auto& items)
    {
        auto size = quint8(items.size()); // no list in a record is longer
        pass(size);
        if (m_reading) {
            items.resize(size);
        }
    }

    QDataStream m_stream;
    bool m_reading;
};

} // namespace

Result<ChannelStore> ChannelStore::open(const QString& account, Time now)
{
    TRY_LET(local,
            LocalStore::open("channels.sqlite",
                             {"CREATE TABLE records (account TEXT, key TEXT, layout INT, saved INT, "
                              "data BLOB, PRIMARY KEY (account, key))",
                              "CREATE TABLE choices (account TEXT, key TEXT, rhythm INT, muted_until INT, "
                              "acknowledged INT, PRIMARY KEY (account, key))"}));
    TRY(local->run("DELETE FROM records WHERE saved < ? OR layout <> ?", {now - keptFor, recordLayout}));
    TRY(local->run("DELETE FROM choices WHERE rhythm = 0 AND MAX(muted_until, acknowledged) < ?",
                   {now - keptFor}));
    ChannelStore store;
    store.m_store = std::move(local);
    store.m_account = account;
    return store;
}

QString ChannelStore::accountKey(const Connection& connection)
{
    const Identity& identity = connection.identity();
    return QStringList{connection.profile().url().value_or(QUrl()).authority(), identity.account,
                       identity.role}
        .join('\n');
}

Result<QList<Record>> ChannelStore::records()
{
    TRY_LET(rows, m_store->run("SELECT data FROM records WHERE account = ?", {m_account}));
    QList<Record> records;
    while (rows.next()) {
        QByteArray bytes = rows.value(0).toByteArray();
        Archive archive(bytes, QIODevice::ReadOnly);
        Record record;
        archive(record);
        if (archive.intact()) {
            records.append(std::move(record));
        }
    }
    return records;
}

Status ChannelStore::save(const QList<const Record*>& records, Time now)
{
    return m_store->transaction([&]() -> Status {
        for (const Record* stored : records) {
            QByteArray bytes;
            Record record = *stored;
            Archive(bytes, QIODevice::WriteOnly)(record);
            TRY(m_store->run("REPLACE INTO records VALUES (?, ?, ?, ?, ?)",
                             {m_account, record.key(), recordLayout, now, bytes}));
        }
        return {};
    });
}

Status ChannelStore::forget(const QStringList& keys)
{
    for (const QString& key : keys) {
        TRY(m_store->run("DELETE FROM records WHERE account = ? AND key = ?", {m_account, key}));
    }
    return {};
}

Result<Choices> ChannelStore::choices()
{
    TRY_LET(rows, m_store->run("SELECT key, rhythm, muted_until, acknowledged FROM choices WHERE account = ?",
                               {m_account}));
    Choices choices;
    while (rows.next()) {
        choices.insert(rows.value(0).toString(),
                       {rows.value(1).toLongLong(), rows.value(2).toLongLong(), rows.value(3).toLongLong()});
    }
    return choices;
}

Status ChannelStore::saveChoices(const Choices& changed)
{
    return m_store->transaction([&]() -> Status {
        for (const auto& [key, choice] : changed.asKeyValueRange()) {
            TRY(m_store->run("REPLACE INTO choices VALUES (?, ?, ?, ?, ?)",
                             {m_account, key, choice.rhythm, choice.mutedUntil, choice.acknowledgedAt}));
        }
        return {};
    });
}

} // namespace snowdesk::streaming
