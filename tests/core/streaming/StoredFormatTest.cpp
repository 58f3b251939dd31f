#include "core/base/Files.h"
#include "core/streaming/ChannelStore.h"
#include "tests/support/Generators.h"
#include "tests/support/Test.h"

#include <QDir>

#include <bit>
#include <cmath>

using namespace snowdesk;
using namespace snowdesk::streaming;

namespace {

constexpr Time storedAt = 20'000 * oneDay;

// channels-0.2.0.sqlite is the file that release 0.2.0 (30f4bec) wrote for these records. Never write it
// anew.
QList<Record> recordsOfRelease020()
{
    Record full{{{"DB", "my schema", "表"}, true},
                {"FULL 😀", {"DB", "S", "T"}, "offset 1", 2, storedAt - 3}};
    full.track = {.sampledAt = storedAt - 4,
                  .step = 5,
                  .status = {"SUCCESS", "offset 6", 1LL << 40, 8, 9, {"Bad row", "offset 10", storedAt - 11}},
                  .sequencer = 12,
                  .goneAt = storedAt - 13,
                  .silentSince = storedAt - 14,
                  .progressSeen = false,
                  .moving = true,
                  .rhythm = {{15, 16}, 17, true},
                  .rejectedAt = storedAt - 18,
                  .invalidations = 19,
                  .reopens = {20, 21, 22},
                  .rewoundAt = storedAt - 23,
                  .rewoundFrom = "offset 24",
                  .fallsInARow = 25};
    for (int point = 0; point < 70; ++point) {
        full.series.add({storedAt + point * oneMinute, 60, float(point) + 0.5F, point % 2 ? NAN : 26, 27});
    }
    full.events = {
        {28, Urgency::Fine, "Flowing."}, {29, Urgency::Warning, {}}, {30, Urgency::Failure, "Invalid."}};
    full.alert = {Urgency::Failure, 0x405, 31, 32};
    full.health = Health::Flowing;
    full.urgency = Urgency::Warning;
    return {{{{"DB", "S", "PIPE"}}, {"BLANK"}}, full};
}

// Every stored field, listed apart from the store's own list.
QString storedFields(const Record& record)
{
    QString text;
    QDebug out(&text);
    const auto add = [&](const auto&... values) { (out << ... << values); };
    const auto known = [](const auto& value) { return value ? QString::number(qint64(*value)) : "unknown"; };
    const ListedChannel& listed = record.listed;
    add(record.key(), listed.table.sql(), listed.offset, known(listed.sequencer), known(listed.createdAt));
    const Track& track = record.track;
    const ChannelStatus& status = track.status;
    add(track.sampledAt, track.step, known(track.sequencer), known(track.goneAt), track.silentSince,
        track.progressSeen, track.moving, track.rhythm.gaps, track.rhythm.steadyFor, track.rhythm.pauses,
        known(track.rejectedAt), track.invalidations, track.reopens, known(track.rewoundAt),
        track.rewoundFrom, track.fallsInARow);
    add(status.code, status.offset, known(status.rowsInserted), known(status.rowsRejected),
        known(status.latencyMs), status.lastError.message, status.lastError.offset,
        known(status.lastError.at));
    for (const QList<Series::Point>& level : record.series.levels) {
        add(level.size());
        for (const auto& [at, seconds, inserted, rejected, latencyMs] : level) {
            add(at);
            for (const float number : {seconds, inserted, rejected, latencyMs}) {
                add(std::isnan(number) ? -1 : qint64(std::bit_cast<quint32>(number)));
            }
        }
    }
    for (const Event& event : record.events) {
        add(event.at, int(event.urgency), event.text);
    }
    add(int(record.alert.urgency), record.alert.told, record.alert.worsenedAt, record.alert.troubledAt,
        known(record.health), int(record.urgency));
    return text;
}

Record arbitraryRecord()
{
    const auto text = [] { return *test::awkwardText(); };
    const auto number = [] { return *rc::gen::arbitrary<qint64>(); };
    const auto flag = [] { return *rc::gen::arbitrary<bool>(); };
    const auto count = [&] { return flag() ? Count(number()) : std::nullopt; };
    const auto amount = [&] { return flag() ? *rc::gen::arbitrary<float>() : NAN; };
    const auto urgency = [] { return Urgency(*rc::gen::inRange(0, 3)); };
    const auto listOf = [](qsizetype longest, const auto& make) {
        QList<decltype(make())> items(*rc::gen::inRange<qsizetype>(0, longest + 1));
        std::ranges::generate(items, make);
        return items;
    };
    Record record{{{text(), text(), text()}, flag()},
                  {text(), {text(), text(), text()}, text(), count(), count()}};
    const ChannelStatus status{text(), text(), count(), count(), count(), {text(), text(), count()}};
    const Rhythm rhythm{listOf(30, number), number(), flag()};
    record.track = {number(), number(), status,  count(), count(),  number(),
                    flag(),   flag(),   rhythm,  count(), number(), listOf(20, number),
                    count(),  text(),   number()};
    for (size_t level = 0; level < Series::resolutions.size(); ++level) {
        record.series.levels[level] = listOf(Series::resolutions[level].points, [&] {
            return Series::Point{number(), amount(), amount(), amount(), amount()};
        });
    }
    record.events = listOf(40, [&] { return Event{number(), urgency(), text()}; });
    record.alert = {urgency(), *rc::gen::arbitrary<quint32>(), number(), number()};
    record.health =
        flag() ? std::optional(Health(*rc::gen::inRange(0, int(Health::Flowing) + 1))) : std::nullopt;
    record.urgency = urgency();
    return record;
}

} // namespace

class StoredFormatTest : public QObject {
    Q_OBJECT

    const QByteArray m_dataHome = qgetenv("XDG_DATA_HOME");

private slots:
    // The old file needs a folder that no other test has open.
    void initTestCase() { qputenv("XDG_DATA_HOME", m_dataHome + "/stored-format"); }
    void cleanupTestCase() { qputenv("XDG_DATA_HOME", m_dataHome); }

    void opensAllThatRelease020Stored()
    {
        QVERIFY(QDir().mkpath(dataPath({})));
        QVERIFY(QFile::copy(QFINDTESTDATA("channels-0.2.0.sqlite"), dataPath("channels.sqlite")));
        auto store = ChannelStore::open("account", storedAt + oneDay);
        VERIFY_OK(store);
        const QList<Record> expected = recordsOfRelease020();
        const QList<Record> opened = store->records().value();
        QCOMPARE(opened.size(), expected.size());
        for (qsizetype index = 0; index < opened.size(); ++index) {
            QCOMPARE(storedFields(opened[index]), storedFields(expected[index]));
        }
        const auto [rhythm, mutedUntil, acknowledgedAt] = store->choices()->value(expected.last().key());
        QCOMPARE((QList{rhythm, mutedUntil, acknowledgedAt}), (QList{oneHour, storedAt + 1, storedAt + 2}));
    }

    void anyRecordComesBackAsItWasSaved()
    {
        ChannelStore store = ChannelStore::open("round trip", storedAt).value();
        QVERIFY(rc::check([&] {
            const Record record = arbitraryRecord();
            RC_ASSERT(store.save({&record}, storedAt).has_value());
            const QList<Record> opened = store.records().value();
            RC_ASSERT(store.forget({record.key()}).has_value());
            RC_ASSERT(opened.size() == 1);
            RC_ASSERT(storedFields(opened.first()).toStdString() == storedFields(record).toStdString());
        }));
    }
};

SNOWDESK_TEST(StoredFormatTest);
#include "StoredFormatTest.moc"
