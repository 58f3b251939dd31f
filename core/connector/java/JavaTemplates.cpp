#include "core/connector/java/JavaTemplates.h"

#include "core/base/Seal.h"
#include "core/java/Lexer.h"

namespace snowdesk {
namespace {

QString javaFile(const JavaTemplates& templates, const QString& code)
{
    QStringList imports;
    for (const java::Token& token : java::tokenize(code)) {
        const QString type = token.text.toString();
        if (templates.catalog.javaPackages.contains(type)) {
            imports.append("import " + templates.catalog.javaPackages[type] + '.' + type + ";\n");
        }
    }
    imports.sort();
    imports.removeDuplicates();
    const QString heading =
        templates.package.isEmpty() ? QString() : "package " + templates.package + ";\n\n";
    return sealed(heading + imports.join(QString()) + '\n' + code, "//");
}

QString methodBody(const SdkSlot& slot, const QString& declaration, const SdkBuilder& builder)
{
    if (slot.type == u"ConnectorErrorHelper") {
        return QString("return ConnectorErrorHelper.buildDefault(session, \"%1\").%2(action);")
            .arg(builder.method, declaration.section('(', 0, 0).section(' ', -1));
    }
    if (declaration.startsWith("void ")) {
        return "// Do the work here: the SDK's default no longer runs.";
    }
    return QString(
               slot.failureIsFatal
                   ? "// Any code but OK or ROLLBACK puts the connector in ERROR. Refuse in the validator."
                   : "// To fail, return ConnectorResponse.error(code, message).") +
           "\n    return ConnectorResponse.success();";
}

} // namespace

QString JavaTemplates::slotClass(const SdkSlot& slot) const
{
    const QString subject = builder.handler.chopped(qsizetype(strlen("Handler")));
    const QString role = slot.method.sliced(qsizetype(strlen("with")));
    return "Custom" + (role.contains(subject) ? role : subject + role);
}

QString JavaTemplates::slotObject(const SdkSlot& slot, const QString& session) const
{
    return "new " + slotClass(slot) + '(' + session + ')';
}

QString JavaTemplates::entrySource(const QStringList& slotMethods) const
{
    QString calls;
    for (const SdkSlot& slot : builder.slotList) {
        if (slotMethods.contains(slot.method)) {
            calls += "\n        ." + slot.method + '(' + slotObject(slot) + ')';
        }
    }
    return javaFile(*this,
                    QString(R"(/** The handler of %1. */
public class %2 {

  public static Variant %3(%4) {
    return %5(session)%6
        .build()
        .%3(%7)
        .toVariant();
  }
}
)")
                        .arg(builder.signature, entryClass(), builder.method, builder.parameters.join(", "),
                             builder.create, calls, builder.passes.join(", ")));
}

QString JavaTemplates::slotSource(const SdkSlot& slot) const
{
    QString methods;
    for (const QString& declaration : slot.declarations) {
        methods += QString("\n  @Override\n  public %1 {\n    %2\n  }\n")
                       .arg(declaration, methodBody(slot, declaration, builder));
    }
    return javaFile(*this,
                    QString(R"(/** Runs in place of %1. Fill it in: once changed, it is never overwritten. */
public class %2 implements %3 {

  private final Session session;

  public %2(Session session) {
    this.session = session;
  }
%4}
)")
                        .arg(slot.hook.isEmpty() ? "the SDK's " + slot.title().toLower() : slot.hook,
                             slotClass(slot), slot.type, methods));
}

QString lineToAdd(const SdkSlot& slot)
{
    if (slot.declarations.size() > 1) {
        return QString(".%1(new %2() { /* its methods */ })").arg(slot.method, slot.type);
    }
    const QString& declaration = slot.declarations.first();
    const java::Tokens tokens = java::tokenize(declaration);
    QStringList names;
    for (qsizetype index = 2; index + 1 < tokens.size(); ++index) {
        // A name follows its type, where a type argument follows a bracket or a comma.
        if (tokens[index].isWord() && (tokens[index - 1].isWord() || tokens[index - 1].is('>'))) {
            names.append("given" + tokens[index].text.first(1).toString().toUpper() +
                         tokens[index].text.sliced(1).toString());
        }
    }
    return QString(".%1((%2) -> %3)")
        .arg(slot.method, names.join(", "),
             declaration.startsWith("void ") ? "{}" : "ConnectorResponse.success()");
}

} // namespace snowdesk
