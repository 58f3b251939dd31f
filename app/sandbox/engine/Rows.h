#pragma once

#include "app/sandbox/catalog/Object.h"

namespace snowdesk::sandbox {

enum class Type { Text, Number, Boolean, Timestamp, Variant };

// A boolean is "true" or "false", a timestamp milliseconds since 1970, and a variant JSON.
struct Value {
    std::optional<QString> text;
    Type type = Type::Text;

    static Value number(qint64 value) { return {QString::number(value), Type::Number}; }
    static Value boolean(bool value) { return {value ? "true" : "false", Type::Boolean}; }
    static Value timestamp(qint64 time) { return {QString::number(time), Type::Timestamp}; }
    static Value orNull(const QString& text) { return text.isEmpty() ? Value() : Value{text}; }

    bool isTrue() const { return text == u"true"; }
};

using Row = QList<Value>;

struct Field {
    QString name;
    Value unstated; // carries the column's type
};

// What a PUT or GET asks the driver to do.
struct Transfer {
    bool upload = true;
    QStringList sources;
    QString stageFolder;
    QString localFolder;
    bool compress = true;
    bool overwrite = false;
};

struct Rows {
    QList<Field> fields;
    QList<Row> rows;
    std::optional<Transfer> transfer;

    // From a description such as "name rows:number created_on:time kind=TABLE", where "=" gives the value of
    // a row that states none and "+" stands for a space.
    static Rows withColumns(const QString& description);
    static Rows single(const QString& name, const Value& value);
    static Rows status(const QString& text = "Statement executed successfully.");

    void add(const Properties& properties);
    qsizetype indexOf(const QString& name) const;
};

} // namespace snowdesk::sandbox
