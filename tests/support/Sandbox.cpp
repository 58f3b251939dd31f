#include "tests/support/Sandbox.h"

#include "core/base/Files.h"
#include "core/base/Json.h"

#include <QTest>

#include <httplib.h>

#include <csignal>

namespace snowdesk::test {
namespace {

void stop(QProcess& sandbox)
{
    sandbox.kill();
    sandbox.waitForFinished();
    // To a test that expects a failure, a sandbox that has crashed looks like one.
    if (sandbox.exitCode() != SIGKILL) {
        qFatal("snowdesk-sandbox ended by itself, with status %d", sandbox.exitCode());
    }
}

} // namespace

Sandbox::Sandbox(const QStringList& arguments)
    : m_arguments(arguments), m_formerHome(qgetenv("SNOWFLAKE_HOME"))
{
    start();
    qputenv("SNOWFLAKE_HOME", dir().toUtf8());
}

Sandbox::~Sandbox()
{
    qputenv("SNOWFLAKE_HOME", m_formerHome);
    stop(m_process);
}

void Sandbox::start()
{
    m_process.setProcessChannelMode(QProcess::ForwardedErrorChannel);
    m_process.start(SNOWDESK_BIN_DIR "/snowdesk-sandbox",
                    QStringList{"--dir", dir(), "--exit-with-stdin"} + m_arguments);
    while (!m_process.canReadLine()) {
        if (!m_process.waitForReadyRead(120'000)) {
            qFatal("snowdesk-sandbox did not start: %s", qPrintable(m_process.errorString()));
        }
    }
    m_url = QString(m_process.readLine()).section(' ', 1).trimmed();
}

void Sandbox::restart()
{
    stop(m_process);
    start();
}

QByteArray Sandbox::control(const QString& name, const QByteArray& json) const
{
    httplib::Client client(m_url.toStdString());
    client.set_tcp_nodelay(true);
    client.set_read_timeout(std::chrono::minutes(1));
    client.set_bearer_token_auth(readFile(m_folder.filePath("token"), megabyte).value_or("").toStdString());
    const httplib::Result reply =
        client.Post("/sandbox/" + name.toStdString(), json.toStdString(), "application/json");
    const QByteArray body = reply ? QByteArray::fromStdString(reply->body) : "{}";
    if (!reply || reply->status != 200) {
        QTest::qFail("The sandbox refused " + name.toUtf8() + ' ' + json + ": " + body, __FILE__, __LINE__);
    }
    return body;
}

QByteArray Sandbox::sql(const QString& text) const
{
    return control("sql", toBytes({{"text", text}}));
}

qint64 Sandbox::counter(const char* name) const
{
    return Json::parse(control("counters").toStdString()).at(name);
}

} // namespace snowdesk::test
