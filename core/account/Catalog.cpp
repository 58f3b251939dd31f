#include "core/account/Catalog.h"

#include <array>

namespace snowdesk {

QString typeName(ObjectType type)
{
    static const std::array<QString, 4> names = {"table", "task", "dynamic table", "procedure"};
    return names.at(size_t(type));
}

PackedNames PackedNames::of(const QStringList& names)
{
    PackedNames packed{names.join(QChar::Null).toUtf8()};
    packed.bytes.squeeze();
    return packed;
}

QStringList PackedNames::list() const
{
    return QString::fromUtf8(QByteArrayView(bytes)).split(QChar::Null, Qt::SkipEmptyParts);
}

} // namespace snowdesk
