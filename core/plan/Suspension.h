#pragma once

#include "core/plan/Plan.h"

#include <QDateTime>

// An object that a push left suspended looks like one that someone suspended on purpose. The time that the
// account shows for the suspension tells them apart.
namespace snowdesk {

// That time, as the account writes it. Empty when the step is no suspend, or the account shows none.
Result<QString> suspensionMark(const Step& suspend, Connection& connection, const std::stop_token& stop);

// Whether the object was suspended anew after the step left `mark`. Without a mark, as when the push died
// before reading it, a suspension is the push's own if it came within minutes of the push's start.
Result<bool> suspendedAgain(const Step& suspend, const QString& mark, const QDateTime& pushedAt,
                            Connection& connection, const std::stop_token& stop);

} // namespace snowdesk
