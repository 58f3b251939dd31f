#include "app/sandbox/driver/Link.h"

#include "app/sandbox/driver/Transfers.h"
#include "app/sandbox/keys/Keys.h"
#include "core/base/Files.h"

#include <QDateTime>
#include <QSet>
#include <QUrl>

#include <httplib.h>

namespace snowdesk::sandbox::driver {
namespace {

// Worded, and numbered or not, as Snowflake's open-source driver does.
tl::unexpected<Error> refusal(Json& reply, bool signingIn)
{
    const int code = textAt(reply, "code").toInt();
    const auto traced = [](const QString& message, const QString& cause) -> QString {
        return message + "\nerror trace:\n  0: " + cause + "\n      at Link.cpp";
    };
    const QString message = textAt(reply, "message");
    if (signingIn) {
        return failWith("28000",
                        traced("Failed to login",
                               QString("Login error: %1, code: %2").arg(message, QString::number(code))),
                        code);
    }
    if (code == 390114) {
        return failWith("28000", traced("Master token expired", "Master token expired"));
    }
    return failWith(code == 604 ? "HY008" : textAt(reply["data"], "sqlState"), traced(message, message),
                    code);
}

bool givesRows(int statementTypeId)
{
    static const QSet<int> types = {0x1000, 0x2000, 0x4400, 0x4500, 0x4701, 0x7103, 0x9000};
    return types.contains(statementTypeId);
}

Result<QString> keyPairToken(const Settings& settings)
{
    const bool inFile = settings.contains("PRIV_KEY_FILE");
    TRY_LET(bytes, inFile ? readFile(settings["PRIV_KEY_FILE"], megabyte)
                          : QByteArray::fromBase64(settings["PRIV_KEY_BASE64"].toUtf8()));
    TRY_LET(key, KeyPair::read(bytes, settings[inFile ? "PRIV_KEY_FILE_PWD" : "PRIV_KEY_PWD"].toUtf8()));
    return key.sign((settings["ACCOUNT"].section('.', 0, 0) + '.' + settings["UID"]).toUpper(),
                    std::chrono::minutes(1));
}

QString loginPath(const Settings& settings)
{
    const auto encoded = [&](const char* key) { return QString(QUrl::toPercentEncoding(settings[key])); };
    return "/session/v1/login-request?roleName=" + encoded("ROLE") + "&warehouse=" + encoded("WAREHOUSE") +
           "&databaseName=" + encoded("DATABASE") + "&schemaName=" + encoded("SCHEMA");
}

std::optional<QString> cellText(const Json& cell, const ResultColumn& column)
{
    if (cell.is_null()) {
        return std::nullopt;
    }
    QString text = cell.get<QString>();
    if (column.type == u"timestamp_ltz") {
        return QDateTime::fromMSecsSinceEpoch(text.remove('.').toLongLong(), Qt::UTC)
            .toString(Qt::ISODateWithMs)
            .replace('T', ' ')
            .chopped(1);
    }
    return text;
}

Table readTable(const Json& data)
{
    Table table;
    for (const Json& column : data.at("rowtype")) {
        table.columns.append({textAt(column, "name"), textAt(column, "type")});
    }
    for (const Json& cells : data.at("rowset")) {
        auto& row = table.rows.emplace_back();
        for (const ResultColumn& column : std::as_const(table.columns)) {
            row.append(cellText(cells.at(row.size()), column));
        }
    }
    return table;
}

Result<Table> readResult(const Json& data)
{
    const QString command = textAt(data, "command");
    if (command.isEmpty()) {
        return givesRows(data.at("statementTypeId")) ? readTable(data) : Table();
    }
    const QString stage = textAt(data.at("stageInfo"), "location");
    const auto sources = data.at("src_locations").get<QStringList>();
    return command == "UPLOAD"
               ? upload(sources.value(0), stage, data.at("autoCompress"), data.at("overwrite"))
               : download(stage, sources, textAt(data, "localLocation"));
}

} // namespace

Link::Link() = default;
Link::~Link() = default;

std::unique_ptr<httplib::Client> Link::takeClient()
{
    if (const std::scoped_lock lock(m_mutex); !m_idleClients.empty()) {
        auto idle = std::move(m_idleClients.back());
        m_idleClients.pop_back();
        return idle;
    }
    auto client = std::make_unique<httplib::Client>("127.0.0.1", m_port);
    client->set_keep_alive(true);
    client->set_tcp_nodelay(true);
    client->set_url_encode(false);
    client->set_read_timeout(std::chrono::hours(24));
    return client;
}

Result<Json> Link::post(const QString& path, const Json& body)
{
    auto client = takeClient();
    const httplib::Headers headers = {{"Authorization", "Snowflake Token=\"" + m_token.toStdString() + '"'}};
    const httplib::Result response =
        client->Post(path.toStdString(), headers, toBytes(body).toStdString(), "application/json");
    if (!response) {
        return m_token.isEmpty() ? failWith("08001", "The server cannot be reached.")
                                 : failWith("08S01", "The connection to the server was lost.");
    }
    {
        const std::scoped_lock lock(m_mutex);
        m_idleClients.push_back(std::move(client));
    }
    Json reply = Json::parse(response->body, nullptr, false);
    if (response->status != 200 || !reply.is_object()) {
        return failWith("HY000", QString("The server answered with HTTP status %1.").arg(response->status));
    }
    if (reply["success"] != true) {
        return refusal(reply, m_token.isEmpty());
    }
    return std::move(reply["data"]);
}

Status Link::open(const Settings& settings)
{
    if (settings["SERVER"] != "127.0.0.1" && settings["SERVER"] != "localhost") {
        return failWith("08001", "The sandbox's driver connects to 127.0.0.1 only.");
    }
    if (settings["SSL"].toLower() != "off") {
        return failWith("08001", "The sandbox speaks plain HTTP: set SSL=off.");
    }
    // The HTTP library writes to sockets without MSG_NOSIGNAL, and a lost server must not end the
    // application.
    std::signal(SIGPIPE, SIG_IGN);
    m_port = settings["PORT"].toInt();

    const QString method = settings["AUTHENTICATOR"].toUpper();
    const Result<QString> token = method == "SNOWFLAKE_JWT" ? keyPairToken(settings) : settings["TOKEN"];
    if (!token) {
        return failWith("28000", token.error().text());
    }
    const Json login = {{"ACCOUNT_NAME", settings["ACCOUNT"].section('.', 0, 0)},
                        {"LOGIN_NAME", settings["UID"]},
                        {"PASSWORD", settings["PWD"]},
                        {"AUTHENTICATOR", method},
                        {"TOKEN", *token}};
    TRY_LET(data, post(loginPath(settings), {{"data", login}}));
    m_token = textAt(data, "token");
    return {};
}

void Link::close()
{
    std::ignore = post("/session?delete=true", Json::object());
    m_idleClients.clear();
    m_token.clear();
}

Result<Table> Link::execute(const QString& text, const QString& requestId)
{
    TRY_LET(data, post("/queries/v1/query-request?requestId=" + requestId, {{"sqlText", text}}));
    try {
        return readResult(data);
    } catch (const Json::exception& error) {
        return failWith("HY000", QString("The server's reply is malformed: %1").arg(error.what()));
    }
}

Status Link::abort(const QString& requestId)
{
    TRY(post("/queries/v1/abort-request", {{"requestId", requestId}}));
    return {};
}

} // namespace snowdesk::sandbox::driver
