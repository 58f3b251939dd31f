#include "core/account/Secrets.h"

#include "core/base/Files.h"
#include "core/platform/Platform.h"

#include <qt6keychain/keychain.h>

namespace snowdesk {
namespace {

bool keyIsEncrypted(const Profile& profile)
{
    const QByteArray raw = profile.value("private_key_raw").toUtf8();
    return (raw.isEmpty() ? readFile(profile.value("private_key_file"), megabyte).value_or(QByteArray())
                          : raw)
        .contains("ENCRYPTED");
}

template <typename Job>
Job* keychainJob(const Profile& profile, const QString& key)
{
    auto* job = new Job("Snowdesk");
    job->setKey(
        QStringList{profile.url().value_or(QUrl()).authority(), profile.value("user").toUpper(), key}.join(
            '/'));
    return job;
}

} // namespace

std::optional<Secret> neededSecret(const Profile& profile)
{
    const QString method = profile.authenticator();
    if (method == u"snowflake_jwt") {
        return keyIsEncrypted(profile) ? std::optional(Secret{"private_key_file_pwd", "Key passphrase"})
                                       : std::nullopt;
    }
    if (method == u"oauth" || method == u"programmatic_access_token") {
        const bool suppliedOtherwise =
            profile.values.contains("token_file_path") || profile.values.contains("password");
        return suppliedOtherwise ? std::nullopt : std::optional(Secret{"token", "Token"});
    }
    if (method == u"oauth_client_credentials") {
        return Secret{"oauth_client_secret", "Client secret"};
    }
    if (method == u"externalbrowser" || method == u"oauth_authorization_code" ||
        method == u"workload_identity") {
        return std::nullopt;
    }
    return Secret{"password", "Password"};
}

const QStringList& secretKeys()
{
    static const QStringList keys = {"password",
                                     "token",
                                     "passcode",
                                     "private_key_file_pwd",
                                     "private_key_raw",
                                     "oauth_client_secret",
                                     "proxy_password",
                                     "channels_token",
                                     "channels_private_key_file_pwd",
                                     "channels_private_key_raw"};
    return keys;
}

bool keychain::available()
{
    return platform::hasDesktopServices();
}

void keychain::find(const Profile& profile, const QString& key, QObject* owner,
                    const std::function<void(const QString&)>& done)
{
    if (!available()) {
        QMetaObject::invokeMethod(owner, [done] { done({}); }, Qt::QueuedConnection);
        return;
    }
    auto* job = keychainJob<QKeychain::ReadPasswordJob>(profile, key);
    QObject::connect(job, &QKeychain::Job::finished, owner, [job, done] { done(job->textData()); });
    job->start();
}

void keychain::keep(const Profile& profile, const QString& key, QObject* owner,
                    const std::function<void(const Status&)>& done)
{
    auto* job = keychainJob<QKeychain::WritePasswordJob>(profile, key);
    job->setTextData(profile.value(key));
    QObject::connect(job, &QKeychain::Job::finished, owner, [job, done] {
        done(job->error() == QKeychain::NoError
                 ? Status()
                 : fail("The keychain did not keep the secret: " + job->errorString() + '.',
                        "You will be asked for it next time."));
    });
    job->start();
}

} // namespace snowdesk
