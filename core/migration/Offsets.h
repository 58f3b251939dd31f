#pragma once

#include <QString>

namespace snowdesk::migration {

enum class Order { Before, Same, After, Unknown };

// Where `offset` stands relative to `other`. Offsets are the writer's own text, so two have an order only
// when they differ in nothing but a final number, of any length. An empty offset comes before all others.
Order compareOffsets(QStringView offset, QStringView other);

// The offset, or "none".
QString offsetText(const QString& offset);

} // namespace snowdesk::migration
