#include "core/java/ClassFile.h"

#include <QDataStream>
#include <QHash>
#include <QIODevice>

// The layout is that of chapter 4 of the JVM specification.
namespace snowdesk::java {
namespace {

// "(Lcom/x/Session;[I)V" has the parameters Session and int[].
QStringList parameterTypes(const QString& descriptor)
{
    static const QHash<QChar, QString> primitives = {{'B', "byte"},  {'C', "char"},   {'D', "double"},
                                                     {'F', "float"}, {'I', "int"},    {'J', "long"},
                                                     {'S', "short"}, {'Z', "boolean"}};
    constexpr qsizetype mostParameters = 255;
    QStringList types;
    QString dimensions;
    for (qsizetype at = 1; at < descriptor.size() && descriptor[at] != ')' && types.size() < mostParameters;
         ++at) {
        if (descriptor[at] == '[') {
            dimensions += "[]";
            continue;
        }
        QString type = primitives.value(descriptor[at]);
        if (const qsizetype end = descriptor[at] == 'L' ? descriptor.indexOf(';', at) : -1; end > 0) {
            type = descriptor.sliced(at + 1, end - at - 1).section('/', -1).section('$', -1);
            at = end;
        }
        types.append(type + std::exchange(dimensions, {}));
    }
    return types;
}

class ClassReader {
public:
    explicit ClassReader(const QByteArray& bytes) : m_in(bytes) {}

    Result<Class> read()
    {
        if (number<quint32>() != 0xCAFEBABE) {
            return fail("This is not a class file.");
        }
        skip(4); // version
        readConstants();
        skip(2); // access
        Class read{.name = className(), .parent = className()};
        if (read.parent == u"java.lang.Object") {
            read.parent.clear();
        }
        skip(qint64(number()) * 2); // interfaces
        readMembers();              // fields
        read.methods = readMembers();
        if (!intact() || read.name.isEmpty()) {
            return fail("The class file is cut short or damaged.");
        }
        return read;
    }

private:
    bool intact() const { return m_in.status() == QDataStream::Ok; }

    template <typename Number = quint16>
    Number number()
    {
        Number value = 0;
        m_in >> value;
        return value;
    }

    void skip(qint64 count)
    {
        if (m_in.device()->skip(count) != count) {
            m_in.setStatus(QDataStream::ReadPastEnd);
        }
    }

    void readConstants()
    {
        enum Tag { Text = 1, Long = 5, Double = 6, ClassName = 7 };
        static const QHash<int, int> otherSizes = {{3, 4},  {4, 4},  {Long, 8}, {Double, 8}, {8, 2},
                                                   {9, 4},  {10, 4}, {11, 4},   {12, 4},     {15, 3},
                                                   {16, 2}, {17, 4}, {18, 4},   {19, 2},     {20, 2}};
        for (int index = 1, count = number(); index < count && intact(); ++index) {
            const int tag = number<quint8>();
            if (tag == Text) {
                m_texts.insert(index, QString::fromUtf8(m_in.device()->read(number())));
            } else if (tag == ClassName) {
                m_classNames.insert(index, number());
            } else if (otherSizes.contains(tag)) {
                skip(otherSizes[tag]);
                index += int(tag == Long || tag == Double); // these fill two entries
            } else {
                m_in.setStatus(QDataStream::ReadCorruptData);
            }
        }
    }

    QString className() { return m_texts.value(m_classNames.value(number())).replace('/', '.'); }

    QList<Method> readMembers()
    {
        constexpr quint16 publicFlag = 0x0001;
        QList<Method> members;
        for (int left = number(); left > 0 && intact(); --left) {
            const bool isPublic = (number() & publicFlag) != 0;
            const QString name = m_texts.value(number());
            const int descriptor = number();
            if (!m_parameters.contains(descriptor)) {
                m_parameters.insert(descriptor, parameterTypes(m_texts.value(descriptor)));
            }
            members.append({name, m_parameters.value(descriptor), isPublic});
            for (int attributes = number(); attributes > 0 && intact(); --attributes) {
                skip(2);
                skip(number<quint32>());
            }
        }
        return members;
    }

    QDataStream m_in;
    QHash<int, QString> m_texts;
    QHash<int, int> m_classNames;
    QHash<int, QStringList> m_parameters; // many members share a descriptor
};

} // namespace

Result<Class> readClassFile(const QByteArray& bytes)
{
    return ClassReader(bytes).read();
}

} // namespace snowdesk::java
