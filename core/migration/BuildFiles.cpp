#include "core/migration/BuildFiles.h"

#include "core/java/Lexer.h"
#include "core/migration/Starters.h"

#include <QRegularExpression>
#include <QXmlStreamReader>

namespace snowdesk::migration {
namespace {

constexpr const char* classicArtifact = "snowflake-ingest-sdk";

Finding dependencyAt(qint64 line)
{
    return {{{}, int(line)},
            "dependency",
            QString("net.snowflake:") + classicArtifact,
            "Depend on " + newSdkCoordinates + " or later."};
}

QList<Finding> inMaven(const QByteArray& bytes)
{
    QList<Finding> findings;
    QStringList open;
    QXmlStreamReader xml(bytes);
    while (!xml.atEnd()) {
        xml.readNext();
        if (xml.isStartElement() && xml.name() == u"artifactId" && open.endsWith("dependency")) {
            const qint64 line = xml.lineNumber();
            if (xml.readElementText().trimmed() == QLatin1String(classicArtifact)) {
                findings.append(dependencyAt(line));
            }
        } else if (xml.isStartElement()) {
            open.append(xml.name().toString());
        } else if (xml.isEndElement()) {
            open.removeLast();
        }
    }
    if (xml.hasError()) {
        findings.append({{{}, int(xml.lineNumber())}, "unread", "Not valid XML", xml.errorString()});
    }
    return findings;
}

QList<Finding> inScript(const QString& text)
{
    static const QRegularExpression coordinates(
        QString(R"(^["'](net\.snowflake:)?%1[:"'])").arg(classicArtifact));
    QList<Finding> findings;
    int excludingLine = 0;
    for (const java::Token& token : java::tokenize(text)) {
        if (token.is(u"exclude")) {
            excludingLine = token.line;
        } else if (token.line != excludingLine && token.kind == java::TokenKind::Literal &&
                   token.text.contains(coordinates)) {
            findings.append(dependencyAt(token.line));
        }
    }
    return findings;
}

} // namespace

bool isBuildFile(const QString& path)
{
    static constexpr std::array endings = {"pom.xml", ".gradle", ".gradle.kts", ".versions.toml", ".sbt"};
    return std::ranges::any_of(endings,
                               [&](const char* ending) { return path.endsWith(QLatin1String(ending)); });
}

QList<Finding> classicDependencies(const QString& path, const QByteArray& bytes)
{
    static const QRegularExpression catalogAside(R"(#.*|version\.ref\s*=\s*"[^"]*")");
    if (!bytes.contains(classicArtifact)) {
        return {};
    }
    if (path.endsWith(".xml")) {
        return inMaven(bytes);
    }
    QString text = QString::fromUtf8(bytes);
    return inScript(path.endsWith(".toml") ? text.remove(catalogAside) : text);
}

} // namespace snowdesk::migration
