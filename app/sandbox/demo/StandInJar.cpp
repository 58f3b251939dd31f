#include "app/sandbox/demo/StandInJar.h"

#include "core/sql/Names.h"

#include <QDataStream>
#include <QFile>
#include <QMap>

#include <zip.h>

namespace snowdesk::sandbox {
namespace {

struct Method {
    QString name;
    QString descriptor;
};

QString javaType(const QString& sqlType)
{
    static const QMap<QString, QString> types = {
        {"VARCHAR", "Ljava/lang/String;"}, {"NUMBER", "I"}, {"BOOLEAN", "Z"}};
    return types.value(sql::canonicalType(sqlType), "Lcom/snowflake/snowpark_java/types/Variant;");
}

Method handlerMethod(const sql::Procedure& procedure)
{
    QString descriptor = "(Lcom/snowflake/snowpark_java/Session;";
    for (const sql::Argument& argument : procedure.arguments) {
        descriptor += javaType(argument.type);
    }
    return {procedure.handler.section('.', -1), descriptor + ')' + javaType(procedure.returns)};
}

// The layout is that of chapter 4 of the JVM specification.
QByteArray classFile(const QString& name, const QList<Method>& methods)
{
    constexpr quint32 magic = 0xCAFEBABE;
    constexpr quint16 java11 = 55;
    constexpr quint8 textConstant = 1;
    constexpr quint8 classConstant = 7;
    constexpr quint16 publicClass = 0x0021;
    constexpr quint16 publicStaticNative = 0x0109;
    constexpr quint16 none = 0;

    QStringList texts = {name, "java/lang/Object"};
    for (const Method& method : methods) {
        texts << method.name << method.descriptor;
    }
    QByteArray bytes;
    QDataStream out(&bytes, QIODevice::WriteOnly);
    out << magic << none << java11 << quint16(texts.size() + 3);
    for (const QString& text : texts) {
        out << textConstant << quint16(text.size());
        out.writeRawData(text.toLatin1(), int(text.size()));
    }
    out << classConstant << quint16(1) << classConstant << quint16(2);
    out << publicClass << quint16(texts.size() + 1) << quint16(texts.size() + 2) << none << none
        << quint16(methods.size());
    for (qsizetype nameIndex = 3; nameIndex < texts.size(); nameIndex += 2) {
        out << publicStaticNative << quint16(nameIndex) << quint16(nameIndex + 1) << none;
    }
    out << none;
    return bytes;
}

} // namespace

Status writeStandInJar(const QString& path, const QList<sql::Procedure>& procedures)
{
    QMap<QString, QList<Method>> classes;
    for (const sql::Procedure& procedure : procedures) {
        if (!procedure.handler.isEmpty()) {
            classes[procedure.handler.section('.', 0, -2).replace('.', '/')].append(handlerMethod(procedure));
        }
    }
    QMap<QString, QByteArray> entries = {{"META-INF/MANIFEST.MF", "Manifest-Version: 1.0\r\n\r\n"}};
    for (const auto& [name, methods] : classes.asKeyValueRange()) {
        entries.insert(name + ".class", classFile(name, methods));
    }

    zip_t* archive = zip_open(QFile::encodeName(path), ZIP_CREATE | ZIP_TRUNCATE, nullptr);
    bool written = archive != nullptr;
    for (const auto& [name, bytes] : entries.asKeyValueRange()) {
        written =
            written && zip_file_add(archive, name.toUtf8(),
                                    zip_source_buffer(archive, bytes.constData(), bytes.size(), 0), 0) >= 0;
    }
    if (!written || zip_close(archive) != 0) {
        zip_discard(archive);
        return fail("The jar cannot be written.", {}, {path});
    }
    return {};
}

} // namespace snowdesk::sandbox
