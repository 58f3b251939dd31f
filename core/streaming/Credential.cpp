#include "core/streaming/Credential.h"

#include "core/account/ChannelsSignIn.h"
#include "core/account/SecretSources.h"
#include "core/base/Files.h"
#include "core/sql/Names.h"
#include "core/streaming/KeyPair.h"

#include <QRegularExpression>

namespace snowdesk::streaming {
namespace {

bool hasKeyPair(const Profile& signIn)
{
    return signIn.values.contains("private_key_file") || signIn.values.contains("private_key_raw");
}

Result<QByteArray> readAccessToken(const Profile& signIn)
{
    static const QRegularExpression fitsInHeader(R"(\A[!-~]{1,16000}\z)");
    TRY_LET(path,
            signIn.value("token_file_path").isEmpty() ? QString() : secretFileOf(signIn, "token_file_path"));
    TRY_LET(token, path.isEmpty() ? Result<QString>(signIn.values.value("token", signIn.value("password")))
                                  : readText(path, megabyte));
    if (!fitsInHeader.match(token.trimmed()).hasMatch()) {
        return fail(QString("The token of the connection %1 is not one line of text without spaces.")
                        .arg(signIn.name),
                    "Copy it again.", path.isEmpty() ? signIn.place : Place{path});
    }
    return token.trimmed().toLatin1();
}

QByteArray formField(const QByteArray& name, const QString& value)
{
    return name + '=' + QUrl::toPercentEncoding(value);
}

} // namespace

Result<Credential> Credential::of(const Profile& connection)
{
    if (!hasCredential(connection)) {
        return fail(noCredential());
    }
    if (const std::optional<Secret> missing = missingChannelsSecret(connection)) {
        return fail(QString("The connection %1 needs its %2 for channels.")
                        .arg(connection.name, missing->title.toLower()),
                    QString("Enter it on the Channels page, or set SNOWFLAKE_CONNECTIONS_%1_%2.")
                        .arg(connection.name.toUpper(), missing->key.toUpper()));
    }
    const Profile signIn = channelsSignIn(connection);
    // A scope spells the role as it is stored.
    const QString written = signIn.value("role");
    const QString role = sql::parseName(written).value_or(QStringList{written}).value(0);
    if (hasKeyPair(signIn)) {
        TRY_LET(jwt, signJwt(signIn));
        return Credential{jwt, "KEYPAIR_JWT",
                          formField("grant_type", "urn:ietf:params:oauth:grant-type:jwt-bearer"), role};
    }
    TRY_LET(token, readAccessToken(signIn));
    const bool oauth = signIn.authenticator() == u"oauth";
    return Credential{
        token, oauth ? "OAUTH" : "PROGRAMMATIC_ACCESS_TOKEN",
        formField("grant_type", "urn:ietf:params:oauth:grant-type:token-exchange") + '&' +
            formField("subject_token_type",
                      oauth ? "urn:ietf:params:oauth:token-type:access_token" : "programmatic_access_token"),
        role};
}

QByteArray Credential::exchangeForm(const QUrl& ingestHost) const
{
    return grant + '&' +
           formField("scope",
                     ingestHost.authority() + (role.isEmpty() ? QString() : " session:role:" + role));
}

bool hasCredential(const Profile& connection)
{
    const Profile signIn = channelsSignIn(connection);
    return hasKeyPair(signIn) || signIn.authenticator() == u"oauth" ||
           signIn.authenticator() == u"programmatic_access_token";
}

Error noCredential()
{
    return {"The streaming API takes a token or a key pair, and the connection has neither.",
            "Add one with Token or key, or set channels_token_file_path or channels_private_key_file."};
}

} // namespace snowdesk::streaming
