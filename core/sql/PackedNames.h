#pragma once

#include <QStringList>

namespace snowdesk::sql {

// A list of names in SQL form. A large account has millions of columns, each in the catalog and again in the
// project, so a list is one allocation, and equal lists share it.
class PackedNames {
public:
    PackedNames() = default;
    PackedNames(const QStringList& names); // NOLINT(google-explicit-constructor)
    PackedNames(std::initializer_list<QString> names) : PackedNames(QStringList(names)) {}

    // UTF-8, with a NUL between names.
    static PackedNames fromBytes(const QByteArray& bytes);
    const QByteArray& bytes() const { return m_bytes; }

    QStringList list() const;
    bool isEmpty() const { return m_bytes.isEmpty(); }
    bool operator==(const PackedNames&) const = default;

private:
    QByteArray m_bytes;
};

} // namespace snowdesk::sql
