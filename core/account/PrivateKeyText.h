#pragma once

#include <QString>

#include <optional>

namespace snowdesk {

// A private key as PEM, from the forms that it takes in a variable: with its line ends lost, escaped or
// turned into spaces, without its first and last line, or in Base64 as a whole. Nothing for any other text.
std::optional<QString> asPem(QString text);

} // namespace snowdesk
