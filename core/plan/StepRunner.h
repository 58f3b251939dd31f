#pragma once

#include "core/plan/Outcome.h"

namespace snowdesk {

// Checks that the account is as the step expects, sends its statement once, and finds out what came of it.
Outcome runStep(const Step& step, Connection& connection, bool overwriteDrift, const std::stop_token& stop);

} // namespace snowdesk
