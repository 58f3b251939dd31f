#pragma once

#include "core/base/Diagnostic.h"
#include "core/base/FileEdit.h"

#include <functional>

namespace snowdesk {

struct NativeApp;

struct Fix {
    QString title; // empty when there is no safe one
    // Takes the app that the finding was made in.
    std::function<Result<FileEdits>(const NativeApp&)> make;
};

struct AppFinding : Diagnostic {
    Fix fix;
};

using AppFindings = QList<AppFinding>;

} // namespace snowdesk
