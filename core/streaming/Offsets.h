#pragma once

#include <QString>

namespace snowdesk::streaming {

enum class Order { Before, Same, After, Unknown };

// Where `offset` stands relative to `other`. Offsets are the writer's own text, so two have an order only
// when they differ in nothing but a final number, of any length. An empty offset comes before all others.
Order compareOffsets(QStringView offset, QStringView other);

// For lists of names or offsets: PART_2 comes before PART_10.
bool naturallyBefore(QStringView text, QStringView other);

// The offset, or "none".
QString offsetText(const QString& offset);

} // namespace snowdesk::streaming
