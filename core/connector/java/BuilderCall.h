#pragma once

#include "core/connector/java/JavaProject.h"
#include "core/connector/script/SdkCatalog.h"

namespace snowdesk {

// One `.withSomething(...)`.
struct SlotCall {
    QString method;
    QString argument; // as written, on one line
    int line = 0;
    qsizetype begin = 0; // with the line break before its dot
    qsizetype end = 0;
};

// How a handler of the project's uses an SDK builder.
struct BuilderCall {
    JavaClass maker; // the class that makes the builder
    int line = 0;
    QList<SlotCall> calls;

    // One chain from the builder to build(). Only then is every call sure to happen, and only then can one
    // be added.
    bool unbroken = false;
    QString session;
    qsizetype chainEnd = 0; // where another call would go
    QString separator;      // the white space that the chain puts before a dot

    // The line that hands the built handler its arguments in the wrong order, and what they should be.
    int misorderedLine = 0;
    QStringList rightOrder;

    // Follows the handler's calls to the one method that makes the builder. Holds nothing when there is no
    // such method, or when slots may also be filled elsewhere.
    static std::optional<BuilderCall> read(const JavaProject& java, const QString& handler,
                                           const SdkBuilder& builder);

    const SlotCall* find(const QString& slotMethod) const;
};

} // namespace snowdesk
