#pragma once

#include <QString>

namespace snowdesk {

// Generated text opens with a comment that holds a checksum of the rest. Wherever the text travels, to a
// teammate's clone or into an account, it shows by itself whether a person has changed it since.
enum class Seal { Absent, Intact, Broken };

// `comment` starts a line comment in the text's language.
QString sealed(const QString& text, const QString& comment = "--");

// Ignores white space around the text, and the kind of line end.
Seal checkSeal(QStringView text, const QString& comment = "--");

} // namespace snowdesk
