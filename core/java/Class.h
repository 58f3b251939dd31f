#pragma once

#include <QStringList>

namespace snowdesk::java {

struct Method {
    QString name;
    QStringList parameters; // simple names without type arguments: Session, int, String[]
    bool isPublic = false;

    // Known only from a source: the tokens from the name to the end of the body.
    qsizetype firstToken = 0;
    qsizetype lastToken = 0;

    QString text() const { return name + '(' + parameters.join(", ") + ')'; }
};

// What a source and a class file can both tell about a class.
struct Class {
    QString name;   // com.example.Outer$Inner
    QString parent; // as written in a source; empty for Object
    QList<Method> methods;
};

} // namespace snowdesk::java
