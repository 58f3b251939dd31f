#include "app/sandbox/keys/Keys.h"

#include <QCryptographicHash>
#include <QRandomGenerator>

#include <jwt/jwt.hpp>
#include <openssl/decoder.h>
#include <openssl/encoder.h>
#include <openssl/rsa.h>

namespace snowdesk::sandbox {
namespace {

using Key = std::unique_ptr<EVP_PKEY, decltype(&EVP_PKEY_free)>;

std::string encodeKey(const EVP_PKEY* key, int part, const char* format, const char* structure)
{
    OSSL_ENCODER_CTX* encoder = OSSL_ENCODER_CTX_new_for_pkey(key, part, format, structure, nullptr);
    unsigned char* data = nullptr;
    size_t size = 0;
    OSSL_ENCODER_to_data(encoder, &data, &size);
    std::string encoded(data, data + size);
    OPENSSL_free(data);
    OSSL_ENCODER_CTX_free(encoder);
    return encoded;
}

const unsigned char* unsignedData(const QByteArray& bytes)
{
    return reinterpret_cast<const unsigned char*>(bytes.constData());
}

} // namespace

KeyPair::KeyPair(const EVP_PKEY* key)
    : m_privatePem(encodeKey(key, EVP_PKEY_KEYPAIR, "PEM", "PrivateKeyInfo")),
      m_publicPem(encodeKey(key, EVP_PKEY_PUBLIC_KEY, "PEM", "SubjectPublicKeyInfo")),
      m_fingerprint(
          QCryptographicHash::hash(encodeKey(key, EVP_PKEY_PUBLIC_KEY, "DER", "SubjectPublicKeyInfo"),
                                   QCryptographicHash::Sha256)
              .toBase64())
{
}

KeyPair KeyPair::generate()
{
    return KeyPair(Key(EVP_RSA_gen(2048), EVP_PKEY_free).get());
}

Result<KeyPair> KeyPair::read(const QByteArray& bytes, const QByteArray& passphrase)
{
    EVP_PKEY* key = nullptr;
    OSSL_DECODER_CTX* decoder =
        OSSL_DECODER_CTX_new_for_pkey(&key, nullptr, nullptr, "RSA", EVP_PKEY_KEYPAIR, nullptr, nullptr);
    OSSL_DECODER_CTX_set_passphrase(decoder, unsignedData(passphrase), passphrase.size());
    const unsigned char* data = unsignedData(bytes);
    size_t size = bytes.size();
    OSSL_DECODER_from_data(decoder, &data, &size);
    OSSL_DECODER_CTX_free(decoder);
    if (!key) {
        return fail("The private key cannot be read: it is not an RSA key, or its passphrase is wrong.");
    }
    return KeyPair(Key(key, EVP_PKEY_free).get());
}

std::string KeyPair::issuer(const QString& subject) const
{
    return (subject + ".SHA256:" + m_fingerprint).toStdString();
}

QString KeyPair::sign(const QString& subject, std::chrono::seconds life) const
{
    const auto issued = std::chrono::system_clock::now();
    jwt::jwt_object token{jwt::params::algorithm("RS256"), jwt::params::secret(m_privatePem)};
    token.add_claim("iss", issuer(subject))
        .add_claim("sub", subject.toStdString())
        .add_claim("iat", issued)
        .add_claim("exp", issued + life);
    return QString::fromStdString(token.signature());
}

bool KeyPair::verifies(const QString& token, const QString& subject) const
{
    using namespace jwt::params;
    try {
        const jwt::jwt_object decoded =
            jwt::decode(token.toStdString(), algorithms({"RS256"}), secret(m_publicPem));
        const auto& claims = decoded.payload().create_json_obj();
        // A token lasts an hour at most, whatever it claims.
        const std::time_t issued = claims.at("iat");
        return claims.at("iss") == this->issuer(subject) && claims.at("sub") == subject.toStdString() &&
               claims.at("exp").is_number() && std::time(nullptr) < issued + 3600;
    } catch (const std::exception&) {
        return false;
    }
}

QString randomSecret()
{
    quint32 bits[6];
    QRandomGenerator::system()->fillRange(bits);
    return QByteArray(reinterpret_cast<const char*>(bits), sizeof bits).toHex();
}

} // namespace snowdesk::sandbox
