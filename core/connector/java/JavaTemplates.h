#pragma once

#include "core/connector/script/SdkCatalog.h"

namespace snowdesk {

// The Java that Snowdesk writes for a builder. Each source is sealed, so a person's change to it shows.
struct JavaTemplates {
    const SdkCatalog& catalog;
    const SdkBuilder& builder;
    QString package;

    QString entryClass() const { return "Custom" + builder.handler; }
    QString slotClass(const SdkSlot& slot) const;

    QString entrySource(const QStringList& slotMethods) const;
    QString slotSource(const SdkSlot& slot) const;

    // "new CustomPauseConnectorCallback(session)"
    QString slotObject(const SdkSlot& slot, const QString& session = "session") const;
};

// A call that fills the slot without any generated class, for a person to add.
QString lineToAdd(const SdkSlot& slot);

} // namespace snowdesk
