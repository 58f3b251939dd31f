#pragma once

#include "core/base/Diagnostic.h"
#include "core/connector/script/SourceEdits.h"
#include "core/java/Class.h"

#include <QDateTime>
#include <QHash>

namespace snowdesk {

struct JavaClass : java::Class {
    SourceFile file;

    QString package() const { return name.section('.', 0, -2); }
    QString simpleName() const { return name.section('.', -1).section('$', -1); }
};

// The sources under src/main/java.
struct JavaProject {
    QString folder;
    QMap<QString, SourceFile> files;        // by path on disk
    QMap<QString, JavaClass> classes;       // by name
    QMultiHash<QString, QString> namesakes; // class names, by simple name
    QString newestFile;
    QDateTime newestTime;
    Diagnostics unread; // warnings for whatever had to be left out

    static JavaProject read(const QString& root);

    // The class of a handler such as com.example.Outer.Inner.run, or null.
    const JavaClass* classOf(const QString& handler) const;
};

// The names that a handler's class may have in a jar: a nested class can be written with dots.
QStringList handlerClassNames(const QString& handler);

} // namespace snowdesk
