#include "app/sandbox/Home.h"

#include "app/sandbox/catalog/Channels.h"
#include "core/base/Files.h"
#include "core/base/Json.h"

#include <QDir>

#include <fcntl.h>
#include <sys/file.h>

namespace snowdesk::sandbox {
namespace {

const QString stateFile = "state/sandbox.json";
const QString journalFile = "state/journal.jsonl";
const QString keyFile = "key.p8";

// Held until the process ends, however it ends.
bool lockFolder(const QString& folder)
{
    return flock(::open(QFile::encodeName(folder), O_RDONLY | O_CLOEXEC), LOCK_EX | LOCK_NB) == 0;
}

// JSON's strings and integers are also TOML's.
QByteArray tomlTable(const QByteArray& name, const QList<std::pair<const char*, Json>>& members)
{
    QByteArray text = '[' + name + "]\n";
    for (const auto& [key, value] : members) {
        text += key + (" = " + toBytes(value)) + '\n';
    }
    return text;
}

} // namespace

Result<Home> Home::open(const QString& folder, const Scale& scale)
{
    Home home;
    home.m_folder = QDir(folder).absolutePath();
    home.m_scale = scale;
    // The profile and the project are overwritten when a sandbox is made, so they must not be anyone's own.
    const QDir directory(home.m_folder);
    for (const char* name : {"connections.toml", "config.toml", "project", "key.p8", "token"}) {
        if (directory.exists(name) && !directory.exists(journalFile)) {
            return fail(QString("This folder is not a sandbox's, and already holds %1.").arg(name),
                        "Give --dir a new or empty folder.", {home.m_folder});
        }
    }
    if (!directory.mkpath("state")) {
        return fail("The folder cannot be created.", {}, {home.m_folder});
    }
    if (!lockFolder(home.path("state"))) {
        return fail("Another sandbox is running in this folder.", {}, {home.m_folder});
    }
    TRY(directory.exists(stateFile) ? home.readState(scale) : writeFile(home.path(journalFile), {}));
    return home;
}

Status Home::readState(const Scale& wanted)
{
    TRY_LET(bytes, readFile(path(stateFile), megabyte));
    TRY_LET(state, parseJson(bytes, path(stateFile)));
    const Properties values = propertiesOf(state);
    const auto count = [&](const char* key) {
        return values[key].isEmpty() ? std::optional<int>() : values[key].toInt();
    };
    m_isNew = false;
    m_scale = {count("objects"), count("channels")};
    m_created = values["created"].toLongLong();
    m_port = values["port"].toInt();
    m_password = values.value("password", m_password);
    m_accessToken = values.value("accessToken", m_accessToken);
    if (wanted != Scale() && wanted != m_scale) {
        return fail("This sandbox was made with other --objects or --channels.",
                    "Leave them out, or give --dir a new folder.", {m_folder});
    }
    return {};
}

Result<Credentials> Home::credentials() const
{
    if (m_isNew) {
        TRY(writeFile(path(keyFile), KeyPair::generate().privatePem()));
    }
    TRY_LET(pem, readFile(path(keyFile), megabyte));
    TRY_LET(key, KeyPair::read(pem));
    return Credentials{m_password, m_accessToken, key};
}

Status Home::load(Account& account) const
{
    account.folder = path("state");
    addGenerated(account.catalog, m_scale, m_created);
    TRY(account.catalog.open(path(journalFile)));
    return m_isNew ? createDemo(account, m_scale, path("project")) : Status();
}

Status Home::publish(const Service& service, const QString& driver) const
{
    TRY(writeFile(path("connections.toml"), tomlTable("sandbox", {{"account", accountName},
                                                                  {"user", userName},
                                                                  {"password", m_password},
                                                                  {"authenticator", "SNOWFLAKE_JWT"},
                                                                  {"private_key_file", path(keyFile)},
                                                                  {"host", "127.0.0.1"},
                                                                  {"port", service.port},
                                                                  {"protocol", "http"},
                                                                  {"role", defaultRole},
                                                                  {"warehouse", defaultWarehouse},
                                                                  {"odbc_driver", driver}})));
    if (m_isNew) {
        TRY(writeFile(path("config.toml"), "default_connection_name = \"sandbox\"\n"));
        TRY(writeFile(path("token"), m_accessToken.toUtf8()));
    }
    const auto count = [](const std::optional<int>& value) { return value ? Json(*value) : Json(); };
    return writeFile(path(stateFile), toBytes({{"objects", count(m_scale.objects)},
                                               {"channels", count(m_scale.channels)},
                                               {"created", m_created},
                                               {"port", service.port},
                                               {"password", m_password},
                                               {"accessToken", m_accessToken}},
                                              2));
}

} // namespace snowdesk::sandbox
