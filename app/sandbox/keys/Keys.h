#pragma once

#include "core/base/Result.h"

#include <chrono>

struct evp_pkey_st;

namespace snowdesk::sandbox {

// An RSA key pair, and the JWTs of Snowflake's key-pair sign-in.
class KeyPair {
public:
    static KeyPair generate();
    // PEM or DER, encrypted or not.
    static Result<KeyPair> read(const QByteArray& bytes, const QByteArray& passphrase = {});

    QByteArray privatePem() const { return QByteArray::fromStdString(m_privatePem); }

    // `subject` is ACCOUNT.USER.
    QString sign(const QString& subject, std::chrono::seconds life) const;
    bool verifies(const QString& token, const QString& subject) const;

private:
    explicit KeyPair(const evp_pkey_st* key);
    std::string issuer(const QString& subject) const;

    std::string m_privatePem;
    std::string m_publicPem;
    QString m_fingerprint;
};

// 192 random bits as text.
QString randomSecret();

} // namespace snowdesk::sandbox
