#pragma once

#include "core/sql/Procedure.h"

#include <QHash>

namespace snowdesk {

struct SdkProcedure {
    sql::Procedure procedure; // with no body: the catalog holds facts about the SDK, not its code
    QString role;             // "entry point", "hook", "public" or "internal"
    QStringList grants;
    QString component; // empty for a hook that the SDK calls and never defines
};

struct SdkComponent {
    QString file;
    bool inAll = false;  // whether all.sql includes it
    QStringList after;   // components that must have run first
    QStringList uses;    // components that its procedures read when called
    QStringList objects; // its tables and views
    QList<SdkProcedure> procedures;
};

// A place in a builder where a project can put its own Java. Types are simple names.
struct SdkSlot {
    QString method;
    QString type;
    QStringList declarations;    // the type's abstract methods
    QString hook;                // the procedure that the SDK calls while the slot is empty, if any
    QString caveat;              // why that hook is best left alone
    bool failureIsFatal = false; // any code but OK or ROLLBACK puts the connector in ERROR

    // "Input validator"
    QString title() const;
};

struct SdkBuilder {
    QString signature;       // of its entry point
    QString handler;         // the SDK's class
    QString create;          // called with the session, it gives the builder
    QString method;          // the name of the entry point, and of the built handler's method
    QStringList parameters;  // of the entry point, the session first
    QStringList passes;      // the arguments of the built handler's method
    QList<SdkSlot> slotList; // in call order
};

// What one version of the Connectors SDK defines. Each file in resources/sdk is one.
class SdkCatalog {
public:
    // The catalog of a version such as "2.2", or else the newest.
    static const SdkCatalog& bundled(const QString& version = {});

    QString version;
    QString directory;
    QString jar;
    QString snowpark;
    QString telemetry;
    QList<SdkComponent> components; // in an order that works
    QList<SdkProcedure> undefinedHooks;
    QList<SdkBuilder> builders;
    QHash<QString, QString> javaPackages; // by simple name

    // The components that including `file` runs, in order. Empty for a file that the SDK lacks.
    QList<SdkComponent> componentsRunBy(const QString& file) const;

    // Null for a procedure that is not the SDK's.
    const SdkProcedure* find(const QString& signature) const;
    QString roleOf(const QString& signature) const;
    // The first slot that calls this hook, or null.
    const SdkSlot* slotOf(const QString& hook) const;

    // What to tell the user when the catalog stands in for the SDK's files.
    QString standInNotice() const;

private:
    explicit SdkCatalog(const QString& file);

    QHash<QString, SdkProcedure> m_procedures;
};

} // namespace snowdesk
