#include "core/migration/BuildFiles.h"

#include "core/java/Lexer.h"
#include "core/migration/Starters.h"

#include <QRegularExpression>
#include <QXmlStreamReader>

namespace snowdesk::migration {
namespace {

constexpr const char* classicArtifact = "snowflake-ingest-sdk";
constexpr int deepestXml = 100;

Finding dependencyAt(qint64 line)
{
    return {{{}, int(line)},
            "dependency",
            QString("net.snowflake:") + classicArtifact,
            "Depend on " + newSdkCoordinates + " or later."};
}

QList<Finding> inMaven(const QString& text)
{
    QList<Finding> findings;
    QStringList open;
    QXmlStreamReader xml(text);
    while (!xml.atEnd()) {
        xml.readNext();
        // An artifactId may be ${some.property}.
        const bool namesArtifact =
            open.endsWith("properties") || (open.endsWith("dependency") && xml.name() == u"artifactId");
        if (xml.isStartElement() && namesArtifact) {
            const qint64 line = xml.lineNumber();
            if (xml.readElementText(QXmlStreamReader::SkipChildElements).trimmed() ==
                QLatin1String(classicArtifact)) {
                findings.append(dependencyAt(line));
            }
        } else if (xml.isStartElement()) {
            open.append(xml.name().toString());
            if (open.size() > deepestXml) {
                xml.raiseError(QString("It nests deeper than %1 levels.").arg(deepestXml));
            }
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
        QString(R"(["':/]%1([:"']|-\d.*\.jar))").arg(classicArtifact));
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

QList<Finding> inProperties(const QString& text)
{
    static const QRegularExpression setting(QString(R"(^\s*[^#!\s].*[=:\s]%1(:|\s*$))").arg(classicArtifact));
    QList<Finding> findings;
    const QStringList lines = text.split('\n');
    for (qsizetype index = 0; index < lines.size(); ++index) {
        if (lines[index].contains(setting)) {
            findings.append(dependencyAt(index + 1));
        }
    }
    return findings;
}

} // namespace

bool endsWithAny(const QString& path, std::initializer_list<const char*> endings)
{
    return std::ranges::any_of(endings, [&](const char* ending) {
        return path.endsWith(QLatin1String(ending), Qt::CaseInsensitive);
    });
}

bool isBuildFile(const QString& path)
{
    return endsWithAny(path,
                       {"pom.xml", ".gradle", ".gradle.kts", "gradle.properties", ".versions.toml", ".sbt"});
}

QList<Finding> classicDependencies(const QString& path, QString text)
{
    static const QRegularExpression catalogAside(R"(#.*|version\.ref\s*=\s*"[^"]*")");
    if (!text.contains(QLatin1String(classicArtifact))) {
        return {};
    }
    if (endsWithAny(path, {".xml"})) {
        return inMaven(text);
    }
    if (endsWithAny(path, {".properties"})) {
        return inProperties(text);
    }
    return inScript(endsWithAny(path, {".toml"}) ? text.remove(catalogAside) : text);
}

} // namespace snowdesk::migration
