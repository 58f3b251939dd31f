#include "core/base/Files.h"
#include "core/base/Json.h"
#include "core/streaming/Discovery.h"
#include "tests/bench/window/Driver.h"
#include "ui/channels/ChannelsPage.h"

#include <QAbstractItemView>
#include <QTest>

#include <httplib.h>

#include <cstdio>

namespace snowdesk::bench {
namespace {

using Batch = std::pair<sql::ObjectName, QStringList>;

Profile sandboxProfile()
{
    return Profiles::read(snowflakeHome()).value().find({}).value();
}

QList<Batch> batchesOf(const streaming::Discovery& discovery, qsizetype size)
{
    QList<Batch> batches;
    for (const streaming::ChannelListing& listing : discovery.listings) {
        for (qsizetype index = 0; index < listing.channels.size() && !listing.parent.classic; ++index) {
            if (index % size == 0) {
                batches.append({listing.parent.name, {}});
            }
            batches.last().second.append(listing.channels[index].name);
        }
    }
    return batches;
}

double secondsToRead(streaming::StatusClient& client, const QList<Batch>& batches)
{
    QElapsedTimer elapsed;
    elapsed.start();
    QEventLoop loop;
    qsizetype left = batches.size();
    for (const auto& [pipe, names] : batches) {
        client.read(pipe, names, [&](const streaming::StatusClient::Reading& reading) {
            if (!reading.statuses) {
                qFatal("%s", qPrintable(reading.statuses.error().text()));
            }
            if (--left == 0) {
                loop.quit();
            }
        });
    }
    loop.exec();
    return double(elapsed.elapsed()) / 1000;
}

void breakChannel(const streaming::ChannelState& channel)
{
    const QByteArray token = readFile(snowflakeHome() + "/token", megabyte).value().trimmed();
    httplib::Client sandbox("127.0.0.1", sandboxProfile().value("port").toInt());
    sandbox.set_bearer_token_auth(token.toStdString());
    sandbox.Post(
        "/sandbox/channel",
        Json{{"pipe", channel.pipe}, {"name", channel.name}, {"status", "ERR_CHANNEL_MUST_BE_REOPENED"}}
            .dump(),
        "application/json");
}

} // namespace

void timeSweep()
{
    const auto connection = Connection::open(sandboxProfile()).value();
    const streaming::Discovery discovery = streaming::discover(*connection).value();
    const QList<Batch> calls = batchesOf(discovery, 100);
    streaming::StatusClient client(connection->profile());
    secondsToRead(client, calls.first(1)); // gets the token, which both ways then reuse
    const double sweep = secondsToRead(client, batchesOf(discovery, 1000000));
    double sequence = 0;
    for (const Batch& call : calls) {
        sequence += secondsToRead(client, {call});
    }
    std::printf("{\"sweep\": %.3f, \"sequence\": %.3f}\n", sweep, sequence);
}

void timeFault(const QString& project)
{
    Driver driver;
    driver.window.show();
    driver.window.openProject(project, "sandbox");
    driver.waitUntil([&] { return driver.window.document().account.connection() != nullptr; });
    driver.window.document().channels.setWanted(true);
    driver.click("goToChannels");
    driver.waitForRows("channelTable");
    const QAbstractItemModel* shown = driver.find<QAbstractItemView>("channelTable")->model();
    const auto invalidRowsAtTop = [shown] {
        int count = 0;
        while (shown->index(count, 1).data().toString().compare("invalid", Qt::CaseInsensitive) == 0) {
            ++count;
        }
        return count;
    };
    qint64 worst = 0;
    for (int broken = 1; broken <= 5; ++broken) {
        QTest::qWait(430 * broken); // a different moment of the polling cycle each time
        QElapsedTimer elapsed;
        elapsed.start();
        breakChannel(
            driver.find<ui::ChannelsPage>("channelsPage")->channels().value(qsizetype(1000) * broken));
        driver.waitUntil([&] { return invalidRowsAtTop() == broken; });
        worst = std::max(worst, elapsed.elapsed());
    }
    std::printf("%.3f\n", double(worst) / 1000);
}

} // namespace snowdesk::bench
