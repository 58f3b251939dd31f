#include "core/connector/deploy/SecretFiles.h"

#include <QRegularExpression>

namespace snowdesk {
namespace {

// A private key in DER opens with a version number, where a certificate has a sequence.
bool isBareKey(const QByteArray& bytes)
{
    const auto isKey = [](const QByteArray& der) {
        return der.size() > 256 && der.startsWith("\x30\x82") && der.mid(4, 4) == QByteArray("\2\1\0\x30", 4);
    };
    const QByteArray decoded = QByteArray::fromBase64(bytes);
    return isKey(bytes) || isKey(decoded) ||
           (decoded.startsWith("-----BEGIN") && decoded.contains("PRIVATE KEY"));
}

// Code that only handles a key has its first line too, so the key itself must follow.
qsizetype tokenIn(const QString& text)
{
    static const QList<QRegularExpression> forms = {
        QRegularExpression(R"(-----BEGIN [A-Z ]*PRIVATE KEY[A-Z ]*-----[\s\S]{0,120}?[A-Za-z0-9+/]{60})"),
        QRegularExpression(R"(\beyJ[\w-]{10,}\.eyJ[\w-]{10,}\.(?!SflKxwRJ)[\w-]{40})"), // not jwt.io's sample
        QRegularExpression(R"(\bAKIA[0-9A-Z]{16}\b(?<!EXAMPLE))"),
        QRegularExpression(R"(\b(gh[pousr]_|github_pat_)(?=\w*[a-z])(?=\w*[A-Z])(?=\w*\d)\w{36})"),
        QRegularExpression(R"(\bxox[abprs]-\d{10,}-[\w-]{20})")};
    for (const QRegularExpression& form : forms) {
        if (const qsizetype at = text.indexOf(form); at >= 0) {
            return at;
        }
    }
    return -1;
}

// Settings that name an account or a user, with a password that is neither a label nor a placeholder.
qsizetype signInIn(const QString& path, const QString& text)
{
    constexpr auto options = QRegularExpression::CaseInsensitiveOption | QRegularExpression::MultilineOption;
    static const QRegularExpression settings(
        R"((\.(toml|ini|cfg|cnf|conf|properties|json|ya?ml|sh|txt|ps1|bat)|/config)\z)");
    static const QRegularExpression who(R"((account|user)(name)?["']?\s*[=:]|SNOW\w+_P)", options);
    static const QRegularExpression password(
        R"((password|passphrase|client_secret)["']?[ \t]*[=:][ \t]*["']?)"
        R"((?![^\s"']*(your|xxx|example|change|\*\*\*))(?=[^\s"']*\d)[^\s"'<${%\\][^\s"']{5,}["']?[,}]*[ \t\r]*($|["#]))",
        options);
    // In code, only a quoted value is the password itself.
    static const QRegularExpression code(R"(\.(py|js|ipynb)\z)");
    static const QRegularExpression literal(
        R"(password["']?[ \t]*[=:][ \t]*["'](?![^\s"']*(your|xxx|example|change|\*\*\*))(?=[^\s"']*\d)[^\s"'<${%\\][^\s"']{5,}["'])",
        options);
    if (!(path.contains(settings) || path.contains(code)) || !text.contains(who)) {
        return -1;
    }
    return text.indexOf(path.contains(code) ? literal : password);
}

} // namespace

bool isNamedLikeASecret(const QString& path)
{
    static const QRegularExpression secret(
        R"(\A(\.env[.~-].*|.*\.(env|p8|p12|pfx|jks|keystore|ppk|key)|id_(rsa|dsa|ecdsa|ed25519)|)"
        R"(\.(envrc|netrc|pgpass|pypirc|git-credentials|htpasswd)|\.?(token|credentials)(\.txt)?|)"
        R"((secrets?|credentials)\.(toml|json|ya?ml|properties|ini)|connections\.toml)\z)");
    static const QRegularExpression harmless(R"(example|sample|template|\.dist\z|public|trust|cacerts)");
    const QString name = path.section('/', -1).toLower();
    return name.contains(secret) && !name.contains(harmless);
}

std::optional<int> secretLineIn(const AppFile& file)
{
    constexpr qint64 largestKey = 16384;
    const Result<ContentSummary>& content = file.content();
    if (!content) {
        return std::nullopt;
    }
    const QString text = content->text.value_or(QString());
    if (const qsizetype at = std::max(tokenIn(text), signInIn(file.source(), text)); at >= 0) {
        return int(QStringView(text).first(at).count('\n')) + 1;
    }
    const bool bare = content->size <= largestKey &&
                      isBareKey(content->text ? text.toLatin1()
                                              : readFile(file.source(), largestKey).value_or(QByteArray()));
    return bare ? std::optional(0) : std::nullopt;
}

} // namespace snowdesk
