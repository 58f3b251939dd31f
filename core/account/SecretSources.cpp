#include "core/account/SecretSources.h"

#include "core/account/ChannelsSignIn.h"
#include "core/account/ProfileSettings.h"

#include <QFile>
#include <QRegularExpression>

namespace snowdesk {
namespace {

Error namesNoFile(const Profile& profile, const QString& key)
{
    return {QString("The %1 of the connection %2 names no file that exists.").arg(key, profile.name),
            QString("It takes a path, not the %1 itself, which is why it is not shown.")
                .arg(key.contains("token") ? "token" : "key"),
            profile.place};
}

} // namespace

bool isSecretVariable(const QString& name, const QString& value)
{
    static const QRegularExpression secretName(
        R"(PASSW(OR)?D|PASSPHRASE|PASSCODE|PRIV(ATE)?_?KEY|APIKEY|CREDENTIAL|WEBHOOK|(SECRET|TOKEN)S?(?![A-Z])|)"
        R"([_.](PWD|PASS|PAT|KEY|JWT|AUTH)(?![A-Z]))");
    static const QRegularExpression objectName(R"(_(NAME|SCHEMA|STAGE|PACKAGE|APP|APPLICATION)\z)");
    static const QRegularExpression secretValue(
        R"(://[^/\s]*:[^/\s]*@|PRIVATE KEY|\beyJ[\w-]+\.eyJ|\AMII\S{60})");
    const QString upper = name.toUpper();
    return (upper.contains(secretName) && !upper.contains(objectName)) || value.contains(secretValue);
}

bool isSnowflakeSecretVariable(const QString& name, const QString& value)
{
    static const QRegularExpression snowflakes(R"(SNOW(FLAKE|SQL|DESK)|\ASF_|\APRIVATE_KEY_PASSPHRASE\z)",
                                               QRegularExpression::CaseInsensitiveOption);
    return name.contains(snowflakes) && isSecretVariable(name, value);
}

Result<QString> secretFileOf(const Profile& profile, const QString& key)
{
    if (const QString path = profile.value(key); QFile::exists(path)) {
        return path;
    }
    // A sign-in for channels has their settings under the plain keys too.
    const bool forChannels = profile.values.contains(channelsPrefix + key) &&
                             expandedPath(profile.value(channelsPrefix + key)) == profile.value(key);
    return fail(namesNoFile(profile, forChannels ? channelsPrefix + key : key));
}

Status checkNoSecretIsPasted(const Profile& profile)
{
    static const QRegularExpression secret(R"(PRIVATE KEY|[A-Za-z0-9+]{32}|eyJ[\w-]+\.|ver:\d)");
    for (const auto& [key, value] : profile.values.asKeyValueRange()) {
        const bool forFile = key.endsWith("private_key_file") || key.endsWith("token_file_path");
        if (forFile && value.contains(secret) && !QFile::exists(value)) {
            return fail(namesNoFile(profile, key));
        }
    }
    return {};
}

} // namespace snowdesk
