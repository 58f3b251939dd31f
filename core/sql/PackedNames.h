#pragma once

#include <QStringList>

namespace snowdesk::sql {

// A list of names in SQL form, in one allocation. With a QString for each column of the project and of the
// catalog, the window misses its targets for starting, for blocking and for memory.
class PackedNames {
public:
    PackedNames() = default;
    // NOLINTNEXTLINE(google-explicit-constructor)
    PackedNames(const QStringList& names) : bytes(names.join(QChar::Null).toUtf8()) { bytes.squeeze(); }
    PackedNames(std::initializer_list<QString> names) : PackedNames(QStringList(names)) {}

    QStringList list() const
    {
        return QString::fromUtf8(QByteArrayView(bytes)).split(QChar::Null, Qt::SkipEmptyParts);
    }
    bool isEmpty() const { return bytes.isEmpty(); }
    bool operator==(const PackedNames&) const = default;

    QByteArray bytes; // UTF-8, with a NUL between names
};

} // namespace snowdesk::sql
