#pragma once

#include "core/base/Result.h"

#include <QStringList>

namespace snowdesk::sql {

// A name as the account stores it ("Order lines", H_ORDERS) becomes SQL, quoted only where it must be.
QString quoteName(const QString& name);
QString quoteName(const QStringList& parts);

// SQL becomes stored names: bare parts fold to upper case and quoted ones keep theirs.
Result<QStringList> parseName(QStringView text);

// Whether `name` needs no quotes.
bool isPlainName(QStringView name);
bool isPlainName(QByteArrayView utf8);

// An object in a schema. Its parts are stored names, never SQL.
struct ObjectName {
    QString database;
    QString schema;
    QString name;

    static Result<ObjectName> parse(QStringView text);
    QString sql() const;
    QString schemaSql() const;
    bool operator==(const ObjectName&) const = default;
};

// The spelling that decides a procedure's identity: STRING and VARCHAR(10) are both VARCHAR. Only a
// vector keeps its size.
QString canonicalType(QStringView type);

// "PUBLIC.UPDATE_RESOURCE(VARCHAR, VARIANT)"
QString signature(const QStringList& name, const QStringList& types);

// Where such a signature's argument list opens. A quoted name and a type can hold parentheses too.
qsizetype argumentsStart(QStringView signature);

} // namespace snowdesk::sql
