#include "core/account/PrivateKeyText.h"

#include <QRegularExpression>

namespace snowdesk {
namespace {

// Each kind of key is a DER sequence, and they differ in its first members. Empty for other bytes.
QString pemLabelOf(const QByteArray& der)
{
    if (der.size() < 64 || !der.startsWith("\x30\x82")) {
        return {};
    }
    if (der[4] == '\x30') {
        return "ENCRYPTED PRIVATE KEY";
    }
    return der[7] == '\x30' ? "PRIVATE KEY" : "RSA PRIVATE KEY";
}

} // namespace

std::optional<QString> asPem(QString text)
{
    static const QRegularExpression escapedLineEnd(R"(\\+[rn])");
    static const QRegularExpression filler(R"([\s"'])");
    // OpenSSL's older encryption names its cipher in two lines before the key.
    static const QRegularExpression framed(R"(-----BEGIN ([A-Z ]*PRIVATE KEY)-----\s*)"
                                           R"((?:Proc-Type: 4,ENCRYPTED\s*DEK-Info: (\S+))?([^-]*)-----END)");
    const auto frame = framed.match(text.replace(escapedLineEnd, "\n"));
    const QString body = QString(frame.hasMatch() ? frame.captured(3) : text).remove(filler);
    const auto bytes =
        QByteArray::fromBase64Encoding(body.toLatin1(), QByteArray::AbortOnBase64DecodingErrors);
    if (!bytes) {
        return std::nullopt;
    }
    if (bytes.decoded.startsWith("-----BEGIN")) {
        return asPem(QString::fromLatin1(bytes.decoded));
    }
    const QString label = frame.hasMatch() ? frame.captured(1) : pemLabelOf(bytes.decoded);
    if (label.isEmpty()) {
        return std::nullopt;
    }
    QString pem = "-----BEGIN " + label + "-----\n";
    if (const QString cipher = frame.captured(2); !cipher.isEmpty()) {
        pem += "Proc-Type: 4,ENCRYPTED\nDEK-Info: " + cipher + "\n\n";
    }
    constexpr qsizetype lineLength = 64;
    for (qsizetype start = 0; start < body.size(); start += lineLength) {
        pem += body.mid(start, lineLength) + '\n';
    }
    return pem + "-----END " + label + "-----\n";
}

} // namespace snowdesk
