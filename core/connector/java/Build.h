#pragma once

#include <QStringList>

namespace snowdesk {

// What the project's Gradle or Maven files say. Reading them runs nothing.
struct Build {
    QStringList command; // the program and its arguments, run in the project's folder; empty without a build
    QString jar;         // the project's own, as an import: /NAME.jar
    QString sdkVersion;  // such as 2.2; empty when not stated

    static Build read(const QString& root);

    // "Run ./gradlew ... in the project."
    QString advice() const;
};

} // namespace snowdesk
