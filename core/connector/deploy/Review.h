#pragma once

#include "core/connector/deploy/Shipment.h"

namespace snowdesk {

struct LiveApp;

// What planning a deploy must know of the checkout, so that it reads neither git nor the disk.
struct Review {
    AppFiles of; // the app's files when this was made
    Shipment shipment;
    Receipt receipt;
    Deploy own;                    // without an origin
    QByteArray records;            // a new claim, after its first line
    QHash<QString, QString> drift; // by the path of a staged file
    QString installedDrift;
    QStringList leftovers; // staged files that the project lacks, apart from what others have added

    // Also learns what the staged files hold, and notes what the checkout has.
    static Result<Review> make(Connection& connection, const NativeApp& app, LiveApp& live,
                               const std::stop_token& stop);
};

} // namespace snowdesk
