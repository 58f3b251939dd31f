#pragma once

#include "core/connector/java/JavaProject.h"
#include "core/java/Lexer.h"

#include <functional>

namespace snowdesk {

// A method in the project's sources, which must outlive it.
struct SourceMethod {
    const JavaClass* owner = nullptr;
    const java::Method* method = nullptr;
    java::Tokens tokens; // of the whole file
};

// The methods that `wanted` holds for, among `start` and all that it may call in the project. Calls are
// matched by name, and are not followed out of a wanted method. Empty when there are over 200 to look at.
QList<SourceMethod> followCalls(const JavaProject& java, const JavaClass& owner, const java::Method& start,
                                const std::function<bool(const SourceMethod&)>& wanted);

} // namespace snowdesk
