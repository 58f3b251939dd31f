#pragma once

#include "app/sandbox/engine/Refusals.h"
#include "core/sql/Cursor.h"

#include <QRegularExpression>

namespace snowdesk::sandbox {

// A cursor that refuses with a syntax error when what must come next does not.
class Reader : public sql::Cursor {
public:
    explicit Reader(QStringView text) : Cursor(text), m_source(text) {}

    [[noreturn]] void unexpected() const;

    template <typename Syntax>
    void expect(Syntax syntax)
    {
        if (!accept(syntax)) {
            unexpected();
        }
    }
    // A statement calls this before it changes anything.
    void expectEnd() const;
    // Adjacent symbols, such as "||".
    bool acceptOperator(QStringView symbols);

    QStringList dottedName();
    QString identifier();
    QString literal();
    qint64 integer();
    QList<QStringView> list();
    // All that is left, unread.
    QString takeRest();
    // A data type in full: VARCHAR(16777216) for STRING.
    QString dataType();
    // KEY = value pairs, by lower-case key. `allowed` has spaces between the keys.
    Properties options(const QString& allowed);

    QStringView source() const { return m_source; }
    QStringView since(qsizetype offset) const { return m_source.sliced(offset, consumed() - offset); }

private:
    QString optionValue();

    QStringView m_source;
};

QRegularExpression likePattern(const QString& pattern, Qt::CaseSensitivity sensitivity);

} // namespace snowdesk::sandbox
