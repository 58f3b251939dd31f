#pragma once

#include "core/java/Lexer.h"

#include <QHash>

namespace snowdesk::migration {

// What an expression is, as far as the classic SDK is concerned.
struct Classic {
    enum class Type {
        None,
        Factory,
        ClientBuilder,
        Client,
        Channel,
        OpenRequest,
        DropRequest,
        Response,
        Other
    };

    Type type = Type::None;
    bool held = false; // inside a collection, an array, an Optional or the like

    bool is(Type wanted) const { return type == wanted && !held; }
    explicit operator bool() const { return type != Type::None; }
};

// A class's fields and methods that give a classic value. A method's name ends in a parenthesis.
using ClassicMembers = QHash<QString, Classic>;
using MembersByClass = QHash<QString, ClassicMembers>;

// Follows declarations and call chains far enough to tell a classic channel from anything else that has an
// insertRow. The two SDKs share their class names, so the imports decide. It is no compiler: a value that
// passes through a type parameter of the user's own is lost.
class TypedSource {
public:
    struct Import {
        QString name;
        int line = 0;
    };

    struct Scope {
        qsizetype begin = 0;
        qsizetype end = 0;
    };

    // `text` must outlive it. The members of a class count where the source names that class.
    TypedSource(QStringView text, const MembersByClass& classes);

    qsizetype size() const { return m_tokens.size(); }
    // A semicolon when out of range.
    const java::Token& at(qsizetype index) const;
    // The other bracket of a pair; the end for an unclosed one, and -1 for an unopened one.
    qsizetype partner(qsizetype bracket) const { return m_partners.value(bracket, -1); }

    const QList<Import>& imports() const { return m_imports; }
    const ClassicMembers& members() const { return m_members; }

    // Of the expression that ends at this token.
    Classic valueAt(qsizetype index) const { return m_values.value(index); }
    // Of what stands before the . or :: in front of this name.
    Classic receiverOf(qsizetype name) const { return valueAt(receiverEnd(name)); }
    // Whether this is a classic class, written with its package outside the imports.
    bool isQualifiedType(qsizetype name) const;
    // The method or loop whose parameter this name is.
    std::optional<Scope> parameterScope(qsizetype name) const;

private:
    struct Declaration {
        QStringView name;
        Scope scope;
        Classic value;
        qsizetype inferredFrom = -1; // the end of the expression that gives it its type
        bool element = false;        // it is one of what that expression holds
    };

    void pairBrackets();
    void readImports();
    void readDeclarations();
    void readDeclaration(qsizetype name);
    void readLambda(qsizetype arrow);
    void evaluate();

    Scope scopeOf(qsizetype name) const;
    qsizetype statementEnd(qsizetype from) const;
    qsizetype receiverEnd(qsizetype name) const;
    Classic typeNamed(qsizetype name) const;
    std::optional<Classic> typeEndingAt(qsizetype last) const;
    Classic typeStartingAt(qsizetype first) const;
    Classic valueOfName(qsizetype name, const Declaration* declared) const;
    Classic valueOfCall(qsizetype close) const;

    java::Tokens m_tokens;
    QList<qsizetype> m_partners;
    QList<qsizetype> m_enclosing; // the innermost open bracket around each token, or -1
    qsizetype m_bodyStart = 0;
    QList<Import> m_imports;
    QHash<QString, Classic::Type> m_types; // classic classes that a simple name can mean here
    QList<Declaration> m_declarations;
    ClassicMembers m_members;
    ClassicMembers m_foreignMembers;
    QHash<QStringView, Classic> m_methods;
    QList<Classic> m_values;
    QHash<qsizetype, Scope> m_parameters;
};

inline const QString classicPackage = "net.snowflake.ingest.streaming";

} // namespace snowdesk::migration
