#pragma once

#include "core/connector/script/SetupScript.h"

// The SDK's components are named by their files, such as lifecycle/pause.sql.
namespace snowdesk {

// In the order that they run.
QStringList componentsOn(const SetupScript& script);

// What a component needs is turned on with it. One that another needs, or that the project's own statements
// use, cannot be turned off. A name may leave out its folder and its ending.
Result<FileEdits> switchComponents(const SetupScript& script, const QStringList& on, const QStringList& off);

// `component-order`: a component that runs without one that has to come before it.
Diagnostics checkComponents(const SetupScript& script);

} // namespace snowdesk
