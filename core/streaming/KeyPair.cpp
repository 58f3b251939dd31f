#include "core/streaming/KeyPair.h"

#include "core/account/SecretSources.h"
#include "core/base/Files.h"

#include <QCryptographicHash>

#include <jwt/jwt.hpp>
#include <openssl/decoder.h>
#include <openssl/encoder.h>

namespace snowdesk::streaming {
namespace {

using PrivateKey = std::unique_ptr<EVP_PKEY, decltype(&EVP_PKEY_free)>;

Result<PrivateKey> readPrivateKey(const Profile& profile)
{
    const bool raw = profile.values.contains("private_key_raw");
    TRY_LET(file, raw ? QString() : secretFileOf(profile, "private_key_file"));
    TRY_LET(stored,
            raw ? Result<QByteArray>(profile.value("private_key_raw").toUtf8()) : readFile(file, megabyte));
    const QByteArray passphrase = profile.value("private_key_file_pwd").toUtf8();
    EVP_PKEY* key = nullptr;
    const std::unique_ptr<OSSL_DECODER_CTX, decltype(&OSSL_DECODER_CTX_free)> decoder(
        OSSL_DECODER_CTX_new_for_pkey(&key, nullptr, nullptr, "RSA", EVP_PKEY_KEYPAIR, nullptr, nullptr),
        OSSL_DECODER_CTX_free);
    OSSL_DECODER_CTX_set_passphrase(decoder.get(), reinterpret_cast<const uchar*>(passphrase.constData()),
                                    passphrase.size());
    const auto* bytes = reinterpret_cast<const uchar*>(stored.constData());
    size_t size = stored.size();
    if (OSSL_DECODER_from_data(decoder.get(), &bytes, &size) != 1) {
        return fail(QString("The private key of the connection %1 cannot be read.").arg(profile.name),
                    "It must be an RSA key, and an encrypted one needs private_key_file_pwd.", profile.place);
    }
    return PrivateKey(key, EVP_PKEY_free);
}

QByteArray exported(const PrivateKey& key, int part, const char* format, const char* structure)
{
    const std::unique_ptr<OSSL_ENCODER_CTX, decltype(&OSSL_ENCODER_CTX_free)> encoder(
        OSSL_ENCODER_CTX_new_for_pkey(key.get(), part, format, structure, nullptr), OSSL_ENCODER_CTX_free);
    uchar* bytes = nullptr;
    size_t size = 0;
    OSSL_ENCODER_to_data(encoder.get(), &bytes, &size);
    const QByteArray copy(reinterpret_cast<const char*>(bytes), qsizetype(size));
    OPENSSL_clear_free(bytes, size);
    return copy;
}

} // namespace

QString jwtSubject(const Profile& profile)
{
    return QString(profile.value("account").section('.', 0, 0) + '.' + profile.value("user")).toUpper();
}

Result<QByteArray> signJwt(const Profile& profile)
{
    TRY_LET(key, readPrivateKey(profile));
    const QByteArray fingerprint = QCryptographicHash::hash(
        exported(key, EVP_PKEY_PUBLIC_KEY, "DER", "SubjectPublicKeyInfo"), QCryptographicHash::Sha256);
    const std::string subject = jwtSubject(profile).toStdString();
    const std::string pem = exported(key, EVP_PKEY_KEYPAIR, "PEM", "PrivateKeyInfo").toStdString();
    const auto now = std::chrono::system_clock::now();

    jwt::jwt_object token{jwt::params::algorithm("RS256"), jwt::params::secret(pem)};
    token.add_claim("iss", subject + ".SHA256:" + fingerprint.toBase64().toStdString())
        .add_claim("sub", subject)
        .add_claim("iat", now)
        .add_claim("exp", now + std::chrono::minutes(59));
    std::error_code problem;
    const std::string signedToken = token.signature(problem);
    if (problem) {
        return fail("The private key cannot sign: " + QString::fromStdString(problem.message()) + '.', {},
                    profile.place);
    }
    return QByteArray::fromStdString(signedToken);
}

} // namespace snowdesk::streaming
