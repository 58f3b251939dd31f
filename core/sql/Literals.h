#pragma once

#include "core/sql/Lexer.h"

#include <QStringList>

namespace snowdesk::sql {

// 'text', with quotes and backslashes escaped.
QString quoteString(QStringView text);

// ('a', 'b')
QString quoteStrings(const QStringList& values);

// $$text$$, or 'text' when the text would end a $$ body early.
QString quoteBody(QStringView text);

// What a closed String or DollarString token stands for.
QString stringValue(const Token& token);

} // namespace snowdesk::sql
