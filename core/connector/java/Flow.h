#pragma once

#include "core/connector/java/BuilderCall.h"
#include "core/connector/script/SetupScript.h"

namespace snowdesk {

// What runs for one slot.
enum class Filling {
    Sdk,         // the SDK's own Java
    Hook,        // the slot's SQL hook
    MissingHook, // it would be, but nothing defines it
    Java,        // the project's Java
    Bypassed,    // nothing: the entry point has a SQL body
    Unknown      // the handler's builder cannot be seen
};

// "SDK", "SQL hook", "Java" and so on
QString fillingName(Filling filling);

struct FlowStep {
    const SdkSlot* slot = nullptr;
    Filling filling = Filling::Sdk;
    QString filledBy;  // the hook's signature, or the Java expression
    Place place;       // of the class that the expression names, or else of the expression
    QString unreached; // why this entry point does not call the slot's hook
};

// What an entry point calls, in order.
struct Flow {
    const SdkBuilder* builder = nullptr;
    std::optional<BuilderCall> call;
    QList<FlowStep> steps;
};

// One for each entry point of the script that has a builder.
QList<Flow> readFlows(const SetupScript& script, const JavaProject& java);

struct DeadHook {
    QString reason;
    bool certain = false;
};

// The hooks that nothing calls, or might, by signature.
QHash<QString, DeadHook> findDeadHooks(const QList<Flow>& flows, const SetupScript& script,
                                       const JavaProject& java);

} // namespace snowdesk
