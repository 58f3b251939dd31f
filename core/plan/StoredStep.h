#pragma once

#include "core/plan/Plan.h"

// A step as history stores it: a small outline, and apart from that its text, compressed.
namespace snowdesk {

QByteArray encodeOutline(const Step& step);
QByteArray encodeText(const Step& step);

// Nothing if it is damaged. `text` is empty when it was dropped, and in version 0.2.0's history, whose
// outlines hold it.
std::optional<PlannedStep> decodeStep(const QByteArray& outline, const QByteArray& text, qsizetype position);

} // namespace snowdesk
